/* Compiled sprites as text: commented LWASM source, or JSON. Each function appends. */
#ifndef SPRITEC_LISTING_H
#define SPRITEC_LISTING_H

#include "spritec/routine_set.h"

struct listing_form {
    bool is_object;    /* in sections and with its labels exported, for lwasm --obj */
    const char *table; /* the label of the table of routines */
};

/* The calling rules, and the colours if spritec numbered them. It comes once, first. */
void listing_add_preamble(const struct routine_options *options, const struct screen_colors *colors,
                          struct buffer *text);
void listing_add_source(const struct routine_set *set, const struct listing_form *form,
                        struct buffer *text);

/* Four words for each sprite that has a buffer: its two draws, its erase, and the buffer's size. */
void listing_add_table(const struct sprite_pixels *sprites, int count,
                       const struct routine_options *options, const struct listing_form *form,
                       struct buffer *text);

/* One line. */
void listing_add_json(const struct routine_set *set, const struct screen_colors *colors,
                      struct buffer *text);

#endif
