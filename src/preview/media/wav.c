#include "preview/media/wav.h"

#include "preview/sound/synthesizer.h"

enum { MAX_SOUND_MINUTES = 30 };
enum { FORMAT_BYTES = 16, HEADER_BYTES_AFTER_SIZE = 36, PLAIN_PCM = 1, MONO = 1 };

static synthesizer *const synthesizers[TARGET_COUNT] = {
    [TARGET_VCS] = vcs_synthesize,
    [TARGET_COCO3] = coco3_synthesize,
};

static void add_number(struct buffer *wav, size_t number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        buffer_add_byte(wav, (int)(number >> 8 * i & 0xFF));
}

static void add_header(struct buffer *wav, size_t data_bytes)
{
    buffer_add_text(wav, "RIFF");
    add_number(wav, HEADER_BYTES_AFTER_SIZE + data_bytes, 4);
    buffer_add_text(wav, "WAVEfmt ");
    add_number(wav, FORMAT_BYTES, 4);
    add_number(wav, PLAIN_PCM, 2);
    add_number(wav, MONO, 2);
    add_number(wav, SAMPLE_RATE, 4);
    add_number(wav, SAMPLE_RATE * SAMPLE_BYTES, 4);
    add_number(wav, SAMPLE_BYTES, 2);
    add_number(wav, 8 * SAMPLE_BYTES, 2);
    buffer_add_text(wav, "data");
    add_number(wav, data_bytes, 4);
}

bool wav_encode(const struct production *production, struct clip clip, struct buffer *wav,
                struct diag *diag)
{
    const struct scene *scene = &production->parts->scene;
    const int frames = clip_length(production->length, production->loop, clip);
    const int most = MAX_SOUND_MINUTES * 60 * scene->tv->frames_per_1000_seconds / 1000;
    if (frames > most) {
        diag_error(diag, NULL, "%d frames are more than the limit for sound or video, %d minutes",
                   frames, MAX_SOUND_MINUTES);
        return diag_hint(diag, "take %d or fewer at a time, with --from and --frames", most);
    }
    struct buffer samples = {0};
    const bool ok = synthesizers[scene->target->id](production, clip.from, frames, &samples, diag);
    add_header(wav, samples.size);
    buffer_add(wav, buffer_text(&samples), samples.size);
    buffer_free(&samples);
    return ok;
}
