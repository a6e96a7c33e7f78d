#include "preview/render/playback.h"

#include <stdlib.h>

#include "lib/base/memory.h"

bool playback_open(struct playback *playback, const struct production *production,
                   struct diag *diag)
{
    *playback = (struct playback){production, NEW_ARRAY(struct renderer, production->count)};
    const int named = diag->part;
    bool ok = true;
    for (int i = 0; ok && i < production->count; i++) {
        diag->part = production->has_parts ? 1 + i : named;
        ok = renderer_open(&playback->renderers[i], &production->parts[i], diag);
    }
    diag->part = named;
    return ok;
}

void playback_close(struct playback *playback)
{
    for (int i = 0; playback->renderers && i < playback->production->count; i++)
        renderer_close(&playback->renderers[i]);
    free(playback->renderers);
    *playback = (struct playback){0};
}

const struct picture *playback_frame(struct playback *playback, int frame)
{
    const struct moment moment = production_moment(playback->production, frame);
    return render_frame(&playback->renderers[moment.part], moment.frame);
}
