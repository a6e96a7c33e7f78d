#include "preview/views/label.h"

#include <stdarg.h>
#include <stdio.h>

#include "preview/views/glyphs.h"

enum { DOT = LETTER_HEIGHT / GLYPH_HEIGHT, MAX_LABEL_BYTES = 256 };

static void draw_letter(struct drawing *drawing, struct point at, uint32_t rgb, char letter)
{
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        for (int x = 0; x < GLYPH_WIDTH; x++)
            if (glyph_is_lit(letter, x, y))
                drawing_fill(drawing, (struct rect){at.x + 1 + x * DOT, at.y + y * DOT, DOT, DOT},
                             rgb);
}

/* Keeps one byte of each UTF-8 character. Returns the new length. */
static int drop_continuation_bytes(char *text)
{
    int length = 0;
    for (const char *byte = text; *byte; byte++)
        if ((*byte & 0xc0) != 0x80)
            text[length++] = *byte;
    return length;
}

int label_draw(struct drawing *drawing, struct point at, enum align align, uint32_t rgb,
               const char *format, ...)
{
    char text[MAX_LABEL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    int length = drop_continuation_bytes(text), width = length * LETTER_WIDTH;
    at.x -= align == ALIGN_LEFT ? 0 : align == ALIGN_CENTRE ? width / 2 : width;
    for (int i = 0; i < length; i++, at.x += LETTER_WIDTH)
        draw_letter(drawing, at, rgb, text[i]);
    return width;
}

int label_number_width(int number)
{
    return snprintf(NULL, 0, "%d", number) * LETTER_WIDTH;
}
