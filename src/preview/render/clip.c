#include "preview/render/clip.h"

#include <stdlib.h>

#include "lib/base/numbers.h"

enum { SHAPE_TOLERANCE_PERCENT = 5 };

int clip_length(int show_length, bool loop, struct clip clip)
{
    return clip.frames ? clip.frames : int_max(1, show_length - (loop ? 0 : clip.from));
}

struct point clip_zoom(const struct renderer *renderer, struct clip clip, int width)
{
    int scale = clip.scale ? clip.scale : int_max(1, width / renderer->screen.width);
    return (struct point){scale, render_pixel_height(renderer, scale)};
}

/* Rows of one height look cleaner, so they stay if they are nearly right. */
struct point clip_screen_size(const struct renderer *renderer, struct clip clip, int width)
{
    const struct point zoom = clip_zoom(renderer, clip, width);
    const int rows = renderer->screen.height;
    const int even = rows * zoom.y, exact = render_pixel_height(renderer, rows * zoom.x);
    const bool is_close = abs(even - exact) * 100 <= exact * SHAPE_TOLERANCE_PERCENT;
    return (struct point){renderer->screen.width * zoom.x, clip.scale || is_close ? even : exact};
}

int show_settled_frame(const struct show *show)
{
    const struct script *script = &show->script;
    int last_end = 0;
    for (int i = 0; script->loop && i < script->count; i++) {
        const struct entry *entry = &script->entries[i];
        last_end = int_max(last_end, entry->start + show->segments[entry->segment].length);
    }
    return int_max(0, last_end - script->length);
}

/* The first frame at which `measure` is greatest. */
static int peak_frame(struct renderer *renderer, int (*measure)(struct renderer *, int frame))
{
    int end = show_settled_frame(renderer->show) + renderer->show->script.length;
    int peak = 0, most = 0;
    for (int frame = 0; frame < end; frame++) {
        int value = measure(renderer, frame);
        if (value > most) {
            most = value;
            peak = frame;
        }
    }
    return peak;
}

int show_most_bodies(struct renderer *renderer)
{
    return render_count_bodies(renderer, peak_frame(renderer, render_count_bodies));
}

static int count_body_rows(struct renderer *renderer, int frame)
{
    int rows = 0;
    for (int i = 0, count = render_list_flights(renderer, frame); i < count; i++)
        rows += render_body_rows(renderer, frame, renderer->flights[i]).count;
    return rows;
}

int show_fullest_frame(struct renderer *renderer)
{
    return peak_frame(renderer, count_body_rows);
}
