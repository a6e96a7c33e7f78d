/* The sizes are those of romlink --map, and tests/stages/test_auto_angles.py holds them to it. */
#include "rotframes/sprite_room.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/effects/effects.h"

enum { ONE_BANK_BYTES = 4096, VECTOR_BYTES = 12, MOTION_BYTES = 800 };
enum { CAUTION = 300 }; /* the most by which this and sprite_bytes err together */

enum { HIT_CODE = 50, FLASH_CODE = 100, CYCLE_CODE = 30, PULSE_CODE = 50, STRIP_CODE = 40 };
enum { FLASH_TABLES = 5, SHORTEST_CYCLE = 16, STEP_FRAMES = 240, STEP_BEATS = 12 };
enum { USUAL_SECONDS = 30 };

/* How a layer shows one list of colours. */
struct list_showing {
    unsigned levels; /* a bit for each brightness */
    int shifts;
};

static bool has_one_bank(const struct scene *scene)
{
    return scene->max_bytes || scene->rom_bytes == ONE_BANK_BYTES;
}

/* Only a part is sure to have a "transition". */
static bool moves_update_away(const struct scene *scene)
{
    return scene->kernel->bytes.update && !has_one_bank(scene) &&
           !json_object_get(scene->json, "transition");
}

/* The host of an export may show any brightness. */
static void note_showing(const struct effects *effects, const struct color_state *state,
                         enum layer layer, struct list_showing *showing)
{
    const struct layer_state *now = &state->layers[layer];
    const int level = layer_brightness(effects, state, layer);
    for (int i = effects->scene->max_bytes ? 0 : level; i <= level; i++)
        showing->levels |= 1u << row_brightness(effects->scene, i);
    showing->shifts =
        int_max(showing->shifts, now->shift + (now->every ? SHORTEST_CYCLE / now->every : 0));
}

/* The entries of a table of rows' colours, before any for a cycle. */
static int row_entries(const struct effects *effects)
{
    const struct scene *scene = effects->scene;
    int entries = 1;
    if (effects_flash_hits(scene) || layer_has_rows(scene, LAYER_BACKGROUND))
        return scene->pegs.rows + 1;
    for (int i = 0; i < effects->list_count; i++)
        entries = int_min(entries * effects->lists[i].count, scene->pegs.rows);
    return entries;
}

/* Each list has a table, and a pointer to it, for each brightness at which it is shown. */
static int layer_bytes(const struct effects *effects, enum layer layer)
{
    struct list_showing *lists = NEW_ARRAY(struct list_showing, effects->list_count);
    for (const struct color_state *state = effects->states;
         state < effects->states + effects->state_count; state++)
        note_showing(effects, state, layer, &lists[state->layers[layer].list]);
    const int entries = layer_has_rows(effects->scene, layer) ? row_entries(effects) : 0;
    int bytes = 0;
    for (int i = 0; i < effects->list_count; i++)
        for (unsigned levels = lists[i].levels; levels; levels &= levels - 1)
            bytes += entries + lists[i].shifts + 1;
    free(lists);
    return bytes;
}

static bool starts_step(const struct color_state *now)
{
    const struct color_state *before = now - 1;
    return now->brightness != before->brightness ||
           now->flat_brightness != before->flat_brightness ||
           now->layers[LAYER_PEGS].list != before->layers[LAYER_PEGS].list ||
           now->layers[LAYER_BACKGROUND].list != before->layers[LAYER_BACKGROUND].list;
}

/* The steps' columns and the code that reads them. The full kernel keeps most in another bank. */
static int step_bytes(const struct effects *effects)
{
    enum { FEW_COLUMNS = 3, MORE_COLUMNS = 5, CYCLE_COLUMNS = 2, PULSE_COLUMNS = 5 };
    int steps = 2 + effects->state_count / STEP_FRAMES, beats = 0, cycles = 0;
    for (int frame = 1; frame < effects->state_count; frame++) {
        const struct color_state *state = &effects->states[frame];
        steps += starts_step(state);
        beats += state->beat_age == 0;
        cycles = int_max(cycles, (state->layers[LAYER_PEGS].shift > 0) +
                                     (state->layers[LAYER_BACKGROUND].shift > 0));
    }
    steps += beats / STEP_BEATS;
    if (effects->scene->kernel->fills_its_bank && !has_one_bank(effects->scene))
        return steps * FEW_COLUMNS;
    return steps * MORE_COLUMNS + cycles * (CYCLE_CODE + steps * CYCLE_COLUMNS) +
           (beats ? PULSE_CODE + steps * PULSE_COLUMNS : 0);
}

static int likely_length(const struct scene *scene)
{
    const int seconds = int_max((int)scene->show_seconds, USUAL_SECONDS);
    return scene->show_frames ? scene->show_frames
                              : seconds * (scene->field.frames_per_1000_seconds / 1000 + 1);
}

static void take_effects(const struct scene *scene, struct sprite_room *room)
{
    struct effects effects = effects_of(scene, likely_length(scene), scene->loop);
    room->bytes -= scene->kernel->bytes.effects + step_bytes(&effects) +
                   layer_bytes(&effects, LAYER_BACKGROUND) + layer_bytes(&effects, LAYER_PEGS);
    if (effects_flash_hits(scene))
        room->bytes -= FLASH_CODE + FLASH_TABLES * row_entries(&effects);
    room->dims = scene->max_bytes;
    for (int frame = 0; frame < effects.state_count; frame++)
        room->dims |= effects.states[frame].flat_brightness < FULL_BRIGHTNESS;
    effects_free(&effects);
}

bool sprite_room_is_limited(const struct scene *scene)
{
    return scene->kernel->bytes.drawing > 0;
}

struct sprite_room sprite_room_of(const struct scene *scene)
{
    const struct kernel_bytes *kernel = &scene->kernel->bytes;
    struct sprite_room room = {.is_shared = has_one_bank(scene),
                               .has_update = !moves_update_away(scene)};
    room.bytes = (scene->max_bytes ? scene->max_bytes : ONE_BANK_BYTES - VECTOR_BYTES) -
                 (has_one_bank(scene) ? MOTION_BYTES : kernel->gaps) - kernel->drawing -
                 room.has_update * kernel->update - scene->has_shading * kernel->shading -
                 (scene->has_sound || effects_flash_hits(scene)) * HIT_CODE -
                 scene->has_text * STRIP_CODE;
    if (scene->has_effects)
        take_effects(scene, &room);
    const bool may_be_saved = scene->kernel->has_saved_scenes && !scene->has_effects;
    room.best_bytes = room.bytes + (may_be_saved && room.is_shared ? MOTION_BYTES + CAUTION : 0);
    return room;
}

void sprite_room_take_motion(struct sprite_room *room, int bytes)
{
    if (room->is_shared)
        room->bytes -= int_max(bytes + CAUTION - MOTION_BYTES, 0);
}
