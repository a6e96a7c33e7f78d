/* Which frames of a show to draw, and how large. */
#ifndef PREVIEW_RENDER_CLIP_H
#define PREVIEW_RENDER_CLIP_H

#include "preview/render/playback.h"

struct clip {
    int from;
    int frames; /* 0: as many as suit the picture */
    int scale;  /* how wide a console pixel is drawn; 0: as suits the picture */
};

/* The clip's frames; by default one whole loop, or the rest of a show that ends. */
int clip_length(int show_length, bool loop, struct clip clip);

/* The size of a console pixel; by default the largest that keeps the screen within `width`. */
struct point clip_zoom(const struct renderer *renderer, struct clip clip, int width);

/* The size of the whole screen at that zoom. By default its height gives pixels their true shape.
 */
struct point clip_screen_size(const struct renderer *renderer, struct clip clip, int width);

/* The frame from which a loop repeats exactly, since its first pass has filled the screen. */
int show_settled_frame(const struct show *show);

/* On screen at once, across the loop point too. */
int show_most_bodies(struct renderer *renderer);

/* The first frame in which bodies take up the most rows. */
int show_fullest_frame(struct renderer *renderer);

#endif
