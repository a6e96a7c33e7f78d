/* The rows that each launch takes up, against time, in strips like the lines of a page. */
#include "lib/base/numbers.h"
#include "preview/views/chart.h"
#include "preview/views/timeline_beats.h"
#include "preview/views/view.h"

enum {
    STRIP_FRAMES = 600,
    FRAME_WIDTH = 2,
    STRIP_WIDTH = STRIP_FRAMES * FRAME_WIDTH,
    TICK_FRAMES = 100,
    USUAL_STRIPS = 8, /* unless --frames asks for more */
    MOST_STRIPS = 60,
    PLOT_HEIGHT = 40,
    PLOT_PITCH = PLOT_HEIGHT + CHART_GAP,
    LEFT = CHART_MARGIN + 7 * LETTER_WIDTH,
    BAND_OPACITY = OPAQUE * 5 / 8,
    FULL_LOAD = 1000,
    INK_BODIES = 0x5080b0,
    INK_LOAD = 0x50b070,
};

struct timeline {
    struct drawing *drawing;
    struct renderer *renderer;
    const struct cartridge *loads; /* NULL if it has none */
    int most_bodies, most_load;
    struct timing_score timing; /* of no beats, without "sync" */
};

/* One line of the page. */
struct timeline_strip {
    int first, count;
    struct rect area;
};

static const struct segment *segment_of(const struct show *show, struct flight flight)
{
    return &show->segments[show->script.entries[flight.entry].segment];
}

/* Where a body is drawn in the column of `frame`; empty if it is out of view. */
static struct rect band_of(const struct timeline *timeline, const struct timeline_strip *strip,
                           int frame, struct flight flight)
{
    struct rows rows = render_body_rows(timeline->renderer, frame, flight);
    return (struct rect){strip->area.x + (frame - strip->first) * FRAME_WIDTH,
                         strip->area.y + rows.top, FRAME_WIDTH, rows.count};
}

static void draw_bands(const struct timeline *timeline, const struct timeline_strip *strip)
{
    struct renderer *renderer = timeline->renderer;
    for (int frame = strip->first; frame < strip->first + strip->count; frame++) {
        for (int i = 0, count = render_list_flights(renderer, frame); i < count; i++) {
            struct flight flight = renderer->flights[i];
            drawing_tint(timeline->drawing, band_of(timeline, strip, frame, flight),
                         chart_color(renderer->show->script.entries[flight.entry].segment),
                         BAND_OPACITY);
        }
    }
}

/* Halfway through each flight. */
static void number_bands(const struct timeline *timeline, const struct timeline_strip *strip)
{
    struct renderer *renderer = timeline->renderer;
    struct tags tags = {.bounds = strip->area};
    for (int frame = strip->first; frame < strip->first + strip->count; frame++) {
        for (int i = 0, count = render_list_flights(renderer, frame); i < count; i++) {
            struct flight flight = renderer->flights[i];
            struct rect band = band_of(timeline, strip, frame, flight);
            if (flight.age == segment_of(renderer->show, flight)->length / 2 && band.height)
                tags_add(&tags, timeline->drawing, (struct point){band.x, band.y + band.height / 2},
                         renderer->show->script.entries[flight.entry].segment);
        }
    }
    tags_free(&tags);
}

static void draw_margin_label(struct drawing *drawing, struct rect beside, const char *text)
{
    label_draw(drawing,
               (struct point){LEFT - CHART_GAP, beside.y + (beside.height - LETTER_HEIGHT) / 2 + 2},
               ALIGN_RIGHT, INK_FAINT, "%s", text);
}

static void draw_bar(struct drawing *drawing, struct rect column, double share, uint32_t rgb)
{
    int height = (int)(column.height * share + 0.5);
    drawing_fill(drawing,
                 (struct rect){column.x, column.y + column.height - height, column.width, height},
                 rgb);
}

/* Each column shows the mean over its frames. */
static void plot_bodies(const struct timeline *timeline, struct rect area, int first, int count)
{
    drawing_fill(timeline->drawing, area, INK_PANEL);
    draw_margin_label(timeline->drawing, area, "bodies");
    for (int x = 0; x < area.width; x++) {
        int from = (int)((int64_t)x * count / area.width), total = 0;
        int end = int_max(from + 1, (int)((int64_t)(x + 1) * count / area.width));
        for (int frame = from; frame < end; frame++)
            total += render_count_bodies(timeline->renderer, first + frame);
        draw_bar(timeline->drawing, (struct rect){area.x + x, area.y, 1, area.height},
                 (double)total / (end - from) / timeline->most_bodies, INK_BODIES);
    }
}

static int load_at(const struct timeline *timeline, int frame)
{
    const struct script *script = &timeline->renderer->show->script;
    int count = timeline->loads->load_count;
    if (frame >= count && script->loop)
        frame -= (int)ceil_div(frame - count + 1, script->length) * script->length;
    return timeline->loads->loads[int_clamp(frame, 0, count - 1)];
}

static void plot_load(const struct timeline *timeline, struct rect area, int first)
{
    drawing_fill(timeline->drawing, area, INK_PANEL);
    draw_margin_label(timeline->drawing, area, "load");
    for (int x = 0; x < area.width; x += FRAME_WIDTH) {
        int load = load_at(timeline, first + x / FRAME_WIDTH);
        draw_bar(timeline->drawing, (struct rect){area.x + x, area.y, FRAME_WIDTH, area.height},
                 (double)load / timeline->most_load, load > FULL_LOAD ? INK_ALARM : INK_LOAD);
    }
    int whole_field = area.y + area.height - area.height * FULL_LOAD / timeline->most_load;
    drawing_fill(timeline->drawing, (struct rect){area.x, whole_field, area.width, 1}, INK_TEXT);
}

