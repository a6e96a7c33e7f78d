/* Finds a show that a host demo plays on other scanlines, or from another frame. */
#ifndef VERIFY_OFFSET_H
#define VERIFY_OFFSET_H

#include "preview/render/playback.h"
#include "verify/console.h"

/* Where the show's screen and its frame 0 are, as --first-line and --start give them. */
struct show_offset {
    int first_line, start;
};

enum offset_search { OFFSET_NOT_TO_BLAME, OFFSET_FOUND, OFFSET_NOT_FOUND };

/*
 * The run `failed` went wrong at the show's frame `wrong_frame`, with the show taken to be at
 * *offset. If the cartridge has the show somewhere else, this sets *offset to that. If it was
 * sought in vain, offset->start becomes the last frame that was tried.
 */
enum offset_search offset_find(const struct recording *failed, struct playback *playback,
                               int wrong_frame, struct show_offset *offset);

#endif
