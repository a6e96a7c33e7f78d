/* The limits on input, each well above real use. They keep time and memory bounded. */
#ifndef LIB_BASE_BOUNDS_H
#define LIB_BASE_BOUNDS_H

enum {
    MAX_INPUT_BYTES = 192 << 20,  /* a scene or a document, indented and as UTF-16 */
    MAX_PARSED_BYTES = 384 << 20, /* the memory that its values take */
    MAX_ITEMS = 250000,           /* in one list or object */
    MAX_PEG_MAP_BYTES = 1 << 20,
    MAX_MAP_CELLS = 256, /* on each side, where the map sets the size of the field */
    MAX_SONG_BYTES = 8 << 20,
    MAX_PNG_BYTES = 8 << 20,
    MAX_PNG_SIDE = 1024,
    MAX_NESTING = 32,
    MAX_BODIES = 16,
    MAX_ANGLES = 256,
    MAX_COLORS = 256, /* in one list */
    MAX_DROPS = 2000,
    MAX_GROUP = 200,   /* drops in one group */
    MAX_DELAY = 36000, /* of a drop after its group's start, in frames */
    MAX_CUES = 1000,
    MAX_FALL_SECONDS = 60,
    MAX_FALL_FRAMES = 3600,
    MAX_POSES = 700000, /* of all falls together, so that their document can be read again */
    MAX_SHOW_SECONDS = 10000,
    MAX_SHOW_FRAMES = 1000000,
    MAX_ENTRIES = 200000,
    MAX_COORDINATE = 10000, /* pixels from the origin, of a drop or a segment's frame */
    MAX_SPEED = 2000,       /* a drop's, in pixels a second on each axis */
    MAX_SPIN = 3600,        /* a drop's, in degrees a second */
    MAX_GRAVITY = 2000,
    MAX_TOLERANCE = 4,
    MAX_EXPORT_BYTES = 4096, /* an export lives in one bank */
};

#endif
