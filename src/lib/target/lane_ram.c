/* The bytes are those that the 2600's modules allot. A test links each mix at its limit. */
#include "lib/target/lane_ram.h"

#include <string.h>

#include "lib/base/numbers.h"
#include "lib/target/effect_keys.h"

enum {
    RAM_BYTES = 128,
    SCRIPT_BYTES = 6,
    SOUND_BYTES = 1,
    MUSIC_BYTES = 11,
    TEXT_BYTES = 33,
    EFFECTS_BYTES = 4 + 6,
    /* Scratch and stack together, for whichever routine needs the most. */
    FLAT_SCRATCH_BYTES = 10,
    SHADED_SCRATCH_BYTES = 17,
    MUSIC_SCRATCH_BYTES = 11,
    STILL_SLOT_BYTES = 10,
    TURNING_SLOT_BYTES = 13,
    MOST_SLOTS_WITHOUT_LINK_BYTE = 8,
};

/* A slot needs a frame number as soon as there are two frames. */
static bool has_one_frame(const json_t *bodies)
{
    const json_t *body = json_array_get(bodies, 0);
    const char *shape = json_string_value(json_object_get(body, "shape"));
    return json_array_size(bodies) == 1 &&
           ((shape && strcmp(shape, "circle") == 0) ||
            json_integer_value(json_object_get(body, "angles")) == 1);
}

int lane_ram_bodies(const json_t *scene, bool is_shaded)
{
    const json_t *bodies = json_object_get(scene, "bodies");
    const bool has_music = json_object_get(scene, "music");
    const int scratch = is_shaded   ? SHADED_SCRATCH_BYTES
                        : has_music ? MUSIC_SCRATCH_BYTES
                                    : FLAT_SCRATCH_BYTES;
    const int left = RAM_BYTES - SCRIPT_BYTES - scratch - (has_music ? MUSIC_BYTES : 0) -
                     (json_is_true(json_object_get(scene, "sound")) ? SOUND_BYTES : 0) -
                     (json_object_get(scene, "text") ? TEXT_BYTES : 0) -
                     (effects_are_used(scene) ? EFFECTS_BYTES : 0);
    if (!has_one_frame(bodies))
        return left / TURNING_SLOT_BYTES;
    return int_max(int_min(left / STILL_SLOT_BYTES, MOST_SLOTS_WITHOUT_LINK_BYTE),
                   left / (STILL_SLOT_BYTES + 1));
}
