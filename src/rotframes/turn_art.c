#include "rotframes/turn_art.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { DOUBLINGS = 3, ENLARGEMENT = 1 << DOUBLINGS };

#define FINE_PIXEL (TRIG_ONE * PIXEL_UNITS) /* a pixel, once a length is times a sine */

/* Scale2x: a pixel's corner takes the colour of the two neighbours beside it, on a diagonal. */
static char corner_color(const struct art *art, int x, int y, int dx, int dy)
{
    const char beside = art_pixel(art, x + dx, y);
    const bool diagonal = beside == art_pixel(art, x, y + dy) &&
                          beside != art_pixel(art, x - dx, y) &&
                          beside != art_pixel(art, x, y - dy);
    return diagonal ? beside : art_pixel(art, x, y);
}

static struct art doubled(const struct art *art)
{
    struct art large = {.width = 2 * art->width, .height = 2 * art->height};
    large.pixels = NEW_ARRAY(char, large.width *large.height);
    for (int y = 0; y < large.height; y++)
        for (int x = 0; x < large.width; x++)
            large.pixels[y * large.width + x] =
                corner_color(art, x / 2, y / 2, x % 2 ? 1 : -1, y % 2 ? 1 : -1);
    return large;
}

void art_turner_start(struct art_turner *turner, const struct art *art, int cell)
{
    *turner = (struct art_turner){art, shape_art_centre(art, cell), doubled(art)};
    for (int i = 1; i < DOUBLINGS; i++) {
        const struct art larger = doubled(&turner->enlarged);
        art_free(&turner->enlarged);
        turner->enlarged = larger;
    }
}

void art_turner_free(struct art_turner *turner)
{
    art_free(&turner->enlarged);
}

/* The pixel of `source`, which is the art `scale` times enlarged, that lands on (x, y). */
static char sample(const struct art *source, int scale, struct xy centre,
                   const struct canvas *canvas, int x, int y)
{
    const struct xy p = canvas_offset(canvas, x, y);
    const struct sincos turn = canvas->turn;
    const int64_t u = p.x * turn.cosine + p.y * turn.sine + centre.x * TRIG_ONE;
    const int64_t v = p.y * turn.cosine - p.x * turn.sine + centre.y * TRIG_ONE;
    return art_pixel(source, (int)floor_div(u * scale, FINE_PIXEL),
                     (int)floor_div(v * scale, FINE_PIXEL));
}

/* Where the centre of the art's pixel (x, y) lands, in hundredths. */
static struct xy landing(const struct art_turner *turner, const struct canvas *canvas, int x, int y)
{
    const int u = x * PIXEL_UNITS + HALF_PIXEL - turner->centre.x;
    const int v = y * PIXEL_UNITS + HALF_PIXEL - turner->centre.y;
    const struct sincos turn = canvas->turn;
    return (struct xy){canvas->pivot.x + (int)((u * turn.cosine - v * turn.sine) / TRIG_ONE),
                       canvas->pivot.y + (int)((u * turn.sine + v * turn.cosine) / TRIG_ONE)};
}

static struct xy pixel_holding(struct xy p)
{
    return (struct xy){(int)floor_div(p.x, PIXEL_UNITS), (int)floor_div(p.y, PIXEL_UNITS)};
}

/* Whether one of the four pixels around `p` has that colour. */
static bool shows_near(const struct canvas *canvas, struct xy p, char pixel)
{
    const int x = (int)floor_div(p.x - HALF_PIXEL, PIXEL_UNITS);
    const int y = (int)floor_div(p.y - HALF_PIXEL, PIXEL_UNITS);
    return canvas_get(canvas, x, y) == pixel || canvas_get(canvas, x + 1, y) == pixel ||
           canvas_get(canvas, x, y + 1) == pixel || canvas_get(canvas, x + 1, y + 1) == pixel;
}

