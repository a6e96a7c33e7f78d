/* All the routines of one sprite: a draw and an erase for each parity. */
#ifndef SPRITEC_SUITE_H
#define SPRITEC_SUITE_H

#include "spritec/compiler.h"
#include "spritec/cutout.h"

enum erase_method { ERASE_SAVED, ERASE_COPY, ERASE_FLAT, ERASE_NONE };
extern const char *const erase_method_names[]; /* NULL ends them */

struct suite_options {
    enum erase_method erase;
    bool byte_aligned; /* then there are no routines for odd pixels */
    bool unmasked;     /* the draw takes the background to be flat_color */
    int flat_color;
    int clean_offset;
    int effort;
};

enum { PARITIES = 2, BOTH_PARITIES = -1 };

struct suite_entry {
    bool erases;
    int parity; /* 0, 1 or BOTH_PARITIES */
    struct routine routine;
};

struct suite {
    const struct cutout *cutout;
    const struct suite_options *options;
    struct suite_entry entries[2 * PARITIES];
    int count;
};

/* Refuses a clean copy that would lie under the sprite itself. */
bool suite_check(const struct cutout *cutout, const struct suite_options *options, const char *path,
                 struct diag *diag);

/* Borrows `cutout` and `options`. */
void suite_compile(const struct cutout *cutout, const struct suite_options *options,
                   struct suite *suite);
void suite_free(struct suite *suite);

/* Such as ball_draw_odd. The caller frees it. */
char *suite_label(const struct suite *suite, bool erases, int parity);

#endif
