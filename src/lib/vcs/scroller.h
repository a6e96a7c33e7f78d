/*
 * The scroller: the text as one endless line of playfield, across the whole width of its strip.
 * It starts on an empty strip, and keeps its own time from power-on or from its part's start.
 */
#ifndef LIB_VCS_SCROLLER_H
#define LIB_VCS_SCROLLER_H

#include "lib/vcs/text.h"

enum {
    SCROLLER_ROWS = 12, /* of its strip */
    SCROLLER_WIDEST_GLYPH = 5,
    SCROLLER_TOP_SPEED = 5,
};

struct scroller {
    struct buffer characters; /* all the lines, with spaces after each */
    struct buffer columns;    /* the same as pixels; bit 0 is the top row */
    int step_frames;          /* between two moves of one column; at least 2 */
    struct text_colors colors;
};

/* The scene has a scroller. */
void scroller_read(const struct scene *scene, struct scroller *scroller);
void scroller_free(struct scroller *scroller);

/* Stores a character's columns, and returns how many it has. A blank one goes before them. */
int scroller_glyph(int character, uint8_t columns[SCROLLER_WIDEST_GLYPH]);

/* Paints the strip, `width` colour codes to a row, as it is at `frame`. */
void scroller_draw(const struct scroller *scroller, int frame, uint8_t *codes, int width);

/* The rules for "text_style" and "text_speed", which come after "text". */
normalize_rule scroller_normalize_style, scroller_normalize_speed;

/* Of a scene in normal form, or of the keys of one that are done. */
bool scroller_is_used(const json_t *scene);
bool scene_has_scroller(const struct scene *scene);

#endif
