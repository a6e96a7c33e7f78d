#include "preview/render/render.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/show/lanes.h"
#include "preview/render/display.h"

static const struct display *const displays[TARGET_COUNT] = {
    [TARGET_VCS] = &vcs_display,
    [TARGET_COCO3] = &coco3_display,
};

/* In a loop that has settled, or in a show that ends. It takes no longer for a larger number. */
static int most_in_flight(const struct show *show)
{
    const struct script *script = &show->script;
    int *changes = NEW_ARRAY(int, script->length), count = 0, most = 0;
    for (const struct entry *entry = script->entries; entry < script->entries + script->count;
         entry++) {
        int end = entry->start + show->segments[entry->segment].length;
        changes[0] += end / script->length - entry->start / script->length;
        changes[entry->start % script->length]++;
        changes[end % script->length]--;
    }
    for (int frame = 0; frame < script->length; frame++) {
        count += changes[frame];
        most = int_max(most, count);
    }
    free(changes);
    return most;
}

/* A script that no player could show is still drawn, as long as that takes reasonable time. */
static bool check_script(const struct show *show, struct diag *diag)
{
    int most = show->sections & SECTION_SCRIPT ? most_in_flight(show) : 0;
    if (most <= MAX_FLIGHTS)
        return true;
    diag_error(diag, AT_KEY(NULL, "script"),
               "it has %d bodies in flight at once, but the limit for drawing is %d", most,
               MAX_FLIGHTS);
    return diag_hint(diag, "lengthen the waits, or run shuffle again");
}

/* A script that needs more lanes than there are is romlink's to refuse. */
static int *give_lanes(const struct show *show)
{
    int *lanes = NEW_ARRAY(int, show->script.count);
    struct lane_clash clash;
    if (show->scene.kernel->lanes > 1 && show->sections & SECTION_SCRIPT)
        lanes_give_to_script(show, lanes, &clash);
    return lanes;
}

bool renderer_open(struct renderer *renderer, const struct show *show, struct diag *diag)
{
    const struct scene *scene = &show->scene;
    *renderer = (struct renderer){0};
    if (!check_script(show, diag))
        return false;
    *renderer = (struct renderer){
        .show = show,
        .lanes = give_lanes(show),
        .display = displays[scene->target->id],
        .field = picture_new(scene->field.width, scene->field.height),
        .screen = picture_new(scene->target->screen_width, scene->tv->screen_height),
    };
    if (show->sections & SECTION_SCRIPT && scene->has_effects)
        renderer->effects = effects_of(scene, show->script.length, show->script.loop);
    return renderer->display->open(renderer, diag);
}

void renderer_close(struct renderer *renderer)
{
    if (renderer->display && renderer->display->close)
        renderer->display->close(renderer);
    free(renderer->lanes);
    effects_free(&renderer->effects);
    picture_free(&renderer->field);
    picture_free(&renderer->screen);
    *renderer = (struct renderer){0};
}

int render_ink(const struct renderer *renderer, int body, char pixel, int color)
{
    if (pixel == PIXEL_CLEAR)
        return NO_COLOR;
    if (pixel == PIXEL_BODY)
        return color;
    return renderer->inks[body][strtol((const char[]){pixel, '\0'}, NULL, SPRITE_PALETTE_SIZE)];
}

int render_pixel_height(const struct renderer *renderer, int width)
{
    int thousandths = renderer->display->pixel_height(renderer->show->scene.tv);
    return int_max(1, (int)round_div((int64_t)width * thousandths, 1000));
}

/* The part of the field that the screen shows. */
static struct rect view_at(const struct renderer *renderer, int frame)
{
    const struct display *display = renderer->display;
    struct point corner = display->view ? display->view(renderer, frame) : (struct point){0, 0};
    return (struct rect){corner.x, corner.y, renderer->screen.width,
                         int_min(renderer->screen.height, renderer->field.height - corner.y)};
}

int render_list_flights(struct renderer *renderer, int frame)
{
    return script_flights(renderer->show, frame, renderer->flights, MAX_FLIGHTS);
}

static void draw_field(struct renderer *renderer, struct rect view)
{
    const struct picture *field = &renderer->field;
    for (int y = 0; y < view.height; y++) {
        const uint8_t *from = picture_row(field, view.y + y);
        uint8_t *to = picture_row(&renderer->screen, y);
        for (int x = 0, run; x < view.width; x += run) {
            int column = floor_mod(view.x + x, field->width);
            run = int_min(view.width - x, field->width - column);
            memcpy(to + x, from + column, (size_t)run);
        }
    }
}

static void draw_body(struct renderer *renderer, struct flight flight, struct rect view)
{
    const struct show *show = renderer->show;
    const struct entry *entry = &show->script.entries[flight.entry];
    const struct segment *segment = &show->segments[entry->segment];
    const struct sprite *sprite = &show->sprites[segment->body];
    const struct placement *at = &segment->frames[flight.age];

    for (int row = 0; row < sprite->cell; row++) {
        int y = at->y + row - view.y;
        if (y < 0 || y >= view.height)
            continue;
        int color = shading_row_color(&show->scene.bodies[segment->body].shading, sprite, at->frame,
                                      row, entry->color);
        color = color_at_brightness(show->scene.tv->palette, color, renderer->body_brightness);
        for (int column = 0; column < sprite->cell; column++) {
            char pixel = sprite_pixel(sprite, at->frame, column, row);
            int code = render_ink(renderer, segment->body, pixel, color);
            if (code == NO_COLOR)
                continue;
            int x = floor_mod(at->x + column - view.x, renderer->field.width);
            if (x < view.width)
                picture_row(&renderer->screen, y)[x] = (uint8_t)code;
        }
    }
}

const struct picture *render_frame(struct renderer *renderer, int frame)
{
    struct rect view = view_at(renderer, frame);
    renderer->body_brightness = FULL_BRIGHTNESS;
    if (renderer->effects.states && renderer->display->recolor)
        renderer->display->recolor(renderer, frame);
    draw_field(renderer, view);
    const int count = render_list_flights(renderer, frame);
    for (int lane = 1; lane >= 0; lane--)
        for (int i = 0; i < count; i++)
            if (renderer->lanes[renderer->flights[i].entry] == lane)
                draw_body(renderer, renderer->flights[i], view);
    if (renderer->display->finish)
        renderer->display->finish(renderer, frame, &renderer->screen);
    return &renderer->screen;
}

struct rows render_body_rows(const struct renderer *renderer, int frame, struct flight flight)
{
    const struct show *show = renderer->show;
    const struct segment *segment = &show->segments[show->script.entries[flight.entry].segment];
    const struct placement *at = &segment->frames[flight.age];
    const struct extent *lit = &show->sprites[segment->body].extents[at->frame];
    struct rect view = view_at(renderer, frame);

    int left = floor_mod(at->x + lit->left - view.x, renderer->field.width);
    bool wraps_into_view = left + lit->right - lit->left > renderer->field.width;
    if (left >= view.width && !wraps_into_view)
        return (struct rows){0, 0};
    int top = int_clamp(at->y + lit->top - view.y, 0, view.height);
    return (struct rows){top, int_clamp(at->y + lit->bottom - view.y, 0, view.height) - top};
}

int render_count_bodies(struct renderer *renderer, int frame)
{
    int count = render_list_flights(renderer, frame), in_view = 0;
    if (!renderer->display->view)
        return count;
    for (int i = 0; i < count; i++)
        in_view += render_body_rows(renderer, frame, renderer->flights[i]).count > 0;
    return in_view;
}
