#include "lib/vcs/scroller.h"

#include <string.h>

#include "lib/base/memory.h"
#include "lib/json/value.h"
#include "lib/vcs/text_fold.h"

#define LINE_GAP "   "

enum { PIXEL_WIDTH = 4, PIXEL_HEIGHT = 2, TOP_MARGIN = 1, USUAL_SPEED = 4 };

/* Three columns are too few for these, when the letters are this large. */
static const struct wide_glyph {
    char character;
    const char *rows[GLYPH_HEIGHT];
} wide_glyphs[] = {
    {'M', {"#...#", "##.##", "#.#.#", "#...#", "#...#"}},
    {'N', {"#..#", "##.#", "#.##", "#..#", "#..#"}},
    {'W', {"#...#", "#...#", "#.#.#", "##.##", "#...#"}},
};

static int wide_columns(const struct wide_glyph *glyph, uint8_t *columns)
{
    const int width = (int)strlen(glyph->rows[0]);
    memset(columns, 0, (size_t)width);
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        for (int x = 0; x < width; x++)
            columns[x] |= (uint8_t)((glyph->rows[y][x] == '#') << y);
    return width;
}

int scroller_glyph(int character, uint8_t columns[SCROLLER_WIDEST_GLYPH])
{
    for (int i = 0; i < COUNT_OF(wide_glyphs); i++)
        if (wide_glyphs[i].character == character)
            return wide_columns(&wide_glyphs[i], columns);
    int first = 0, end = GLYPH_WIDTH;
    while (end > 1 && !font_column(character, end - 1))
        end--;
    while (first < end - 1 && !font_column(character, first))
        first++;
    for (int x = first; x < end; x++)
        columns[x - first] = (uint8_t)font_column(character, x);
    return end - first;
}

void scroller_read(const struct scene *scene, struct scroller *scroller)
{
    const json_t *lines = json_object_get(scene->json, "text");
    const json_t *speed = json_object_get(scene->json, "text_speed");
    const int level = speed ? (int)json_integer_value(speed) : USUAL_SPEED;
    *scroller = (struct scroller){.step_frames = 2 + SCROLLER_TOP_SPEED - level,
                                  .colors = text_colors_of(scene)};
    for (size_t i = 0; i < json_array_size(lines); i++) {
        text_fold(json_string_value(json_array_get(lines, i)), NULL, &scroller->characters,
                  &(struct diag){0});
        buffer_add_text(&scroller->characters, LINE_GAP);
    }
    for (size_t i = 0; i < scroller->characters.size; i++) {
        uint8_t columns[1 + SCROLLER_WIDEST_GLYPH] = {0};
        const int width = scroller_glyph(scroller->characters.data[i], columns + 1);
        buffer_add(&scroller->columns, columns, 1 + (size_t)width);
    }
}

void scroller_free(struct scroller *scroller)
{
    buffer_free(&scroller->characters);
    buffer_free(&scroller->columns);
}

void scroller_draw(const struct scroller *scroller, int frame, uint8_t *codes, int width)
{
    const int leftmost = (frame + 1) / scroller->step_frames - width / PIXEL_WIDTH;
    memset(codes, scroller->colors.background, (size_t)width * SCROLLER_ROWS);
    for (int x = 0; x < width; x++) {
        const int index = leftmost + x / PIXEL_WIDTH;
        const int column =
            index < 0 ? 0 : scroller->columns.data[(size_t)index % scroller->columns.size];
        for (int y = 0; y < GLYPH_HEIGHT * PIXEL_HEIGHT; y++)
            if (column >> y / PIXEL_HEIGHT & 1)
                codes[(TOP_MARGIN + y) * width + x] =
                    (uint8_t)scroller->colors.rows[y / PIXEL_HEIGHT];
    }
}

/* Each is left out of a scene to which it makes no difference. */
json_t *scroller_normalize_style(struct normalizer *normalizer, const json_t *value,
                                 const struct place *at)
{
    int scrolls;
    if (!value_choice(value, at, (const char *const[]){"pages", "scroll", NULL}, &scrolls,
                      normalizer->diag))
        return NULL;
    return scrolls && json_object_get(normalizer->scene, "text") ? json_string("scroll")
                                                                 : json_null();
}

json_t *scroller_normalize_speed(struct normalizer *normalizer, const json_t *value,
                                 const struct place *at)
{
    int speed;
    if (!value_int(value, at, 1, SCROLLER_TOP_SPEED, &speed, normalizer->diag))
        return NULL;
    if (scroller_is_used(normalizer->scene))
        return json_integer(speed);
    /* A part with no text may have inherited the speed of the others. */
    if (json_object_get(normalizer->scene, "text") || !normalizer->diag->part)
        diag_warn(
            normalizer->diag, at,
            "ignored without the scroller, which needs \"text\" and \"text_style\": \"scroll\"");
    return json_null();
}

bool scroller_is_used(const json_t *scene)
{
    return json_object_get(scene, "text_style") != NULL;
}

bool scene_has_scroller(const struct scene *scene)
{
    return scroller_is_used(scene->json);
}
