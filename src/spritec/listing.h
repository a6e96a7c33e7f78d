/* Compiled sprites as text: commented LWASM source, or JSON. Each function appends. */
#ifndef SPRITEC_LISTING_H
#define SPRITEC_LISTING_H

#include "spritec/suite.h"

/* The calling rules, and the colours if spritec numbered them. It comes once, first. */
void listing_add_preamble(const struct suite_options *options, const struct inks *inks,
                          struct buffer *text);
void listing_add_source(const struct suite *suite, struct buffer *text);

/* One line. */
void listing_add_json(const struct suite *suite, const struct inks *inks, struct buffer *text);

#endif
