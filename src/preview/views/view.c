#include "preview/views/view.h"

#include <string.h>

#include "lib/base/memory.h"

#include "preview/views/chart.h"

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

struct drawing view_draw(const struct view_kind *view, struct view_input input)
{
    const struct production *production = input.playback->production;
    input.renderer = input.playback->renderers;
    if (view->is_of_all_parts || !production->has_parts)
        /* cppcheck-suppress returnDanglingLifetime ; the drawing keeps no pointer */
        return view->draw(&input);
    struct drawing all = drawing_new(0, 0);
    input.cartridge = NULL;
    for (int i = 0; i < production->count; i++, input.renderer++) {
        struct drawing heading = drawing_new(HEADING_WIDTH, CHART_MARGIN + CHART_LINE);
        label_draw(&heading, (struct point){CHART_MARGIN, CHART_MARGIN}, ALIGN_LEFT, chart_color(i),
                   "Part %d", i);
        drawing_append(&all, heading);
        drawing_append(&all, view->draw(&input));
    }
    return all;
}

/* The screen and nothing else, so that it serves as a screenshot. */
struct drawing view_frame(const struct view_input *input)
{
    struct renderer *renderer = input->renderer;
    const struct picture *screen = playback_frame(input->playback, input->clip.from);
    struct point zoom = clip_zoom(renderer, input->clip, USUAL_FRAME_WIDTH);
    struct drawing drawing = drawing_new(screen->width * zoom.x, screen->height * zoom.y);
    drawing_paste(&drawing, (struct point){0, 0}, screen, renderer->show->scene.tv->palette, zoom);
    return drawing;
}