/* A dot, an eye or a line's tip can fall between the samples. */
static void restore_details(const struct art_turner *turner, struct canvas *canvas)
{
    for (int y = 0; y < turner->art->height; y++)
        for (int x = 0; x < turner->art->width; x++) {
            const struct xy p = landing(turner, canvas, x, y);
            const char pixel = art_pixel(turner->art, x, y);
            if (!shows_near(canvas, p, pixel))
                canvas_put(canvas, pixel_holding(p).x, pixel_holding(p).y, pixel);
        }
}

/* The lit pixel nearest to `p`, of the four around it; failing that, the one that holds it. */
static struct xy stand_in(const struct canvas *canvas, struct xy p)
{
    const struct xy first = pixel_holding((struct xy){p.x - HALF_PIXEL, p.y - HALF_PIXEL});
    struct xy best = pixel_holding(p);
    int64_t least = INT64_MAX;
    for (int y = first.y; y <= first.y + 1; y++)
        for (int x = first.x; x <= first.x + 1; x++) {
            const int64_t distance = point_distance_squared(pixel_centre(x, y), p);
            if (canvas_get(canvas, x, y) != PIXEL_CLEAR && distance < least) {
                best = (struct xy){x, y};
                least = distance;
            }
        }
    return best;
}

static int steps_between(struct xy a, struct xy b)
{
    return int_max(abs(a.x - b.x), abs(a.y - b.y));
}

/* Of the neighbours of `from` that are a step nearer `to`, a lit one, or the nearest to `guide`. */
static struct xy next_step(const struct canvas *canvas, struct xy from, struct xy to,
                           struct xy guide)
{
    struct xy best = to;
    int64_t least = INT64_MAX;
    for (int y = from.y - 1; y <= from.y + 1; y++)
        for (int x = from.x - 1; x <= from.x + 1; x++) {
            const struct xy next = {x, y};
            const bool lit = canvas_get(canvas, x, y) != PIXEL_CLEAR;
            const int64_t cost = lit ? -1 : point_distance_squared(pixel_centre(x, y), guide);
            if (steps_between(next, to) < steps_between(from, to) && cost < least) {
                best = next;
                least = cost;
            }
        }
    return best;
}

/* Lights what it takes to join the pixels that stand for two landings. */
static void join(struct canvas *canvas, struct xy a, struct xy b, char pixel)
{
    const struct xy to = stand_in(canvas, b), middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    for (struct xy at = stand_in(canvas, a); steps_between(at, to) > 1;) {
        at = next_step(canvas, at, to, middle);
        if (canvas_get(canvas, at.x, at.y) == PIXEL_CLEAR)
            canvas_put(canvas, at.x, at.y, pixel);
    }
}

/* Sampling still nicks a thin line here and there. Pixels that touch in the art stay joined. */
static void mend_lines(const struct art_turner *turner, struct canvas *canvas)
{
    static const struct xy onward[] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    const struct art *art = turner->art;
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++)
            for (const struct xy *d = onward; d < onward + COUNT_OF(onward); d++)
                if (art_pixel(art, x, y) != PIXEL_CLEAR &&
                    art_pixel(art, x + d->x, y + d->y) != PIXEL_CLEAR)
                    join(canvas, landing(turner, canvas, x, y),
                         landing(turner, canvas, x + d->x, y + d->y), art_pixel(art, x, y));
}

void art_turner_paint(const struct art_turner *turner, struct canvas *canvas)
{
    const bool square_on = canvas->turn.sine == 0 || canvas->turn.cosine == 0;
    const struct art *source = square_on ? turner->art : &turner->enlarged;
    const int scale = square_on ? 1 : ENLARGEMENT;
    for (int y = -CANVAS_MARGIN; y < canvas->cell + CANVAS_MARGIN; y++)
        for (int x = -CANVAS_MARGIN; x < canvas->cell + CANVAS_MARGIN; x++)
            canvas_put(canvas, x, y, sample(source, scale, turner->centre, canvas, x, y));
    if (square_on)
        return;
    restore_details(turner, canvas);
    mend_lines(turner, canvas);
}
