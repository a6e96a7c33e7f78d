#include "lib/art/png_file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/os/file.h"

enum { SIGNATURE_BYTES = 8, OPAQUE = 255 };

_Static_assert(sizeof(struct rgba) == 4, "libpng writes rows straight into the pixels");

struct png_reader {
    const uint8_t *bytes;
    size_t left;
    const char *name;
    struct diag *diag;
};

static void take_bytes(png_structp png, png_bytep into, size_t size)
{
    struct png_reader *reader = png_get_io_ptr(png);
    if (size > reader->left)
        png_error(png, "the file ends early");
    memcpy(into, reader->bytes, size);
    reader->bytes += size;
    reader->left -= size;
}

static void report_damage(png_structp png, png_const_charp message)
{
    const struct png_reader *reader = png_get_error_ptr(png);
    diag_error_in(reader->diag, reader->name, 0, 0, "damaged PNG: %s", message);
    diag_hint(reader->diag, "save it again from your editor");
    png_longjmp(png, 1);
}

/* libpng warns about colour profiles and the like, which are not used here. */
static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_rows(png_structp png, png_infop info, uint8_t *into, int height)
{
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_bytes = png_get_rowbytes(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < height; y++)
            png_read_row(png, into + (size_t)y * row_bytes, NULL);
}

static void read_palette(png_structp png, png_infop info, struct image *image)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &image->palette_size);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < image->palette_size; i++)
        image->palette[i] = (struct rgba){colors[i].red, colors[i].green, colors[i].blue,
                                          i < alpha_count ? alphas[i] : OPAQUE};
}

static void read_indexed(png_structp png, png_infop info, struct image *image)
{
    const int count = image->width * image->height;
    read_palette(png, info, image);
    image->indexes = NEW_ARRAY(uint8_t, count);
    png_set_packing(png);
    read_rows(png, info, image->indexes, image->height);
    for (int i = 0; i < count; i++) {
        if (image->indexes[i] >= image->palette_size)
            png_error(png, "a pixel's index is beyond the palette");
        image->pixels[i] = image->palette[image->indexes[i]];
    }
}

static void read_direct(png_structp png, png_infop info, struct image *image)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, OPAQUE, PNG_FILLER_AFTER);
    read_rows(png, info, (uint8_t *)image->pixels, image->height);
}

static bool read_image(png_structp png, png_infop info, struct png_reader *reader,
                       struct image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reader, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has the better message */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* unpack no text */
    png_read_info(png, info);
    image->width = (int)png_get_image_width(png, info);
    image->height = (int)png_get_image_height(png, info);
    if (image->width > MAX_PNG_SIDE || image->height > MAX_PNG_SIDE) {
        diag_error_in(reader->diag, reader->name, 0, 0,
                      "the picture is %dx%d pixels, but the limit is %d a side", image->width,
                      image->height, MAX_PNG_SIDE);
        return diag_hint(reader->diag, "crop it, or save it without magnification");
    }
    image->pixels = NEW_ARRAY(struct rgba, image->width * image->height);
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        read_indexed(png, info, image);
    else
        read_direct(png, info, image);
    return true;
}

bool image_decode(const void *bytes, size_t size, const char *name, struct image *image,
                  struct diag *diag)
{
    *image = (struct image){0};
    if (size < SIGNATURE_BYTES || png_sig_cmp(bytes, 0, SIGNATURE_BYTES) != 0) {
        diag_error_in(diag, name, 0, 0, "not a PNG file");
        return diag_hint(diag, "export the picture as a PNG");
    }
    struct png_reader reader = {bytes, size, name, diag};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, report_damage, ignore_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    const bool ok = info ? read_image(png, info, &reader, image)
                         : diag_error_in(diag, name, 0, 0, "libpng could not start");
    png_destroy_read_struct(&png, &info, NULL);
    if (!ok)
        image_free(image);
    return ok;
}

bool image_read(const char *path, struct image *image, struct diag *diag)
{
    struct buffer file = {0};
    *image = (struct image){0};
    const bool ok = file_read(path, MAX_PNG_BYTES, &file, diag) &&
                    image_decode(file.data, file.size, path, image, diag);
    buffer_free(&file);
    return ok;
}

void image_free(struct image *image)
{
    free(image->pixels);
    free(image->indexes);
    *image = (struct image){0};
}
