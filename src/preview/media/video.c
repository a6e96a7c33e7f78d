/* ffmpeg reads the sound from a file, and each frame from a pipe at the console's own size. */
#include "preview/media/video.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/sandbox.h"
#include "preview/media/wav.h"
#include "preview/render/display.h"

#define SOUND_FILE "sound.wav"
#define VIDEO_FILE "video"

enum { LEAST_WIDTH = 640, RGB_BYTES = 3, MAX_VIDEO_BYTES = 1 << 30 };

/* The quick settings: flat colours that mostly stand still gain little from the slow ones. */
static const char *const codec_arguments[] = {
    [VIDEO_MP4] = "-c:v libx264 -preset superfast -tune animation -crf 16 -c:a aac -b:a 160k "
                  "-movflags +faststart -f mp4",
    [VIDEO_WEBM] = "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -tune-content screen "
                   "-crf 20 -b:v 0 -c:a libopus -b:a 128k -f webm",
};

bool video_check_encoder(struct diag *diag)
{
    char *program = sandbox_find("ffmpeg");
    const bool is_installed = program != NULL;
    free(program);
    if (is_installed || sandbox_blame_variable("ffmpeg", diag))
        return is_installed;
    diag_error_in(diag, "", 0, 0, "a video needs ffmpeg, which is not installed");
    return diag_hint(diag, "on Debian: sudo apt-get install ffmpeg; a .gif or a .wav needs none");
}

/* Browsers want one colour to each two pixels, so an even width keeps the edges clean. */
static struct point choose_zoom(const struct renderer *renderer, struct clip clip)
{
    if (!clip.scale)
        clip.scale = 2 * (int)ceil_div(LEAST_WIDTH, 2 * renderer->screen.width);
    return clip_zoom(renderer, clip, LEAST_WIDTH);
}

/*
 * Colours are converted before the picture is enlarged, which is quicker. Each console pixel is a
 * block of whole pixels, and the sample aspect ratio makes up the rest of its shape.
 */
static char *format_arguments(const struct renderer *renderer, struct point zoom,
                              enum video_format format, int jobs)
{
    const struct tv *tv = renderer->show->scene.tv;
    const struct picture *screen = &renderer->screen;
    return memory_format(
        "-v error -f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %d/1000 -i pipe:0 "
        "-i " SOUND_FILE " -vf scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_inp,"
        "format=yuv444p,scale=%d:%d:flags=neighbor,format=yuv420p,setsar=%d/%d:max=1000 "
        "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
        "-threads %d %s " VIDEO_FILE,
        screen->width, screen->height, tv->frames_per_1000_seconds, screen->width * zoom.x,
        screen->height * zoom.y, 1000 * zoom.y, renderer->display->pixel_height(tv) * zoom.x, jobs,
        codec_arguments[format]);
}

static void paint_rgb(const struct picture *picture, const struct palette *palette, uint8_t *bytes)
{
    for (int i = 0; i < picture->width * picture->height; i++) {
        const uint32_t rgb = palette->rgb[picture->codes[i] / palette->code_step];
        *bytes++ = rgb >> 16 & 0xFF;
        *bytes++ = rgb >> 8 & 0xFF;
        *bytes++ = rgb & 0xFF;
    }
}

static bool feed_frames(struct sandbox *ffmpeg, struct playback *playback, struct clip clip,
                        struct diag *diag)
{
    const struct renderer *renderer = playback->renderers;
    const int frames = clip_length(playback->production->length, playback->production->loop, clip);
    const int size = renderer->screen.width * renderer->screen.height * RGB_BYTES;
    uint8_t *bytes = NEW_ARRAY(uint8_t, size);
    bool ok = true;
    for (int i = 0; ok && i < frames; i++) {
        diag_progress(diag, "encoding", i, frames);
        paint_rgb(playback_frame(playback, clip.from + i), renderer->show->scene.tv->palette,
                  bytes);
        ok = sandbox_feed(ffmpeg, bytes, (size_t)size, diag);
    }
    diag_progress(diag, "encoding", frames, frames);
    free(bytes);
    return ok;
}

bool video_encode(struct playback *playback, struct clip clip, enum video_format format, int jobs,
                  struct buffer *video, struct diag *diag)
{
    const struct renderer *renderer = playback->renderers;
    struct sandbox ffmpeg = {0};
    struct buffer wav = {0};
    bool ok = wav_encode(playback->production, clip, &wav, diag) &&
              sandbox_open(&ffmpeg, "ffmpeg", diag) &&
              sandbox_write(&ffmpeg, SOUND_FILE, wav.data, wav.size, diag);
    buffer_free(&wav);
    char *arguments = format_arguments(renderer, choose_zoom(renderer, clip), format, jobs);
    ok = ok && sandbox_launch_fed(&ffmpeg, arguments, diag) &&
         feed_frames(&ffmpeg, playback, clip, diag) &&
         sandbox_collect(&ffmpeg, VIDEO_FILE, MAX_VIDEO_BYTES, video, diag);
    free(arguments);
    sandbox_close(&ffmpeg);
    return ok;
}
