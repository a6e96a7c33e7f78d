/* What a WAV file needs from each console's folder. */
#ifndef PREVIEW_SOUND_SYNTHESIZER_H
#define PREVIEW_SOUND_SYNTHESIZER_H

#include "lib/show/production.h"
#include "preview/sound/sampler.h"

/* Appends the samples of `frames` frames. `from` counts from power-on. */
typedef bool synthesizer(const struct production *production, int from, int frames,
                         struct buffer *samples, struct diag *diag);

synthesizer vcs_synthesize, coco3_synthesize;

#endif
