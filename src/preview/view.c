#include "preview/view.h"

#include <string.h>

#include "lib/base/memory.h"

enum { USUAL_FRAME_WIDTH = 640 };

/* From the latest stage to the earliest. */
static const struct view_kind views[] = {
    {"frame", SECTION_SCRIPT, view_frame},       {"timeline", SECTION_SCRIPT, view_timeline},
    {"matrix", SECTION_SEPARATION, view_matrix}, {"paths", SECTION_FALLS, view_paths},
    {"sprites", SECTION_SPRITES, view_sprites},
};

const char *const view_names[] = {"frame", "paths", "sprites", "matrix", "timeline", NULL};

const struct view_kind *view_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(views); i++)
        if (strcmp(views[i].name, name) == 0)
            return &views[i];
    return NULL;
}

const struct view_kind *view_of_sections(unsigned sections)
{
    static const struct view_kind pegs = {"paths", 0, view_paths};
    for (int i = 0; i < COUNT_OF(views); i++)
        if (sections & views[i].needs)
            return &views[i];
    return &pegs;
}

/* The screen and nothing else, so that it serves as a screenshot. */
struct canvas view_frame(const struct subject *subject)
{
    struct renderer *renderer = subject->renderer;
    const struct picture *screen = render_frame(renderer, subject->clip.from);
    struct point zoom = clip_zoom(renderer, subject->clip, USUAL_FRAME_WIDTH);
    struct canvas canvas = canvas_new(screen->width * zoom.x, screen->height * zoom.y);
    canvas_paste(&canvas, (struct point){0, 0}, screen, renderer->show->scene.tv->palette, zoom);
    return canvas;
}
