#include "preview/views/drawing.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/target/color.h"

enum { CHANNELS = 3 };

struct drawing drawing_new(int width, int height)
{
    struct drawing drawing = {width, height, memory_new((size_t)height, (size_t)width * CHANNELS)};
    drawing_fill(&drawing, (struct rect){0, 0, width, height}, INK_PAPER);
    return drawing;
}

static void copy_rows(struct drawing *to, int top, const struct drawing *from)
{
    const size_t row = 3 * (size_t)from->width;
    for (int y = 0; y < from->height; y++)
        memcpy(to->samples + 3 * (size_t)(top + y) * (size_t)to->width,
               from->samples + (size_t)y * row, row);
}

void drawing_append(struct drawing *drawing, struct drawing below)
{
    struct drawing both =
        drawing_new(int_max(drawing->width, below.width), drawing->height + below.height);
    copy_rows(&both, 0, drawing);
    copy_rows(&both, drawing->height, &below);
    drawing_free(drawing);
    drawing_free(&below);
    *drawing = both;
}

void drawing_free(struct drawing *drawing)
{
    free(drawing->samples);
    *drawing = (struct drawing){0};
}

static int channel_of(uint32_t rgb, int channel)
{
    return rgb >> 8 * (CHANNELS - 1 - channel) & 0xff;
}

static uint8_t mix(int under, int over, int opacity)
{
    return (uint8_t)((under * (OPAQUE - opacity) + over * opacity) / OPAQUE);
}

uint32_t rgb_mix(uint32_t under, uint32_t over, int opacity)
{
    uint32_t mixed = 0;
    for (int channel = 0; channel < CHANNELS; channel++)
        mixed = mixed << 8 | mix(channel_of(under, channel), channel_of(over, channel), opacity);
    return mixed;
}

void drawing_tint(struct drawing *drawing, struct rect area, uint32_t rgb, int opacity)
{
    area = rect_clip(area, drawing->width, drawing->height);
    for (int y = area.y; y < area.y + area.height; y++) {
        uint8_t *sample =
            drawing->samples + ((size_t)y * (size_t)drawing->width + (size_t)area.x) * CHANNELS;
        for (int x = 0; x < area.width; x++)
            for (int channel = 0; channel < CHANNELS; channel++, sample++)
                *sample = mix(*sample, channel_of(rgb, channel), opacity);
    }
}

void drawing_fill(struct drawing *drawing, struct rect area, uint32_t rgb)
{
    drawing_tint(drawing, area, rgb, OPAQUE);
}

void drawing_paste(struct drawing *drawing, struct point at, const struct picture *picture,
                   const struct palette *palette, struct point zoom)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            drawing_fill(drawing,
                         (struct rect){at.x + x * zoom.x, at.y + y * zoom.y, zoom.x, zoom.y},
                         color_rgb(palette, picture_row(picture, y)[x]));
}

bool drawing_to_png(const struct drawing *drawing, struct buffer *png, struct diag *diag)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)drawing->width,
        .height = (png_uint_32)drawing->height,
        .format = PNG_FORMAT_RGB,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = memory_new(size, 1);
    bool ok = png_image_write_to_memory(&image, bytes, &size, 0, drawing->samples, 0, NULL);
    if (ok)
        buffer_add(png, bytes, size);
    free(bytes);
    return ok || diag_error(diag, NULL, "cannot make the PNG: %s", image.message);
}
