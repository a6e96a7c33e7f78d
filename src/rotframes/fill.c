#include "rotframes/fill.h"

/* Turned corners keep this many parts of a hundredth. */
enum { FINE = 256 };

/* Rounds toward zero, so that opposite corners stay opposite. */
static struct xy turned(struct xy p, struct sincos turn)
{
    return (struct xy){(int)((p.x * turn.cosine - p.y * turn.sine) / (TRIG_ONE / FINE)),
                       (int)((p.x * turn.sine + p.y * turn.cosine) / (TRIG_ONE / FINE))};
}

/*
 * Counts the edges to the right of `p`. A point on a top or left edge is inside and one on a bottom
 * or right edge is not, so a side of whole pixels keeps its length wherever it lies.
 */
static bool encloses(const struct polygon *polygon, struct xy p)
{
    bool inside = false;
    struct xy a = polygon->points[polygon->count - 1];
    for (int i = 0; i < polygon->count; i++) {
        const struct xy b = polygon->points[i];
        if ((a.y > p.y) != (b.y > p.y))
            inside ^= a.y < b.y ? point_turn(a, b, p) > 0 : point_turn(a, b, p) < 0;
        a = b;
    }
    return inside;
}

static bool in_circle(int diameter, struct xy p)
{
    return 4 * point_distance_squared(p, (struct xy){0, 0}) <= (int64_t)diameter * diameter;
}

void fill_shape(struct canvas *canvas, const struct shape *shape)
{
    struct polygon outline = shape->outline;
    for (int i = 0; i < outline.count; i++)
        outline.points[i] = turned(outline.points[i], canvas->turn);
    for (int y = -CANVAS_MARGIN; y < canvas->cell + CANVAS_MARGIN; y++)
        for (int x = -CANVAS_MARGIN; x < canvas->cell + CANVAS_MARGIN; x++) {
            const struct xy p = canvas_offset(canvas, x, y);
            const bool lit = shape->kind == SHAPE_CIRCLE
                                 ? in_circle(shape->width, p)
                                 : encloses(&outline, (struct xy){p.x * FINE, p.y * FINE});
            canvas_put(canvas, x, y, lit ? PIXEL_BODY : PIXEL_CLEAR);
        }
}
