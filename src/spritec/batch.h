/* One run of spritec: PNG files in, text out. */
#ifndef SPRITEC_BATCH_H
#define SPRITEC_BATCH_H

#include "spritec/listing.h"

struct batch {
    char *const *paths; /* "-" is standard input */
    int count;
    const char *palette; /* as screen_colors_read takes it, or NULL */
    struct sheet_settings sheet;
    struct listing_form form;
    struct routine_options options;
    bool json;
    int jobs;
};

/* Reads and checks every file before it compiles any. Appends to `text`. */
bool batch_compile(const struct batch *batch, struct buffer *text, struct diag *diag);

#endif
