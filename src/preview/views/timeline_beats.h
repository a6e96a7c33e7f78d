/* Shows on the timeline how a show with "sync" keeps time. */
#ifndef PREVIEW_VIEWS_TIMELINE_BEATS_H
#define PREVIEW_VIEWS_TIMELINE_BEATS_H

#include "lib/sync/timing_score.h"
#include "preview/render/render.h"
#include "preview/views/drawing.h"

/* One line of the timeline's page. */
struct beat_strip {
    int first, count;  /* frames from power-on */
    struct rect bands; /* where the launches are drawn */
    struct rect plot;  /* below that, and as wide */
};

/* A line for each beat, and a dot for each strong hit: on its band, and in the plot. */
void timeline_draw_beats(struct drawing *drawing, struct renderer *renderer,
                         const struct timing_score *score, const struct beat_strip *strip);

#endif
