#include "preview/view.h"

#include <string.h>

#include "lib/base/memory.h"

#include "preview/chart.h"

enum { USUAL_FRAME_WIDTH = 640, HEADING_WIDTH = 320 };

/* From the latest stage to the earliest. */
static const struct view_kind views[] = {
    {"frame", SECTION_SCRIPT, view_frame, true},
    {"sheet", SECTION_SCRIPT, view_sheet, true},
    {"timeline", SECTION_SCRIPT, view_timeline, false},
    {"matrix", SECTION_SEPARATION, view_matrix, false},
    {"paths", SECTION_FALLS, view_paths, false},
    {"sprites", SECTION_SPRITES, view_sprites, false},
};

const char *const view_names[] = {"frame", "sheet", "paths", "sprites", "matrix", "timeline", NULL};

const struct view_kind *view_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(views); i++)
        if (strcmp(views[i].name, name) == 0)
            return &views[i];
    return NULL;
}

const struct view_kind *view_of_sections(unsigned sections)
{
    static const struct view_kind pegs = {"paths", 0, view_paths, false};
    for (int i = 0; i < COUNT_OF(views); i++)
        if (sections & views[i].needs)
            return &views[i];
    return &pegs;
}

struct canvas view_draw(const struct view_kind *view, struct subject subject)
{
    const struct production *production = subject.playback->production;
    subject.renderer = subject.playback->renderers;
    if (view->is_of_all_parts || !production->has_parts)
        return view->draw(&subject);
    struct canvas all = canvas_new(0, 0);
    subject.cartridge = NULL;
    for (int i = 0; i < production->count; i++, subject.renderer++) {
        struct canvas heading = canvas_new(HEADING_WIDTH, CHART_MARGIN + CHART_LINE);
        label_draw(&heading, (struct point){CHART_MARGIN, CHART_MARGIN}, ALIGN_LEFT, chart_color(i),
                   "Part %d", i);
        canvas_append(&all, heading);
        canvas_append(&all, view->draw(&subject));
    }
    return all;
}

/* The screen and nothing else, so that it serves as a screenshot. */
struct canvas view_frame(const struct subject *subject)
{
    struct renderer *renderer = subject->renderer;
    const struct picture *screen = playback_frame(subject->playback, subject->clip.from);
    struct point zoom = clip_zoom(renderer, subject->clip, USUAL_FRAME_WIDTH);
    struct canvas canvas = canvas_new(screen->width * zoom.x, screen->height * zoom.y);
    canvas_paste(&canvas, (struct point){0, 0}, screen, renderer->show->scene.tv->palette, zoom);
    return canvas;
}
