#include "rotframes/turn_art.h"

#include "common/memory.h"
#include "common/numbers.h"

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
                canvas_put(canvas, (int)floor_div(p.x, PIXEL_UNITS),
                           (int)floor_div(p.y, PIXEL_UNITS), pixel);
        }
}

void art_turner_paint(const struct art_turner *turner, struct canvas *canvas)
{
    const bool square_on = canvas->turn.sine == 0 || canvas->turn.cosine == 0;
    const struct art *source = square_on ? turner->art : &turner->enlarged;
    const int scale = square_on ? 1 : ENLARGEMENT;
    for (int y = -CANVAS_MARGIN; y < canvas->cell + CANVAS_MARGIN; y++)
        for (int x = -CANVAS_MARGIN; x < canvas->cell + CANVAS_MARGIN; x++)
            canvas_put(canvas, x, y, sample(source, scale, turner->centre, canvas, x, y));
    if (!square_on)
        restore_details(turner, canvas);
}
