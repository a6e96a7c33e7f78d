#include "preview/canvas.h"

#include <png.h>
#include <stdlib.h>

#include "common/color.h"
#include "common/memory.h"

enum { CHANNELS = 3 };

struct canvas canvas_new(int width, int height)
{
    struct canvas canvas = {width, height, NEW_ARRAY(uint32_t, (size_t)width * (size_t)height)};
    canvas_fill(&canvas, (struct rect){0, 0, width, height}, INK_PAPER);
    return canvas;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->rgb);
    *canvas = (struct canvas){0};
}

uint32_t rgb_mix(uint32_t under, uint32_t over, int opacity)
{
    uint32_t mixed = 0, weight = (uint32_t)opacity;
    for (int shift = 0; shift < 8 * CHANNELS; shift += 8)
        mixed |=
            ((under >> shift & 0xff) * (OPAQUE - weight) + (over >> shift & 0xff) * weight) / OPAQUE
            << shift;
    return mixed;
}

void canvas_tint(struct canvas *canvas, struct rect area, uint32_t rgb, int opacity)
{
    area = rect_clip(area, canvas->width, canvas->height);
    for (int y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = canvas->rgb + (size_t)y * (size_t)canvas->width;
        for (int x = area.x; x < area.x + area.width; x++)
            row[x] = opacity == OPAQUE ? rgb : rgb_mix(row[x], rgb, opacity);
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
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    uint8_t *samples = memory_new(count, CHANNELS);
    for (size_t i = 0; i < count * CHANNELS; i++)
        samples[i] = (uint8_t)(canvas->rgb[i / CHANNELS] >> 8 * (CHANNELS - 1 - i % CHANNELS));

    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)canvas->width,
        .height = (png_uint_32)canvas->height,
        .format = PNG_FORMAT_RGB,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = memory_new(size, 1);
    bool ok = png_image_write_to_memory(&image, bytes, &size, 0, samples, 0, NULL);
    if (ok)
        buffer_add(png, bytes, size);
    free(bytes);
    free(samples);
    return ok || diag_error(diag, NULL, "cannot make the PNG: %s", image.message);
}