static void draw_ticks(struct drawing *drawing, const struct timeline_strip *strip)
{
    for (int frame = strip->first; frame < strip->first + strip->count; frame += TICK_FRAMES) {
        int x = strip->area.x + (frame - strip->first) * FRAME_WIDTH;
        int top = strip->area.y - LETTER_HEIGHT;
        drawing_fill(drawing, (struct rect){x, top, 1, LETTER_HEIGHT + strip->area.height},
                     INK_GRID);
        label_draw(drawing, (struct point){x + CHART_GAP, top}, ALIGN_LEFT, INK_FAINT, "%d", frame);
    }
}

static void draw_strip(const struct timeline *timeline, const struct timeline_strip *strip)
{
    drawing_fill(timeline->drawing, strip->area, 0);
    draw_margin_label(timeline->drawing, strip->area, "rows");
    draw_ticks(timeline->drawing, strip);
    draw_bands(timeline, strip);
    number_bands(timeline, strip);

    struct rect plot = {LEFT, strip->area.y + strip->area.height + CHART_GAP, strip->area.width,
                        PLOT_HEIGHT};
    if (timeline->timing.beats.count) {
        drawing_fill(timeline->drawing, plot, INK_PANEL);
        draw_margin_label(timeline->drawing, plot, "beats");
        timeline_draw_beats(timeline->drawing, timeline->renderer, &timeline->timing,
                            &(struct beat_strip){strip->first, strip->count, strip->area, plot});
        plot.y += PLOT_PITCH;
    }
    plot_bodies(timeline, plot, strip->first, strip->count);
    plot.y += PLOT_PITCH;
    if (timeline->loads)
        plot_load(timeline, plot, strip->first);
}

static struct timeline timeline_of(const struct view_input *input)
{
    struct renderer *renderer = input->renderer;
    const struct cartridge *cartridge = input->cartridge;
    struct timeline timeline = {
        .renderer = renderer,
        .loads = cartridge && cartridge->load_count ? cartridge : NULL,
        .most_bodies = int_max(1, show_most_bodies(renderer)),
        .most_load = FULL_LOAD,
    };
    for (int i = 0; timeline.loads && i < cartridge->load_count; i++)
        timeline.most_load = int_max(timeline.most_load, cartridge->loads[i]);
    if (renderer->show->scene.sync.source != SYNC_NONE)
        timeline.timing = timing_score_of(renderer->show);
    return timeline;
}

static const char *legend_of(const struct timeline *timeline)
{
    if (timeline->timing.beats.count)
        return "A band is a launch. A dot is a strong hit, red if off the beat. A beat is green if "
               "struck, or else amber.";
    return timeline->loads ? "A band is a launch, numbered by segment. Black is idle screen. "
                             "A load over the line is over one field."
                           : "A band is a launch, numbered by segment. Black is idle screen.";
}

/* Above the strips of a part: the whole show, with that part underlined. */
static void draw_whole_show(const struct timeline *timeline, int from, int frames)
{
    int length = int_max(timeline->renderer->show->script.length, from + frames);
    struct rect plot = {LEFT, CHART_TOP + CHART_LINE, STRIP_WIDTH, PLOT_HEIGHT};
    label_draw(
        timeline->drawing, (struct point){LEFT, CHART_TOP}, ALIGN_LEFT, INK_FAINT,
        "The whole show. --from and --frames choose the part that is underlined and drawn below.");
    plot_bodies(timeline, plot, 0, length);
    drawing_fill(timeline->drawing,
                 (struct rect){LEFT + (int)((int64_t)from * STRIP_WIDTH / length),
                               plot.y + PLOT_HEIGHT + 1,
                               (int)ceil_div((int64_t)frames * STRIP_WIDTH, length), CHART_GAP / 2},
                 INK_TEXT);
}

struct drawing view_timeline(const struct view_input *input)
{
    const struct show *show = input->renderer->show;
    struct timeline timeline = timeline_of(input);
    struct clip clip = input->clip;
    int frames = int_min(clip_length(show->script.length, show->script.loop, clip),
                         (clip.frames ? MOST_STRIPS : USUAL_STRIPS) * STRIP_FRAMES);
    bool partial = frames < show->script.length;
    int rows = int_min(input->renderer->screen.height, show->scene.field.height);
    int plots = 1 + (timeline.loads != NULL) + (timeline.timing.beats.count > 0);
    int pitch = CHART_LINE + rows + CHART_GAP + PLOT_PITCH * plots + CHART_GAP;
    int top = CHART_TOP + (partial ? 2 * CHART_LINE + PLOT_HEIGHT : 0);
    int strips = (int)ceil_div(frames, STRIP_FRAMES);

    struct drawing drawing =
        drawing_new(LEFT + STRIP_WIDTH + CHART_MARGIN, top + strips * pitch + CHART_GAP);
    timeline.drawing = &drawing;
    chart_heading(&drawing, legend_of(&timeline),
                  "Timeline of frames %d to %d: the show has %d, and up to %d on screen", clip.from,
                  clip.from + frames - 1, show->script.length, timeline.most_bodies);
    if (partial)
        draw_whole_show(&timeline, clip.from, frames);
    for (int i = 0; i < strips; i++) {
        int count = int_min(STRIP_FRAMES, frames - i * STRIP_FRAMES);
        draw_strip(&timeline, &(struct timeline_strip){
                                  clip.from + i * STRIP_FRAMES,
                                  count,
                                  {LEFT, top + i * pitch + CHART_LINE, count * FRAME_WIDTH, rows}});
    }
    timing_score_free(&timeline.timing);
    return drawing;
}
