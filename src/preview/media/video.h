/* A part of the show with its sound, as a video that browsers play. ffmpeg encodes it. */
#ifndef PREVIEW_MEDIA_VIDEO_H
#define PREVIEW_MEDIA_VIDEO_H

#include "preview/render/clip.h"

enum video_format { VIDEO_MP4, VIDEO_WEBM };

/* False, with what to install, if ffmpeg is missing. Ask before any long work. */
bool video_check_encoder(struct diag *diag);

/* Puts the file into `video`, which is empty. */
bool video_encode(struct playback *playback, struct clip clip, enum video_format format, int jobs,
                  struct buffer *video, struct diag *diag);

#endif
