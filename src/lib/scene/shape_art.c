/* Pixel art as a body: its symmetry, and the point that it turns about. */
#include "lib/base/numbers.h"
#include "lib/scene/shape.h"

int shape_art_symmetry(const struct art *art)
{
    bool half = true, quarter = art->width == art->height;
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++) {
            const char pixel = art_pixel(art, x, y);
            half = half && pixel == art_pixel(art, art->width - 1 - x, art->height - 1 - y);
            quarter = quarter && pixel == art_pixel(art, art->height - 1 - y, x);
        }
    return quarter ? 4 : half ? 2 : 1;
}

static struct xy centre_of_mass(const struct art *art)
{
    int64_t x_sum = 0, y_sum = 0, count = 0;
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++)
            if (art_pixel(art, x, y) != PIXEL_CLEAR) {
                x_sum += pixel_centre(x, y).x;
                y_sum += pixel_centre(x, y).y;
                count++;
            }
    return (struct xy){(int)round_div(x_sum, count), (int)round_div(y_sum, count)};
}

/* From `centre` to the furthest corner of a lit pixel, squared. */
static int64_t reach_squared(const struct art *art, struct xy centre)
{
    int64_t most = 0;
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++) {
            const struct xy middle = pixel_centre(x, y);
            const struct xy corner = {(x + (middle.x > centre.x)) * PIXEL_UNITS,
                                      (y + (middle.y > centre.y)) * PIXEL_UNITS};
            const int64_t distance = point_distance_squared(corner, centre);
            if (art_pixel(art, x, y) != PIXEL_CLEAR && distance > most)
                most = distance;
        }
    return most;
}

/* To the nearest pixel centre outside the cell, squared. A pivot on a corner has more room. */
static int64_t room_squared(int cell, bool on_corner)
{
    const int64_t room = cell * HALF_PIXEL + (on_corner == (cell % 2 == 0) ? HALF_PIXEL : 0);
    return room * room;
}

struct xy shape_art_centre(const struct art *art, int cell)
{
    struct xy best = {art->width * HALF_PIXEL, art->height * HALF_PIXEL};
    if (shape_art_symmetry(art) > 1)
        return best;
    const struct xy mass = centre_of_mass(art);
    int64_t least_excess = INT64_MAX, least_distance = 0;
    /* In half pixels: both even is a corner, both odd a centre. */
    for (int y = 0; y <= 2 * art->height; y++)
        for (int x = y % 2; x <= 2 * art->width; x += 2) {
            const struct xy centre = {x * HALF_PIXEL, y * HALF_PIXEL};
            const int64_t over = reach_squared(art, centre) - room_squared(cell, x % 2 == 0);
            const int64_t excess = over > 0 ? over : 0;
            const int64_t distance = point_distance_squared(centre, mass);
            if (excess < least_excess || (excess == least_excess && distance < least_distance)) {
                best = centre;
                least_excess = excess;
                least_distance = distance;
            }
        }
    return best;
}

bool shape_art_is_too_large(const struct art *art, int cell, bool turns_freely)
{
    return art->width > cell || art->height > cell ||
           (turns_freely &&
            reach_squared(art, shape_art_centre(art, cell)) > room_squared(cell + 2, true));
}

/* The side of the largest square that stays in the cell whatever is drawn on it. */
static int safe_side(int cell)
{
    int side = cell;
    while (2 * (int64_t)side * side * HALF_PIXEL * HALF_PIXEL > room_squared(cell, side % 2 == 0))
        side--;
    return side;
}

bool shape_art_refuse(const struct art *art, int cell, const struct place *at, struct diag *diag)
{
    diag_error(diag, at,
               "art of %dx%d pixels leaves its %dx%d cell as it turns; the largest size that fits "
               "is %dx%d, or a circle %d across",
               art->width, art->height, cell, cell, safe_side(cell), safe_side(cell), cell);
    return diag_hint(diag, "draw it smaller or round off its corners");
}
