/*
 * Each image holds only the rectangle that changed, and is transparent where nothing did. Runs of
 * images are encoded on all cores, each as a GIF of its own, and then joined.
 */
#include "preview/media/gif.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/pool.h"

enum {
    USUAL_WIDTH = 480,
    LEAST_DELAY = 2, /* hundredths of a second; viewers slow down anything shorter */
    HUNDREDTHS_IN_1000_SECONDS = 100000,
    IMAGES_PER_TASK = 100,
    MAP_SIZE = 256,
    CLEAR = MAP_SIZE - 1, /* no console has this code */
    TRAILER = ';',
    MAX_GIF_BYTES = 256 << 20,
};

struct gif_encoder {
    struct playback *playback;
    int from, frames, rate;
    bool drops_frames;
    int image_count;
    struct point size; /* of the GIF; a whole multiple of the screen's width */
    struct buffer *gif;
    struct diag *diag;
    bool failed;
};

/* In hundredths of a second. */
static int time_of(const struct gif_encoder *encoder, int image)
{
    return encoder->drops_frames
               ? image * LEAST_DELAY
               : (int)round_div((int64_t)image * HUNDREDTHS_IN_1000_SECONDS, encoder->rate);
}

static int frame_of(const struct gif_encoder *encoder, int image)
{
    int64_t nearest = round_div((int64_t)image * encoder->frames, encoder->image_count);
    return encoder->from + int_min((int)nearest, encoder->frames - 1);
}

static int append(GifFileType *file, const GifByteType *bytes, int size)
{
    buffer_add(file->UserData, bytes, (size_t)size);
    return size;
}

/* A colour's index is its hardware code. */
static bool put_header(GifFileType *file, const struct gif_encoder *encoder)
{
    static const uint8_t forever[] = {1, 0, 0};
    static const char looping[] = "NETSCAPE2.0";
    const struct palette *palette = encoder->playback->renderers->show->scene.tv->palette;
    GifColorType colors[MAP_SIZE] = {{0}};
    for (int i = 0; i < palette->count; i++) {
        uint32_t rgb = palette->rgb[i];
        colors[i * palette->code_step] =
            (GifColorType){rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff};
    }
    ColorMapObject map = {.ColorCount = MAP_SIZE, .BitsPerPixel = 8, .Colors = colors};

    EGifSetGifVersion(file, true);
    return EGifPutScreenDesc(file, encoder->size.x, encoder->size.y, 8, 0, &map) &&
           EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, sizeof looping - 1, looping) &&
           EGifPutExtensionBlock(file, sizeof forever, forever) && EGifPutExtensionTrailer(file);
}

static bool put_delay(GifFileType *file, int delay)
{
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = delay, .TransparentColor = CLEAR};
    GifByteType bytes[4];
    int size = (int)EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, size, bytes);
}

static int line_of_row(int row, const struct picture *screen, struct point size)
{
    return row * size.y / screen->height;
}

static bool put_changes(GifFileType *file, const struct picture *before, const struct picture *now,
                        struct point size)
{
    const int zoom = size.x / now->width;
    struct rect area = picture_changes(before, now);
    if (area.height == 0)
        area.width = area.height = 1;
    int width = area.width * zoom;
    const int top = line_of_row(area.y, now, size);
    GifPixelType *line = NEW_ARRAY(GifPixelType, width);
    bool ok = EGifPutImageDesc(file, area.x * zoom, top, width,
                               line_of_row(area.y + area.height, now, size) - top, false, NULL);
    for (int y = area.y; ok && y < area.y + area.height; y++) {
        const uint8_t *was = picture_row(before, y) + area.x, *is = picture_row(now, y) + area.x;
        memset(line, CLEAR, (size_t)width);
        for (int x = 0; x < area.width; x++)
            if (is[x] != was[x])
                memset(line + x * zoom, is[x], (size_t)zoom);
        for (int at = line_of_row(y, now, size); ok && at < line_of_row(y + 1, now, size); at++)
            ok = EGifPutLine(file, line, width);
    }
    free(line);
    return ok;
}

