/* What the labelled views share. */
#ifndef PREVIEW_VIEWS_CHART_H
#define PREVIEW_VIEWS_CHART_H

#include "preview/views/label.h"

enum {
    CHART_MARGIN = 16,
    CHART_GAP = 6,
    CHART_LINE = LETTER_HEIGHT + CHART_GAP,
    CHART_TOP = CHART_MARGIN + 2 * CHART_LINE + CHART_GAP, /* below the heading */
};

/* A bright colour for the nth of many things; neighbours differ most. */
uint32_t chart_color(int index);

/* The least of 1, 2, 5, 10, 20, 50... that is at least `least`. */
int chart_step(int least);

/* The title is formatted; the note goes under it. */
void chart_heading(struct drawing *drawing, const char *note, const char *format, ...)
    DIAG_FORMAT(3);

/* Numbers on coloured plates, kept within `bounds` and off each other. Start the rest from 0. */
struct tags {
    struct rect bounds;
    struct rect *taken;
    int count;
};

/* Returns false, and draws nothing, if there is no room at `centre`. */
bool tags_add(struct tags *tags, struct drawing *drawing, struct point centre, int number);
void tags_free(struct tags *tags);

#endif
