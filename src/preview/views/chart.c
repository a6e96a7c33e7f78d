#include "preview/views/chart.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { GOLDEN_ANGLE = 137, SEXTANT = 60, WHITENING = OPAQUE * 3 / 10, TAG_PADDING = 2 };

uint32_t chart_color(int index)
{
    static const uint32_t wheel[] = {0xff2020, 0xffe000, 0x20e020, 0x00e0ff,
                                     0x4060ff, 0xff30ff, 0xff2020};
    int hue = (index * GOLDEN_ANGLE + SEXTANT / 2) % 360;
    uint32_t pure =
        rgb_mix(wheel[hue / SEXTANT], wheel[hue / SEXTANT + 1], hue % SEXTANT * OPAQUE / SEXTANT);
    return rgb_mix(pure, 0xffffff, WHITENING);
}

int chart_step(int least)
{
    static const int leads[] = {1, 2, 5};
    for (int power = 1;; power *= 10)
        for (int i = 0; i < COUNT_OF(leads); i++)
            if (leads[i] * power >= least)
                return leads[i] * power;
}

void chart_heading(struct drawing *drawing, const char *note, const char *format, ...)
{
    char title[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(title, sizeof title, format, arguments);
    va_end(arguments);
    label_draw(drawing, (struct point){CHART_MARGIN, CHART_MARGIN}, ALIGN_LEFT, INK_TEXT, "%s",
               title);
    label_draw(drawing, (struct point){CHART_MARGIN, CHART_MARGIN + CHART_LINE}, ALIGN_LEFT,
               INK_FAINT, "%s", note);
}

static bool touch(struct rect a, struct rect b)
{
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

bool tags_add(struct tags *tags, struct drawing *drawing, struct point centre, int number)
{
    const struct rect *bounds = &tags->bounds;
    struct rect plate = {.width = label_number_width(number) + 2 * TAG_PADDING,
                         .height = LETTER_HEIGHT};
    plate.x =
        int_clamp(centre.x - plate.width / 2, bounds->x, bounds->x + bounds->width - plate.width);
    plate.y = int_clamp(centre.y - plate.height / 2, bounds->y,
                        bounds->y + bounds->height - plate.height);
    for (int i = 0; i < tags->count; i++)
        if (touch(plate, tags->taken[i]))
            return false;

    tags->taken = memory_resize(tags->taken, (size_t)tags->count + 1, sizeof plate);
    tags->taken[tags->count++] = plate;
    drawing_fill(drawing, plate, chart_color(number));
    label_draw(drawing, (struct point){plate.x + TAG_PADDING, plate.y + TAG_PADDING}, ALIGN_LEFT,
               INK_PAPER, "%d", number);
    return true;
}

void tags_free(struct tags *tags)
{
    free(tags->taken);
    *tags = (struct tags){0};
}
