/*
 * What each kernel can show. A kernel is the console's code that draws the bodies; the scene's keys
 * choose one of its target's. Stages read these facts, and never ask which kernel it is.
 */
#ifndef LIB_TARGET_KERNEL_H
#define LIB_TARGET_KERNEL_H

#include <jansson.h>
#include <stdbool.h>

#include "lib/target/target.h"

/* Indexes romlink's table of the code that each kernel links. */
enum kernel_id { KERNEL_SMALL, KERNEL_FULL, KERNEL_LANES, KERNEL_BITMAP, KERNEL_COUNT };

/* What keeps two bodies apart. */
enum separation_rule {
    RULE_ROWS,     /* a later body stays above an earlier one, and leaves no sooner */
    RULE_OUTLINES, /* they never overlap */
    RULE_LANES,    /* they never touch, and those of one lane keep the rule of rows */
};

/* How quantize turns a path into frames. */
enum motion_form {
    MOTION_ARCS,  /* the arcs that the 6502 flies */
    MOTION_PLAIN, /* each pose rounded by itself */
};

/* A 2600 kernel's code and fixed tables, the pegs included. Sprites get the rest of its bank. */
struct kernel_bytes {
    int drawing, shading, effects;
    int update; /* which leaves the bank if there is another and no parts; 0 if it never does */
    int gaps;   /* before tables that must keep to a page; with one bank, the motion fills them */
};

struct kernel {
    enum kernel_id id;
    const char *name;
    enum target_id target;
    /* Whether it can show the scene. NULL if it can show whatever the kernels before it cannot. */
    bool (*can_show)(const json_t *scene);
    int map_columns; /* half the screen, as "playfield" takes it; 0: the map sets the field */
    int sprite_cell; /* the side of a sprite's frames */
    int lanes;       /* how many bodies can share a row; 0: any number */
    int most_on_screen;
    int (*bodies_with_room)(const json_t *scene); /* NULL if no feature takes bodies away */
    const char *defaults;                         /* NULL, or JSON that overrides the target's */
    enum separation_rule rule;
    int gap;        /* the free rows that it needs between two bodies */
    int least_rows; /* it draws a shorter body as if blank rows hung below it */
    enum motion_form motion;
    bool has_one_body_color;   /* it cannot shade a body */
    bool fetches_colors_ahead; /* it reads a row's background and peg colour in the row above */
    bool fills_its_bank;   /* its code leaves little room there, so its effects are kept small */
    bool has_saved_scenes; /* the first format had it, and what fitted then must keep its angles */
    struct kernel_bytes bytes;
};

/* The smallest kernel that can show a scene in normal form, or the keys of one that are done. */
const struct kernel *kernel_for(const struct target *target, const json_t *scene);

bool any_body_is_shaded(const json_t *scene);

/* The key that gives a scene's rows different backgrounds, or NULL. */
const char *key_with_row_backgrounds(const json_t *scene);

/* The key that makes a scene need the full kernel, or NULL. */
const char *kernel_key_for_full(const json_t *scene);

/* The bodies that it can show at once, beside the features of a scene in normal form. */
int kernel_most_on_screen(const struct kernel *kernel, const json_t *scene);

#endif
