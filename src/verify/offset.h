/* Finds a show that a host demo plays on other scanlines, or from another frame. */
#ifndef VERIFY_OFFSET_H
#define VERIFY_OFFSET_H

#include "preview/render/playback.h"
#include "verify/console.h"

/* Where the show's screen and its frame 0 are, as --first-line and --start give them. */
struct show_offset {
    int first_line, start;
};

/*
 * The run `failed` went wrong at the show's frame `wrong_frame`, with the show taken to be at
 * *offset. If the cartridge has the show somewhere else, this sets *offset to that.
 */
bool offset_find(const struct recording *failed, struct playback *playback, int wrong_frame,
                 struct show_offset *offset);

#endif
