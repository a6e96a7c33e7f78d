#include "preview/views/timeline_beats.h"

#include "lib/base/numbers.h"
#include "preview/views/chart.h"

enum {
    INK_STRUCK = 0x50b070,
    INK_UNSTRUCK = 0xe0a030,
    INK_HIT = 0xffffff,
    BEAT_OPACITY = OPAQUE / 5,
    HIT_SIZE = 4,
    MISS_SIZE = 8,
};

/* The first frame of the strip, or after it, that is this frame of some pass. */
static int first_showing(const struct beats *beats, const struct beat_strip *strip, int frame)
{
    return beats->loop ? strip->first + floor_mod(frame - strip->first, beats->length) : frame;
}

static int next_showing(const struct beats *beats, int frame)
{
    return beats->loop ? frame + beats->length : -1;
}

static bool is_in_strip(const struct beat_strip *strip, int frame)
{
    return frame >= strip->first && frame < strip->first + strip->count;
}

static struct rect column_of(const struct beat_strip *strip, struct rect area, int frame)
{
    const int width = area.width / strip->count;
    return (struct rect){area.x + (frame - strip->first) * width, area.y, width, area.height};
}

static void draw_beat(struct drawing *drawing, const struct beat_strip *strip, int frame,
                      bool is_struck)
{
    drawing_tint(drawing, column_of(strip, strip->bands, frame), INK_HIT, BEAT_OPACITY);
    drawing_fill(drawing, column_of(strip, strip->plot, frame),
                 is_struck ? INK_STRUCK : INK_UNSTRUCK);
}

static void draw_dot(struct drawing *drawing, struct rect column, int y, bool is_on_beat)
{
    const int size = is_on_beat ? HIT_SIZE : MISS_SIZE;
    drawing_fill(drawing,
                 (struct rect){column.x + (column.width - size) / 2, y - size / 2, size, size},
                 is_on_beat ? INK_HIT : INK_ALARM);
}

/* The first pass has no body from the pass before, but its beats are shown as the later ones'. */
static void draw_hit(struct drawing *drawing, struct renderer *renderer,
                     const struct beat_strip *strip, const struct played_hit *hit, int frame)
{
    const struct rect column = column_of(strip, strip->plot, frame);
    draw_dot(drawing, column, column.y + column.height / 2, hit->is_on_beat);
    if (frame < renderer->show->script.entries[hit->entry].start + hit->age)
        return;
    const struct rows rows =
        render_body_rows(renderer, frame, (struct flight){hit->entry, hit->age});
    draw_dot(drawing, column, strip->bands.y + rows.top + rows.count / 2, hit->is_on_beat);
}

void timeline_draw_beats(struct drawing *drawing, struct renderer *renderer,
                         const struct timing_score *score, const struct beat_strip *strip)
{
    const struct beats *beats = &score->beats;
    for (int i = 0; i < beats->count; i++)
        for (int frame = first_showing(beats, strip, beats->frames[i]); is_in_strip(strip, frame);
             frame = next_showing(beats, frame))
            draw_beat(drawing, strip, frame, score->is_struck[i]);
    for (const struct played_hit *hit = score->hits; hit < score->hits + score->hit_count; hit++)
        for (int frame = first_showing(beats, strip, hit->frame); is_in_strip(strip, frame);
             frame = next_showing(beats, frame))
            draw_hit(drawing, renderer, strip, hit, frame);
}
