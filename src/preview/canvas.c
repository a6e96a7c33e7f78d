#include "preview/canvas.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/target/color.h"

enum { CHANNELS = 3 };

struct canvas canvas_new(int width, int height)
{
    struct canvas canvas = {width, height, memory_new((size_t)height, (size_t)width * CHANNELS)};
    canvas_fill(&canvas, (struct rect){0, 0, width, height}, INK_PAPER);
    return canvas;
}

static void copy_rows(struct canvas *to, int top, const struct canvas *from)
{
    const size_t row = 3 * (size_t)from->width;
    for (int y = 0; y < from->height; y++)
        memcpy(to->samples + 3 * (size_t)(top + y) * (size_t)to->width,
               from->samples + (size_t)y * row, row);
}

void canvas_append(struct canvas *canvas, struct canvas below)
{
    struct canvas both =
        canvas_new(int_max(canvas->width, below.width), canvas->height + below.height);
    copy_rows(&both, 0, canvas);
    copy_rows(&both, canvas->height, &below);
    canvas_free(canvas);
    canvas_free(&below);
    *canvas = both;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->samples);
    *canvas = (struct canvas){0};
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

void canvas_tint(struct canvas *canvas, struct rect area, uint32_t rgb, int opacity)
{
    area = rect_clip(area, canvas->width, canvas->height);
    for (int y = area.y; y < area.y + area.height; y++) {
        uint8_t *sample =
            canvas->samples + ((size_t)y * (size_t)canvas->width + (size_t)area.x) * CHANNELS;
        for (int x = 0; x < area.width; x++)
            for (int channel = 0; channel < CHANNELS; channel++, sample++)
                *sample = mix(*sample, channel_of(rgb, channel), opacity);
    }
}

void canvas_fill(struct canvas *canvas, struct rect area, uint32_t rgb)
{
    canvas_tint(canvas, area, rgb, OPAQUE);
}

void canvas_paste(struct canvas *canvas, struct point at, const struct picture *picture,
                  const struct palette *palette, struct point zoom)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            canvas_fill(canvas, (struct rect){at.x + x * zoom.x, at.y + y * zoom.y, zoom.x, zoom.y},
                        color_rgb(palette, picture_row(picture, y)[x]));
}

bool canvas_to_png(const struct canvas *canvas, struct buffer *png, struct diag *diag)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)canvas->width,
        .height = (png_uint_32)canvas->height,
        .format = PNG_FORMAT_RGB,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = memory_new(size, 1);
    bool ok = png_image_write_to_memory(&image, bytes, &size, 0, canvas->samples, 0, NULL);
    if (ok)
        buffer_add(png, bytes, size);
    free(bytes);
    return ok || diag_error(diag, NULL, "cannot make the PNG: %s", image.message);
}
