#include "verify/sound_check.h"

#include "lib/vcs/rom_mark.h"

bool sound_check_applies(const struct recording *recording)
{
    return recording->emulator->records_sound && rom_is_marked(recording->rom);
}

/* A silent channel may have any waveform and pitch. */
static bool sounds_alike(struct tia_channel a, struct tia_channel b)
{
    return a.volume == b.volume && (!a.volume || (a.waveform == b.waveform && a.pitch == b.pitch));
}

bool sound_check_frame(const struct recording *recording, struct sound_model *model, int frame,
                       const char *rom_name, struct diag *diag)
{
    const struct tia_sound sound = sound_model_at(model, frame);
    for (int i = 0; i < TIA_CHANNELS; i++) {
        const struct tia_channel actual = recording->sound.channels[i], wanted = sound.channels[i];
        if (!sounds_alike(actual, wanted))
            return diag_error_in(diag, rom_name, 0, 0,
                                 "frame %d sounds wrong in %s: channel %d has AUDC %d, AUDF %d, "
                                 "AUDV %d where the document has %d, %d, %d",
                                 frame, recording->emulator->name, i, actual.waveform, actual.pitch,
                                 actual.volume, wanted.waveform, wanted.pitch, wanted.volume);
    }
    return true;
}
