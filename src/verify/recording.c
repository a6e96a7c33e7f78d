#include "verify/recording.h"

enum { CARD_FRAMES = 2 };

static bool blame_emulator(struct diag *diag)
{
    if (!*diag->hint)
        diag_hint(diag, "the emulator failed, not the cartridge; verify is tested with Stella 6.7 "
                        "and 7.0 and MAME 0.251 to 0.289, and --emulator picks one");
    return false;
}

bool recording_open(struct recording *recording, struct diag *diag)
{
    recording->frame = -1;
    recording->lines = recording->clock = 0;
    recording->picture = picture_new(recording->window.width, recording->window.height);
    return sandbox_open(&recording->sandbox, recording->emulator->name, diag) &&
           recording->emulator->start(recording, diag);
}

enum capture recording_next(struct recording *recording, struct diag *diag)
{
    recording->frame++;
    enum capture capture = recording->emulator->next(recording, diag);
    if (capture == CAPTURE_FAILED)
        blame_emulator(diag);
    return capture;
}

void recording_close(struct recording *recording)
{
    sandbox_close(&recording->sandbox);
    picture_free(&recording->picture);
}

static bool shows_card(struct recording *recording, const struct picture *expected,
                       struct diag *diag)
{
    for (int frame = 0; frame < CARD_FRAMES; frame++) {
        enum capture capture = recording_next(recording, diag);
        if (capture == CAPTURE_FAILED)
            return false;
        if (capture == CAPTURE_STUCK || picture_changes(&recording->picture, expected).height ||
            (recording->lines && recording->lines != recording->scene->tv->scanlines)) {
            diag_error_in(diag, recording->sandbox.program, 0, 0,
                          "it gets verify's own test card wrong, so it cannot judge a cartridge");
            return blame_emulator(diag);
        }
    }
    return true;
}

bool recording_can_be_trusted(const struct recording *like, const struct console *console,
                              struct diag *diag)
{
    struct buffer rom = {0};
    struct picture expected = picture_new(like->window.width, like->window.height);
    struct recording card = {like->emulator, like->scene,     &rom,
                             like->window,   .seed = NO_SEED, .frames = CARD_FRAMES};
    bool ok = console->test_card(&card, &rom, &expected, diag) && recording_open(&card, diag) &&
              shows_card(&card, &expected, diag);
    recording_close(&card);
    picture_free(&expected);
    buffer_free(&rom);
    return ok;
}
