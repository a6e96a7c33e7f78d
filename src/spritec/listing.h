/* Compiled sprites as text: commented LWASM source, or JSON. Each function appends. */
#ifndef SPRITEC_LISTING_H
#define SPRITEC_LISTING_H

#include "spritec/routine_set.h"

/* The calling rules, and the colours if spritec numbered them. It comes once, first. */
void listing_add_preamble(const struct routine_options *options, const struct screen_colors *colors,
                          struct buffer *text);
void listing_add_source(const struct routine_set *set, struct buffer *text);

/* One line. */
void listing_add_json(const struct routine_set *set, const struct screen_colors *colors,
                      struct buffer *text);

#endif
