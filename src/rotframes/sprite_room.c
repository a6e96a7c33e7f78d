/* The sizes are those that romlink --map shows; tests/stages/test_auto_angles.py holds them to it.
 */
#include "rotframes/sprite_room.h"

#include <string.h>

#include "lib/base/numbers.h"
#include "lib/effects/effects.h"

/* What a bank has beside each kernel and its pegs. */
static const int bank_bytes[KERNEL_COUNT] = {[KERNEL_SMALL] = 3150, [KERNEL_FULL] = 1620};

/* A cartridge of one bank holds the motion there too. A larger one can move the update away. */
enum { ONE_BANK_BYTES = 4096, MOTION_BYTES = 800, UPDATE_BYTES = 400 };

enum { LIT_SHADE_BYTES = 16, LISTED_SHADE_BYTES = 80, MOST_SHADE_BYTES = 256 };

/* A fade needs each table at every brightness. Each effect has some code as well. */
enum { ROW_LEVELS = 9, SHADE_LEVELS = 5, FLASH_LEVELS = 5, FADE_CODE = 200, EFFECT_CODE = 70 };

bool sprite_room_is_limited(const struct scene *scene)
{
    return bank_bytes[scene->kernel->id] > 0;
}

static bool fades(const struct scene *scene)
{
    const char *transition = json_string_value(json_object_get(scene->json, "transition"));
    const json_t *effect;
    size_t i;
    json_array_foreach (json_object_get(scene->json, "effects"), i, effect)
        if (json_object_get(effect, "fade"))
            return true;
    return transition && strcmp(transition, "cut") != 0;
}

static bool has_same_colors(const struct body *a, const struct body *b)
{
    return a->shading.is_lit == b->shading.is_lit && a->colors.count == b->colors.count &&
           memcmp(a->colors.codes, b->colors.codes, (size_t)a->colors.count) == 0;
}

static int shade_bytes(const struct scene *scene)
{
    int bytes = 0;
    bool is_shaded = fades(scene);
    for (const struct body *body = scene->bodies; body < scene->bodies + scene->body_count;
         body++) {
        is_shaded = is_shaded || !shading_is_flat(&body->shading);
        if (body->shading.colors.count > 0)
            bytes += LISTED_SHADE_BYTES;
        else if (body == scene->bodies || !has_same_colors(body - 1, body))
            bytes += LIT_SHADE_BYTES * body->colors.count;
    }
    if (!is_shaded || !layer_has_rows(scene, LAYER_BACKGROUND))
        return 0;
    return int_min(bytes, MOST_SHADE_BYTES) * (fades(scene) ? SHADE_LEVELS : 1);
}

static int effects_bytes(const struct scene *scene)
{
    const int table = scene->pegs.rows + 1, list = table * (fades(scene) ? ROW_LEVELS : 1);
    int bytes = list * (1 + layer_has_rows(scene, LAYER_BACKGROUND)) + FADE_CODE;
    const json_t *effect;
    size_t i;
    json_array_foreach (json_object_get(scene->json, "effects"), i, effect)
        if (!json_object_get(effect, "fade"))
            bytes += EFFECT_CODE + list * (int)json_object_size(json_object_get(effect, "colors"));
    return bytes + (effects_flash_hits(scene) ? FLASH_LEVELS * table : 0);
}

int sprite_room(const struct scene *scene)
{
    const bool has_effects = effects_are_used(scene->json);
    const int room = bank_bytes[scene->kernel->id] - shade_bytes(scene) -
                     (has_effects ? effects_bytes(scene) : 0);
    if (scene->max_bytes)
        return room - MOTION_BYTES - (ONE_BANK_BYTES - scene->max_bytes);
    if (scene->rom_bytes == ONE_BANK_BYTES)
        return room - MOTION_BYTES;
    const bool is_part = json_object_get(scene->json, "transition");
    return has_effects && !is_part ? room + UPDATE_BYTES : room;
}
