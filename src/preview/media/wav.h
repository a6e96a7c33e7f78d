/* The console's sound during a part of the show, as a WAV file: mono, 16 bits, 48 kHz. */
#ifndef PREVIEW_MEDIA_WAV_H
#define PREVIEW_MEDIA_WAV_H

#include "preview/render/clip.h"

/* Appends the file to `wav`. */
bool wav_encode(const struct production *production, struct clip clip, struct buffer *wav,
                struct diag *diag);

#endif
