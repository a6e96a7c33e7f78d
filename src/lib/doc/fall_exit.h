/* Where a fall leaves the field. */
#ifndef LIB_DOC_FALL_EXIT_H
#define LIB_DOC_FALL_EXIT_H

#include "lib/doc/fall.h"
#include "lib/scene/scene.h"

/*
 * Whether the body's centre lies within the drop's "exit" all the way from the bottom edge of the
 * field to the end of the fall. True for a drop that has no "exit".
 */
bool fall_takes_exit(const struct fall *fall, const struct drop *drop, const struct field *field);

#endif
