#include "lib/pegs/peg_picture.h"

#include <stdlib.h>
#include <string.h>

#include "lib/art/png_file.h"
#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/target/color.h"

enum { NO_PEG = -1, MOST_STRAY_PERCENT = 5 };

struct peg_picture {
    int width, height; /* in pixels */
    int32_t *colors;   /* 0xRRGGBB, or NO_PEG */
    int factor;        /* pixels to a cell's side */
};

bool peg_picture_is_named(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".png") == 0;
}

static int compare_colors(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* NO_PEG only if there is nothing else. It sorts the colours. */
static int32_t commonest(int32_t *colors, int count)
{
    int32_t best = NO_PEG;
    qsort(colors, (size_t)count, sizeof *colors, compare_colors);
    for (int i = 0, run = 0, longest = 0; i < count; i++) {
        run = i > 0 && colors[i] == colors[i - 1] ? run + 1 : 1;
        if (colors[i] != NO_PEG && run > longest) {
            longest = run;
            best = colors[i];
        }
    }
    return best;
}

static struct peg_picture picture_of(const struct image *image)
{
    const int count = image->width * image->height;
    int32_t *colors = NEW_ARRAY(int32_t, count);
    bool has_alpha = false;
    for (int i = 0; i < count; i++) {
        colors[i] = rgba_is_opaque(image->pixels[i]) ? (int32_t)rgba_rgb(image->pixels[i]) : NO_PEG;
        has_alpha = has_alpha || colors[i] == NO_PEG;
    }
    int32_t *sorted = memory_copy(colors, (size_t)count, sizeof *colors);
    const int32_t background = has_alpha ? NO_PEG : commonest(sorted, count);
    free(sorted);
    for (int i = 0; i < count; i++)
        colors[i] = colors[i] == background ? NO_PEG : colors[i];
    return (struct peg_picture){image->width, image->height, colors, 1};
}

/* The colour in its middle. */
static int32_t cell_color(const struct peg_picture *picture, int column, int row)
{
    const int factor = picture->factor;
    return picture
        ->colors[(row * factor + factor / 2) * picture->width + column * factor + factor / 2];
}

/* Pixels that are pegs in an empty cell, or the reverse. */
static int count_strays(const struct peg_picture *picture)
{
    int strays = 0;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            strays += (picture->colors[y * picture->width + x] == NO_PEG) !=
                      (cell_color(picture, x / picture->factor, y / picture->factor) == NO_PEG);
    return strays;
}

static bool try_factor(struct peg_picture *picture, int factor, int most_columns, int most_rows)
{
    picture->factor = factor;
    return factor > 0 && picture->width % factor == 0 && picture->height % factor == 0 &&
           picture->width / factor <= most_columns && picture->height / factor <= most_rows;
}

/* The whole screen's width is tried before half of it. */
static bool fit_screen(struct peg_picture *picture, int half, int rows)
{
    for (int columns = 2 * half; columns >= half; columns -= half)
        if (try_factor(picture, picture->width / columns, columns, rows) &&
            picture->width == columns * picture->factor)
            return true;
    return false;
}

static bool fit_any_field(struct peg_picture *picture, int screen_columns)
{
    for (int factor = int_max(1, picture->width / screen_columns); factor > 0; factor--)
        if (try_factor(picture, factor, MAX_MAP_CELLS, MAX_MAP_CELLS) && count_strays(picture) == 0)
            return true;
    return false;
}

static bool choose_factor(struct peg_picture *picture, const struct normalizer *normalizer,
                          const char *path)
{
    const struct target *target = normalizer->target;
    const int half = normalizer_kernel(normalizer)->map_columns, cell = target->peg_cell;
    const int columns = target->screen_width / cell, rows = normalizer->tv->screen_height / cell;
    /* A picture for a taller screen only loses its last rows. */
    if (half ? fit_screen(picture, half, target->tvs[0].screen_height / cell)
             : fit_any_field(picture, columns))
        return true;
    diag_error_in(
        normalizer->diag, path, 0, 0,
        "the picture is %dx%d, but a map has one pixel for each cell, or a whole multiple of that",
        picture->width, picture->height);
    if (!half)
        return diag_hint(
            normalizer->diag,
            "make it %dx%d, %dx%d or %dx%d for one screen; a larger field may have %d cells a side",
            columns, rows, 2 * columns, 2 * rows, cell * columns, cell * rows, MAX_MAP_CELLS);
    return diag_hint(
        normalizer->diag,
        "make it %dx%d, %dx%d or %dx%d, or %dx%d for the left half; fewer rows will do", columns,
        rows, 2 * columns, 2 * rows, cell * columns, cell * rows, half, rows);
}

static json_t *line_of(const struct peg_picture *picture, int row, int32_t *color)
{
    const int columns = picture->width / picture->factor;
    int32_t colors[MAX_MAP_CELLS] = {0};
    char marks[MAX_MAP_CELLS];
    for (int column = 0; column < columns; column++) {
        colors[column] = cell_color(picture, column, row);
        marks[column] = colors[column] == NO_PEG ? '.' : '#';
    }
    *color = commonest(colors, columns);
    return json_stringn(marks, (size_t)columns);
}

/* An empty row takes the colour above it, so that it adds none to a palette or a cycle. */
static void take_colors(struct normalizer *normalizer, const int32_t *colors, int rows)
{
    const struct palette *palette = normalizer->tv->palette;
    const json_t *given = json_object_get(normalizer->given, "colors");
    json_t *defaults = json_object_get(normalizer->defaults, "colors"), *list = json_array();
    int32_t color = NO_PEG;
    for (int row = rows - 1; row >= 0; row--)
        color = colors[row] == NO_PEG ? color : colors[row];
    for (int row = 0; color != NO_PEG && row < rows; row++) {
        color = colors[row] == NO_PEG ? color : colors[row];
        const bool is_unseen = !member_given(given, "background") &&
                               color_nearest(palette, (uint32_t)color) == color_nearest(palette, 0);
        json_array_append_new(list, is_unseen ? json_incref(json_object_get(defaults, "pegs"))
                                              : color_rgb_to_json((uint32_t)color));
    }
    if (color != NO_PEG) {
        json_object_set(defaults, "pegs", list);
        json_object_set_new(normalizer->decided_keys, "colors", json_true());
    }
    json_decref(list);
}

static json_t *lines_of(const struct peg_picture *picture, struct normalizer *normalizer,
                        const char *path)
{
    const int rows = picture->height / picture->factor;
    int32_t colors[MAX_MAP_CELLS] = {0};
    int pegs = 0;
    json_t *lines = json_array();
    for (int row = 0; row < rows; row++)
        json_array_append_new(lines, line_of(picture, row, &colors[row]));
    take_colors(normalizer, colors, rows);
    for (int i = 0; i < picture->width * picture->height; i++)
        pegs += picture->colors[i] != NO_PEG;
    if (pegs == 0)
        diag_warn_in(normalizer->diag, path, 0, 0,
                     "the picture is all background, so there are no pegs");
    else if (count_strays(picture) * 100 > pegs * MOST_STRAY_PERCENT)
        diag_warn_in(normalizer->diag, path, 0, 0,
                     "it has detail finer than a cell of %dx%d pixels; the pixel in the middle of "
                     "each cell counts",
                     picture->factor, picture->factor);
    return lines;
}

json_t *peg_picture_read(struct normalizer *normalizer, const char *path)
{
    struct image image;
    if (!image_read(path, &image, normalizer->diag))
        return NULL;
    struct peg_picture picture = picture_of(&image);
    image_free(&image);
    json_t *lines =
        choose_factor(&picture, normalizer, path) ? lines_of(&picture, normalizer, path) : NULL;
    free(picture.colors);
    return lines;
}
