/* All the routines of one sprite: a draw and an erase for each parity. */
#ifndef SPRITEC_ROUTINE_SET_H
#define SPRITEC_ROUTINE_SET_H

#include "spritec/compiler.h"
#include "spritec/sprite_pixels.h"

enum erase_method { ERASE_SAVED, ERASE_COPY, ERASE_FLAT, ERASE_NONE, ERASE_BUFFER };
extern const char *const erase_method_names[]; /* NULL ends them */

struct routine_options {
    enum erase_method erase;
    bool byte_aligned; /* then there are no routines for odd pixels */
    bool unmasked;     /* the draw takes the background to be flat_color */
    int flat_color;
    int clean_offset;
    int stack_room; /* for interrupts, in a buffer */
    int effort;
};

enum { PARITIES = 2, BOTH_PARITIES = -1 };

struct set_entry {
    bool erases;
    int parity; /* 0, 1 or BOTH_PARITIES */
    struct routine routine;
};

struct routine_set {
    const struct sprite_pixels *sprite;
    const struct routine_options *options;
    struct set_entry entries[2 * PARITIES];
    int count;
    int buffer_bytes; /* with ERASE_BUFFER */
};

/* Refuses a clean copy that would lie under the sprite itself. */
bool routine_set_check(const struct sprite_pixels *sprite, const struct routine_options *options,
                       const char *path, struct diag *diag);

/* Borrows `sprite` and `options`. */
void routine_set_compile(const struct sprite_pixels *sprite, const struct routine_options *options,
                         struct routine_set *set);
void routine_set_free(struct routine_set *set);

/* Such as ball_draw_odd. The caller frees it. */
char *routine_set_label(const struct routine_set *set, bool erases, int parity);

#endif
