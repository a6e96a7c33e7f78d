/* One body's sprite: where its pivot is, how many frames it needs, and whether it fits. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "rotframes/fill.h"
#include "rotframes/rotframes.h"
#include "rotframes/shade.h"
#include "rotframes/turn_art.h"

enum { SIZE_STEP = HALF_PIXEL };

static int common_divisor(int a, int b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static int frames_needed(const struct shape *shape, int angles)
{
    if (shape->kind == SHAPE_CIRCLE)
        return 1;
    const int symmetry = shape->kind == SHAPE_ART ? shape_art_symmetry(&shape->art)
                                                  : polygon_symmetry(&shape->outline);
    return angles / common_divisor(angles, symmetry);
}

static bool repeats_after(const struct sprite *sprite, int period)
{
    const int area = sprite->cell * sprite->cell;
    return sprite->frame_count % period == 0 &&
           !memcmp(sprite->pixels, sprite->pixels + period * area,
                   (size_t)((sprite->frame_count - period) * area));
}

/* The pixels may have more symmetry than the shape. */
static void drop_repeats(struct sprite *sprite)
{
    int period = 1;
    while (!repeats_after(sprite, period))
        period++;
    sprite->frame_count = period;
}

/* The cell's middle or half a pixel before it: whichever puts an edge nearer to a pixel's. */
static int pivot_for_edge(int edge, int cell)
{
    const int middle = cell * HALF_PIXEL, off_grid = floor_mod(middle + edge, PIXEL_UNITS);
    return abs(off_grid - HALF_PIXEL) < HALF_PIXEL / 2 ? middle - HALF_PIXEL : middle;
}

/* `turner` is NULL for all but art. Returns false if a lit pixel leaves the cell. */
static bool paint(const struct shape *shape, const struct art_turner *turner, struct xy pivot,
                  struct sprite *sprite)
{
    const int cell = sprite->cell;
    sprite->pivot_x = pivot.x;
    sprite->pivot_y = pivot.y;
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        struct canvas canvas = {sprite->pixels + frame * cell * cell, cell, pivot,
                                trig_sincos(trig_phase(frame, sprite->angles)), false};
        if (turner)
            art_turner_paint(turner, &canvas);
        else
            fill_shape(&canvas, shape);
        if (canvas.overflowed)
            return false;
    }
    return true;
}

static bool paint_art(const struct shape *shape, struct sprite *sprite)
{
    struct art_turner turner;
    art_turner_start(&turner, &shape->art, sprite->cell);
    const struct xy pivot = {pivot_for_edge(-turner.centre.x, sprite->cell),
                             pivot_for_edge(-turner.centre.y, sprite->cell)};
    const bool fits = paint(shape, &turner, pivot, sprite);
    art_turner_free(&turner);
    memcpy(sprite->palette, shape->art.palette, sizeof sprite->palette);
    sprite->palette_size = shape->art.palette_size;
    return fits;
}

static bool reaches_past_margin(const struct shape *shape, int cell)
{
    /* Half as much again is enough for a square's corners, which only some angles bring out. */
    const int64_t most = 3 * (cell * HALF_PIXEL + CANVAS_MARGIN * PIXEL_UNITS) / 2;
    for (int i = 0; i < shape->outline.count; i++)
        if (point_distance_squared(shape->outline.points[i], (struct xy){0, 0}) > most * most)
            return true;
    return false;
}

static bool paint_outline(const struct shape *shape, struct sprite *sprite)
{
    const int cell = sprite->cell;
    const struct bounding_box box =
        shape->kind == SHAPE_CIRCLE
            ? (struct bounding_box){.left = -shape->width / 2, .top = -shape->height / 2}
            : polygon_bounds(&shape->outline);
    const struct xy crisp = {pivot_for_edge(box.left, cell), pivot_for_edge(box.top, cell)};
    const struct xy roomy = {cell * HALF_PIXEL, cell * HALF_PIXEL};
    return !reaches_past_margin(shape, cell) &&
           (paint(shape, NULL, crisp, sprite) || paint(shape, NULL, roomy, sprite));
}

/* Whatever it returns, the caller frees `sprite`. */
static bool draw_shape(const struct shape *shape, int angles, int cell, struct sprite *sprite)
{
    *sprite = (struct sprite){
        .angles = angles, .frame_count = frames_needed(shape, angles), .cell = cell};
    sprite->pixels = NEW_ARRAY(char, sprite->frame_count *cell *cell);
    return shape->kind == SHAPE_ART ? paint_art(shape, sprite) : paint_outline(shape, sprite);
}

/* Shrinks `shape` by half pixels until it fits. */
static void shrink_to_fit(struct shape *shape, int angles, int cell)
{
    const struct shape original = *shape;
    const int longer = int_max(shape->width, shape->height);
    bool fits = false;
    for (int size = int_min((longer - 1) / SIZE_STEP * SIZE_STEP, (cell + 1) * PIXEL_UNITS);
         !fits && size >= PIXEL_UNITS; size -= SIZE_STEP) {
        struct sprite sprite = {0};
        *shape = original;
        fits = shape_resize(shape, size) && draw_shape(shape, angles, cell, &sprite);
        shape->width = int_min(shape->width, size); /* rounding may have added a hundredth */
        shape->height = int_min(shape->height, size);
        sprite_free(&sprite);
    }
}

static char *describe_size(const struct shape *shape)
{
    if (shape->kind == SHAPE_BOX && shape->width != shape->height)
        return memory_format("[%g, %g]", shape->width / 100.0, shape->height / 100.0);
    const int longer = int_max(shape->width, shape->height);
    return memory_format("%g", longer / 100.0);
}

static bool refuse_size(const struct body *body, int cell, const struct place *at,
                        struct diag *diag)
{
    if (body->shape.kind == SHAPE_ART)
        return shape_art_refuse(&body->shape.art, cell, AT_KEY(at, "shape"), diag);
    struct shape smaller = body->shape;
    shrink_to_fit(&smaller, body->angles, cell);
    char *given = describe_size(&body->shape), *largest = describe_size(&smaller);
    diag_error(diag, at,
               "at size %s, \"%s\" leaves its %dx%d cell at some angle; the largest size that "
               "fits is %s",
               given, body->name, cell, cell, largest);
    diag_hint(diag, "give the body \"size\": %s", largest);
    free(given);
    free(largest);
    return false;
}

static bool finish(const struct scene *scene, const struct body *body, struct sprite *sprite,
                   const struct place *at, struct diag *diag)
{
    drop_repeats(sprite);
    const int empty = sprite_measure(sprite);
    if (empty >= 0) {
        diag_error(diag, at, "\"%s\" is so thin that it lights no pixel at %g degrees", body->name,
                   360.0 * empty / sprite->angles);
        return diag_hint(diag, "make it at least one pixel thick");
    }
    if (shade_applies(scene, body))
        shade_sprite(scene, body, sprite);
    return true;
}

bool rotframes_draw(const struct scene *scene, int index, struct sprite *sprite, struct diag *diag)
{
    const struct body *body = &scene->bodies[index];
    const struct place *at = AT_INDEX(AT_SCENE("bodies"), index);
    const int cell = scene->kernel->sprite_cell;
    const bool ok = draw_shape(&body->shape, body->angles, cell, sprite)
                        ? finish(scene, body, sprite, at, diag)
                        : refuse_size(body, cell, at, diag);
    if (!ok)
        sprite_free(sprite);
    return ok;
}
