/* A show in figures. */
#ifndef PREVIEW_STATS_H
#define PREVIEW_STATS_H

#include "preview/render/playback.h"
#include "romlink/romlink.h"

/* Each figure that the sections allow, and each part's under "parts". `cartridge` may be NULL. */
json_t *stats_collect(struct playback *playback, const struct cartridge *cartridge);

/* These append text for a person: a table, or one line about a linked show. */
void stats_format_table(const json_t *stats, struct buffer *text);
void stats_format_line(const json_t *stats, struct buffer *text);

#endif
