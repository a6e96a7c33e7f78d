/* A part of the show as a looping GIF that plays at the console's speed. */
#ifndef PREVIEW_MEDIA_GIF_H
#define PREVIEW_MEDIA_GIF_H

#include "preview/render/clip.h"

/* Appends the file to `gif`. Above 50 frames a second, frames are dropped evenly. */
bool gif_encode(struct playback *playback, struct clip clip, int jobs, struct buffer *gif,
                struct diag *diag);

#endif
