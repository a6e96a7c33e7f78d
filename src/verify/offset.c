#include "verify/offset.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/bytes.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "verify/recording.h"

enum {
    MOVING_FRAMES = 25,        /* a show is known by this many pictures that change... */
    MAX_OPENING_FRAMES = 1000, /* ...if they come within this many frames */
    PATIENCE_FRAMES = 100,     /* how long a host may hold the show's first picture */
};

/* A picture without the black lines above and below it, which is the same on any scanline. */
struct fingerprint {
    uint32_t hash;
    int top; /* how many lines were above; -1 if all are black */
};

/* The show's first frames. */
struct show_opening {
    struct fingerprint frames[MAX_OPENING_FRAMES];
    int count, changes, first_change; /* 0 if there is none */
};

static bool is_black(const struct picture *picture, int y)
{
    const uint8_t *row = picture_row(picture, y);
    return !row[0] && memcmp(row, row + 1, (size_t)picture->width - 1) == 0;
}

static struct fingerprint fingerprint_of(const struct picture *picture, int lines_per_row)
{
    int top = 0, bottom = picture->height;
    while (top < bottom && is_black(picture, top))
        top++;
    while (top < bottom && is_black(picture, bottom - 1))
        bottom--;
    uint32_t hash = EMPTY_HASH;
    for (int line = top * lines_per_row; line < bottom * lines_per_row; line++)
        hash = bytes_hash(hash, picture_row(picture, line / lines_per_row), (size_t)picture->width);
    return (struct fingerprint){hash, top < bottom ? top * lines_per_row : -1};
}

static void read_opening(struct show_opening *opening, struct playback *playback, int from,
                         int lines_per_row)
{
    const struct production *production = playback->production;
    int most =
        int_min(MAX_OPENING_FRAMES, production->loop ? INT32_MAX : production->length - from);
    for (int i = 0; i < most && opening->changes < MOVING_FRAMES; i++) {
        opening->frames[i] = fingerprint_of(playback_frame(playback, from + i), lines_per_row);
        opening->count++;
        if (i && opening->frames[i].hash != opening->frames[i - 1].hash && !opening->changes++)
            opening->first_change = i;
    }
    if (!opening->first_change)
        opening->count = int_min(opening->count, 1);
}

/* The line of the window on which the opening's screen is seen if it begins at `start`, or -1. */
static int line_of(const struct show_opening *opening, const struct fingerprint *seen, int start)
{
    int line = -1;
    for (int i = int_max(-start, 0); i < opening->count; i++) {
        const struct fingerprint *frame = &seen[start + i];
        if (frame->hash != opening->frames[i].hash)
            return -1;
        int here = frame->top - opening->frames[i].top;
        if (frame->top >= 0 && (here < 0 || (line >= 0 && here != line)))
            return -1;
        line = frame->top >= 0 ? here : line;
    }
    return line;
}

/* As line_of, for a show that began up to `most` frames before the first that was seen. */
static int line_if_ahead(const struct show_opening *opening, const struct fingerprint *seen,
                         int most, int *start)
{
    for (int ahead = 1; ahead <= most; ahead++) {
        const int line = line_of(opening, seen, -ahead);
        if (line >= 0) {
            *start = -ahead;
            return line;
        }
    }
    return -1;
}

/*
 * Tries `starts` frames in turn, from the recording's first picture. Returns the line or -1, and
 * in *start the last frame tried. A show may be ahead by as much as leaves half of its changes to
 * know it by. That is tried after as many later starts, since a short cycle fits both.
 */
static int find_opening(struct recording *recording, const struct show_opening *opening, int starts,
                        int *start)
{
    struct diag ignored = {0};
    struct fingerprint *seen = NEW_ARRAY(struct fingerprint, starts + opening->count);
    int line = -1;
    *start = -1;
    recording->frames = recording->first_picture + starts + opening->count - 1;
    bool ok = recording_open(recording, &ignored);
    for (int i = -recording->first_picture; ok && line < 0 && i < starts + opening->count - 1;
         i++) {
        ok = recording_next(recording, &ignored) == CAPTURE_DONE;
        if (!ok || i < 0)
            continue;
        seen[i] = fingerprint_of(&recording->picture, 1);
        if (seen[i].top >= 0 && seen[i].hash == opening->frames[0].hash)
            starts = int_min(starts, i + PATIENCE_FRAMES);
        *start = i + 1 - opening->count;
        if (*start >= 0)
            line = line_of(opening, seen, *start);
        if (line < 0 && *start == opening->changes / 2)
            line = line_if_ahead(opening, seen, opening->changes / 2, start);
    }
    recording_close(recording);
    free(seen);
    return line;
}

static enum offset_search locate(struct recording recording, const struct show_opening *opening,
                                 struct show_offset *offset)
{
    const struct window *window = &recording.window;
    /* A show that stands still would fit at any frame. */
    int starts = opening->first_change ? recording.emulator->searched_frames : 1;
    int earlier = int_clamp(offset->start, 0, starts / 2), start;
    recording.first_picture -= earlier;
    int line = find_opening(&recording, opening, starts, &start);
    struct show_offset there = {window->first_line + line, offset->start - earlier + start};
    int lowest = window->height - recording.scene->tv->screen_height * window->lines_per_row;
    if (line < 0) {
        offset->start = int_max(offset->start, there.start);
        return OFFSET_NOT_FOUND;
    }
    if (line > lowest || (there.first_line == offset->first_line && there.start == offset->start))
        return OFFSET_NOT_TO_BLAME;
    *offset = there;
    return OFFSET_FOUND;
}

enum offset_search offset_find(const struct recording *failed, struct playback *playback,
                               int wrong_frame, struct show_offset *offset)
{
    int from = failed->first_picture - offset->start;
    struct show_opening *opening = NEW_ARRAY(struct show_opening, 1);
    read_opening(opening, playback, from, failed->window.lines_per_row);
    /* Once a picture has changed on time, the show is where it should be. */
    bool may_be_elsewhere = opening->count > 0 && wrong_frame - from <= opening->first_change;
    enum offset_search result =
        may_be_elsewhere ? locate(*failed, opening, offset) : OFFSET_NOT_TO_BLAME;
    free(opening);
    return result;
}
