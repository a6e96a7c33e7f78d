/* What the TIA's sound registers hold. */
#ifndef LIB_VCS_TIA_SOUND_H
#define LIB_VCS_TIA_SOUND_H

#include <stdint.h>

enum { TIA_CHANNELS = 2, TIA_PITCHES = 32 };

struct tia_channel {
    uint8_t waveform, pitch, volume; /* AUDC, AUDF and AUDV */
};

struct tia_sound {
    struct tia_channel channels[TIA_CHANNELS];
};

#endif