static bool put_images(GifFileType *file, const struct gif_encoder *encoder, int first, int end)
{
    const struct renderer *renderer = encoder->playback->renderers;
    struct picture before = picture_new(renderer->screen.width, renderer->screen.height);
    if (first == 0)
        picture_fill(&before, (struct rect){0, 0, before.width, before.height}, CLEAR);
    else
        picture_copy(&before, playback_frame(encoder->playback, frame_of(encoder, first - 1)));

    bool ok = true;
    for (int image = first; ok && image < end; image++) {
        const struct picture *now = playback_frame(encoder->playback, frame_of(encoder, image));
        ok = put_delay(file, time_of(encoder, image + 1) - time_of(encoder, image)) &&
             put_changes(file, &before, now, encoder->size);
        picture_copy(&before, now);
    }
    picture_free(&before);
    return ok;
}

/* The result has a header only in the first task, and no trailer. It is empty after a failure. */
static void encode_task(void *context, int task, struct buffer *result)
{
    const struct gif_encoder *encoder = context;
    int first = task * IMAGES_PER_TASK;
    struct buffer whole = {0};
    GifFileType *file = EGifOpen(&whole, append, NULL);
    bool ok = file && put_header(file, encoder);
    size_t start = task == 0 ? 0 : whole.size;
    if (ok &&
        put_images(file, encoder, first, int_min(first + IMAGES_PER_TASK, encoder->image_count)))
        buffer_add(result, whole.data + start, whole.size - start);
    if (file)
        EGifCloseFile(file, NULL);
    buffer_free(&whole);
}

static bool join_task(void *context, int task, const void *result, size_t size)
{
    struct gif_encoder *encoder = context;
    int done = task * IMAGES_PER_TASK;
    encoder->failed = size == 0 || encoder->gif->size + size > MAX_GIF_BYTES;
    diag_progress(encoder->diag, "drawing",
                  encoder->failed ? encoder->image_count : done + IMAGES_PER_TASK,
                  encoder->image_count);
    if (size == 0)
        return diag_error(encoder->diag, NULL, "out of memory while making the GIF");
    if (encoder->failed) {
        diag_error(encoder->diag, NULL, "the GIF passes the limit of %d MB after %d of %d frames",
                   MAX_GIF_BYTES >> 20, frame_of(encoder, done) - encoder->from, encoder->frames);
        return diag_hint(encoder->diag, "draw fewer with --frames, or smaller with --scale");
    }
    buffer_add(encoder->gif, result, size);
    return true;
}

bool gif_encode(struct playback *playback, struct clip clip, int jobs, struct buffer *gif,
                struct diag *diag)
{
    const struct renderer *renderer = playback->renderers;
    struct gif_encoder encoder = {
        .playback = playback,
        .from = clip.from,
        .frames = clip_length(playback->production->length, playback->production->loop, clip),
        .rate = renderer->show->scene.field.frames_per_1000_seconds,
        .size = clip_screen_size(renderer, clip, USUAL_WIDTH),
        .gif = gif,
        .diag = diag,
    };
    int64_t most_images = round_div((int64_t)encoder.frames * HUNDREDTHS_IN_1000_SECONDS,
                                    (int64_t)encoder.rate * LEAST_DELAY);
    encoder.drops_frames = encoder.rate * LEAST_DELAY > HUNDREDTHS_IN_1000_SECONDS;
    encoder.image_count = encoder.drops_frames ? int_max(1, (int)most_images) : encoder.frames;

    struct pool_work work = {
        .count = (int)ceil_div(encoder.image_count, IMAGES_PER_TASK),
        .jobs = jobs,
        .context = &encoder,
        .run = encode_task,
        .collect = join_task,
    };
    if (!pool_run(&work, diag) || encoder.failed)
        return false;
    buffer_add_byte(gif, TRAILER);
    return true;
}
