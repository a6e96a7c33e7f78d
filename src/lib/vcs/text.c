#include "lib/vcs/text.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/vcs/text_fold.h"

static void add_page(struct text *text, int first, int length)
{
    int margin = int_max(0, TEXT_WIDTH - length * GLYPH_PITCH) / 2;
    text->pages[text->page_count++] = (struct text_page){first, length, TEXT_GAP + margin, margin};
}

/* Where the page that starts at `first` ends: after the last word that fits, or after the first. */
static int page_end(const char *characters, int first, int line_end)
{
    int end = first;
    for (int i = first + 1; i <= line_end && (i - first <= TEXT_CHARACTERS || end == first); i++)
        if (characters[i - 1] != ' ' && (i == line_end || characters[i] == ' '))
            end = i;
    return end;
}

/* A line that fits keeps its spaces, so that they can place it. */
static void wrap_line(struct text *text, int first, int end)
{
    const char *characters = buffer_text(&text->characters);
    if (end - first <= TEXT_CHARACTERS) {
        add_page(text, first, end - first);
        return;
    }
    int pages_before = text->page_count;
    for (;;) {
        while (first < end && characters[first] == ' ')
            first++;
        if (first == end)
            break;
        int length = page_end(characters, first, end) - first;
        add_page(text, first, length);
        first += length;
    }
    if (text->page_count == pages_before)
        add_page(text, first, 0);
}

static void read_pages(const json_t *lines, struct text *text)
{
    int line_count = (int)json_array_size(lines);
    for (int i = 0; i < line_count; i++) {
        struct diag unused = {0};
        int first = (int)text->characters.size;
        text_fold(json_string_value(json_array_get(lines, i)), NULL, &text->characters, &unused);
        int end = (int)text->characters.size;
        text->pages =
            memory_resize(text->pages, text->page_count + end - first + 1, sizeof *text->pages);
        wrap_line(text, first, end);
    }
}

static int read_color(const struct scene *scene, const json_t *value, int otherwise)
{
    struct diag unused = {0};
    int code;
    return value && color_read(value, scene->tv->palette, NULL, &code, &unused) ? code : otherwise;
}

static int contrasting_color(const struct palette *palette, int code)
{
    uint32_t rgb = color_rgb(palette, code);
    uint32_t luma = (299 * (rgb >> 16) + 587 * (rgb >> 8 & 0xFF) + 114 * (rgb & 0xFF)) / 1000;
    return color_nearest(palette, luma < 0x80 ? 0xFFFFFF : 0);
}

struct text_colors text_colors_of(const struct scene *scene)
{
    struct text_colors found;
    const json_t *colors = json_object_get(scene->json, "colors");
    const json_t *ink = json_object_get(colors, "text");
    found.background = read_color(scene, json_object_get(colors, "strip"), scene->background);
    int plain = contrasting_color(scene->tv->palette, found.background);
    size_t count = json_array_size(ink);
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        found.rows[y] = read_color(scene, count ? json_array_get(ink, y % count) : ink, plain);
    return found;
}

void text_read(const struct scene *scene, struct text *text)
{
    const json_t *frames = json_object_get(scene->json, "text_frames");
    *text = (struct text){0};
    text->rest = (int)json_integer_value(frames) - TEXT_SLIDE;
    read_pages(json_object_get(scene->json, "text"), text);
    text->colors = text_colors_of(scene);
}

void text_free(struct text *text)
{
    buffer_free(&text->characters);
    free(text->pages);
    *text = (struct text){0};
}

static int page_width(const struct text_page *page)
{
    return page->lead + page->length * GLYPH_PITCH + page->trail;
}

int text_frames(const struct text *text)
{
    int frames = 0;
    for (int i = 0; i < text->page_count; i++)
        frames += page_width(&text->pages[i]) + text->rest;
    return frames;
}

static int page_column(const struct text *text, const struct text_page *page, int x)
{
    x -= page->lead;
    if (x < 0 || x >= page->length * GLYPH_PITCH)
        return 0;
    return font_column(text->characters.data[page->first + x / GLYPH_PITCH], x % GLYPH_PITCH);
}

void text_draw(const struct text *text, int frame, uint8_t *codes, int width, int rows)
{
    int index = 0, age = frame % text_frames(text);
    while (age >= page_width(&text->pages[index]) + text->rest)
        age -= page_width(&text->pages[index++]) + text->rest;
    const struct text_page *page = &text->pages[index];
    const struct text_page *before = &text->pages[floor_mod(index - 1, text->page_count)];
    bool is_first_ever = age == frame;
    int left = int_min(age + 1, page_width(page)) - TEXT_WIDTH;

    memset(codes, text->colors.background, (size_t)width * rows);
    for (int x = 0; x < TEXT_WIDTH; x++) {
        int column = 0;
        if (left + x >= 0)
            column = page_column(text, page, left + x);
        else if (!is_first_ever)
            column = page_column(text, before, page_width(before) + left + x);
        for (int y = 0; y < GLYPH_HEIGHT; y++)
            if (column >> y & 1)
                codes[(TEXT_TOP + y) * width + TEXT_LEFT + x] = (uint8_t)text->colors.rows[y];
    }
}
