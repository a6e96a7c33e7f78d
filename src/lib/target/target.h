/* What each console is like. Stages read these facts, and never ask which console it is. */
#ifndef LIB_TARGET_TARGET_H
#define LIB_TARGET_TARGET_H

#include <stdbool.h>
#include <stdint.h>

/* Indexes the tables of back ends in romlink, preview and verify. */
enum target_id { TARGET_VCS, TARGET_COCO3, TARGET_COUNT };

struct palette {
    int count;
    int code_step;       /* colour i has the hardware code i * code_step */
    const uint32_t *rgb; /* 0xRRGGBB */
};

struct tv {
    const char *name;
    int frames_per_1000_seconds;
    int scanlines;
    int screen_height; /* in rows */
    const struct palette *palette;
};

struct rom_size {
    const char *name;
    int bytes;
};

struct target {
    enum target_id id;
    const char *name;
    const struct tv *tvs;             /* a NULL name ends them */
    const struct rom_size *rom_sizes; /* smallest first; a NULL name ends them */
    const char *fill_keys;            /* JSON: the keys that "count": "fill" implies */
    int screen_width;
    int peg_cell; /* a peg's side in pixels */
    bool sprites_have_palettes;
    bool has_row_backgrounds;
    bool plays_parts;
    const char *defaults; /* JSON: the defaults that depend on it; "body" holds a body's */
};

/* NULL if there is none of that name. */
const struct target *target_named(const char *name);
const struct target *target_at(enum target_id id);
const struct tv *target_tv_named(const struct target *target, const char *name);

#endif
