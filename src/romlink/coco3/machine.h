/* The CoCo 3's figures, and the codes in the data that the player reads. */
#ifndef ROMLINK_COCO3_MACHINE_H
#define ROMLINK_COCO3_MACHINE_H

enum {
    FIELD_CYCLES = 29860, /* at 1.79 MHz; MAME gives a few more */
    BLOCK_BYTES = 0x2000,
    ALL_BLOCKS = 64, /* a 128K machine has the last 16 */
    SMALL_RAM = 128 << 10,
    LARGE_RAM = 512 << 10,
    LINE_BYTES = 256,
    VIEW_BYTES = 160,
    VIEW_LINES = 200,
    PALETTE_COLORS = 16,
    COLOR_CODES = 64,

    /* Where the processor sees things; hardware.asm has the slots. */
    CODE_WINDOW = 0x4000,
    DATA_WINDOW = 0x6000,
    RESIDENT_START = 0x8000,
    ADDRESS_SPACE = 0x10000,

    /* While the show loads, the start of the first block is here, and holds the loader. */
    LOADER_START = CODE_WINDOW,
    LOADER_BYTES = 0x500,

    TILE_SIDE = 8,
    TILE_BYTES = TILE_SIDE / 2,
    PLANE_COLUMNS = 42, /* of tiles, which cover the view however it lies among them */
    PLANE_ROWS = 27,
    ODD_PLANE_LAG = 4, /* pixels */

    MOST_STEPS = 3, /* frames from one picture to the next */
};

enum { POSE_ENTRY_BYTES = 6 }; /* in the player's table */
enum { JMP_EXTENDED = 0x7E, JSR_EXTENDED = 0xBD };
enum { MOTION_JUMP = 0x80, MOTION_REPAIR, RUNS_JUMP = 0x80, RUNS_END };

/* Offsets into the player's table of events. */
enum {
    EVENT_LAUNCH = 0,
    EVENT_STOCK = 2,
    EVENT_ABOVE = 4,
    EVENT_PAN = 6,
    EVENT_SOUND = 8,
    EVENT_SKIP = 10,
    EVENT_JUMP = 12,
    EVENT_COLORS = 14,
};

/* Each field multiplies the volume by SOUND_FADE / 256; below SOUND_FLOOR the sound ends. */
enum { SOUND_FADE = 208, SOUND_FLOOR = 12 };

#endif
