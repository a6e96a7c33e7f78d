/* The floppy disk that Disk BASIC uses: one side, of which a .dsk file holds the plain sectors. */
#ifndef LIB_COCO3_FLOPPY_SIZE_H
#define LIB_COCO3_FLOPPY_SIZE_H

enum {
    SECTOR_BYTES = 256,
    TRACK_BYTES = 18 * SECTOR_BYTES,
    FLOPPY_BYTES = 35 * TRACK_BYTES,
};

#endif
