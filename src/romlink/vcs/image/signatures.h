/* The bytes from which emulators and flash cartridges guess that an image is of another type. */
#ifndef ROMLINK_VCS_SIGNATURES_H
#define ROMLINK_VCS_SIGNATURES_H

#include <stddef.h>
#include <stdint.h>

/* The name of a type that the image could be taken for, or NULL. */
const char *signature_found(const uint8_t *image, size_t size);

#endif
