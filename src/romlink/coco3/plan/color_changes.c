#include "romlink/coco3/plan/color_changes.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/effects/palette_effects.h"

enum { MOST_PAIRS = 100 };

/* Returns the number of the pair that starts with this set, or MOST_PAIRS if there is no room. */
static int keep_set(struct color_changes *changes, const struct scene *scene, const uint8_t *set)
{
    int pair = 0;
    while (pair < changes->pair_count &&
           memcmp(changes->pairs.data + pair * COLOR_PAIR_BYTES, set, COLOR_SET_BYTES) != 0)
        pair++;
    if (pair == changes->pair_count && pair < MOST_PAIRS) {
        monitor_colors_write(scene, set, &changes->pairs);
        changes->pair_count++;
    }
    return pair;
}

static int keep_state(struct color_changes *changes, const struct effects *effects,
                      const struct color_state *state, const uint8_t *own)
{
    uint8_t map[GIME_CODES], set[COLOR_SET_BYTES];
    palette_effects_map(effects, state, map);
    for (int i = 0; i < PALETTE_COLORS; i++)
        set[i] = map[own[i]];
    set[PALETTE_COLORS] = (uint8_t)color_at_brightness(effects->scene->tv->palette,
                                                       own[PALETTE_COLORS], state->flat_brightness);
    return keep_set(changes, effects->scene, set);
}

bool color_changes_find(struct color_changes *changes, const struct show *show,
                        const struct play_span *play_span, const struct scenery *scenery,
                        struct diag *diag)
{
    const struct scene *scene = &show->scene;
    uint8_t own[COLOR_SET_BYTES];
    monitor_own_colors(scene, scenery, own);
    *changes = (struct color_changes){.by_frame = NEW_ARRAY(uint8_t, play_span->frames)};
    if (!scene->has_effects) {
        keep_set(changes, scene, own);
        return true;
    }
    struct effects effects = effects_of(scene, show->script.length, show->script.loop);
    int pair = 0;
    for (int frame = 0; frame < play_span->frames && pair < MOST_PAIRS; frame++) {
        pair = keep_state(changes, &effects, effects_at(&effects, frame), own);
        changes->by_frame[frame] = (uint8_t)pair;
    }
    effects_free(&effects);
    if (pair < MOST_PAIRS)
        return true;
    diag_error(diag, AT_SCENE("effects"), "they make more than %d different palettes", MOST_PAIRS);
    return diag_hint(diag, "cycle fewer colours, or not during a fade");
}

void color_changes_free(struct color_changes *changes)
{
    buffer_free(&changes->pairs);
    free(changes->by_frame);
}
