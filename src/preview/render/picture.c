#include "preview/render/picture.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

struct picture picture_new(int width, int height)
{
    return (struct picture){width, height, memory_new((size_t)height, (size_t)width)};
}

void picture_free(struct picture *picture)
{
    free(picture->codes);
    *picture = (struct picture){0};
}

struct rect rect_clip(struct rect area, int width, int height)
{
    int left = int_clamp(area.x, 0, width), right = int_clamp(area.x + area.width, left, width);
    int top = int_clamp(area.y, 0, height), bottom = int_clamp(area.y + area.height, top, height);
    return (struct rect){left, top, right - left, bottom - top};
}

void picture_fill(struct picture *picture, struct rect area, int code)
{
    area = rect_clip(area, picture->width, picture->height);
    for (int y = area.y; y < area.y + area.height; y++)
        memset(picture_row(picture, y) + area.x, code, (size_t)area.width);
}

struct rect picture_changes(const struct picture *a, const struct picture *b)
{
    int left = a->width, right = 0, top = a->height, bottom = 0;
    for (int y = 0; y < a->height; y++) {
        const uint8_t *row_a = picture_row(a, y), *row_b = picture_row(b, y);
        if (memcmp(row_a, row_b, (size_t)a->width) == 0)
            continue;
        int first = 0, end = a->width;
        while (first < left && row_a[first] == row_b[first])
            first++;
        while (end > right && row_a[end - 1] == row_b[end - 1])
            end--;
        left = first;
        right = end;
        top = int_min(top, y);
        bottom = y + 1;
    }
    return bottom ? (struct rect){left, top, right - left, bottom - top} : (struct rect){0};
}

void picture_copy(struct picture *to, const struct picture *from)
{
    memcpy(to->codes, from->codes, (size_t)from->width * (size_t)from->height);
}
