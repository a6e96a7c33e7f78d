/* A floppy disk of 35 tracks in Disk BASIC's format, as the plain sectors of a .dsk file. */
#ifndef ROMLINK_COCO3_MEDIA_FLOPPY_FILES_H
#define ROMLINK_COCO3_MEDIA_FLOPPY_FILES_H

#include <stdbool.h>

#include "lib/base/buffer.h"

enum floppy_file_kind { FLOPPY_BASIC_TEXT, FLOPPY_MACHINE_CODE };

/* Appends an empty disk to an empty buffer. */
void floppy_format(struct buffer *disk);

/* `name` has up to 8 capitals and digits; the kind gives the extension. False if the disk is full.
 */
bool floppy_add_file(struct buffer *disk, const char *name, enum floppy_file_kind kind,
                     const struct buffer *content);

#endif
