#include "lib/effects/effects.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/sync/beats.h"

enum { TRANSITION_FADE_FRAMES = 25 };

static const char *const layer_names[LAYER_COUNT] = {"background", "pegs"};

/* The frames from `first` to before `end`. */
struct frame_span {
    int first, end;
};

static bool says(const json_t *object, const char *key, const char *word)
{
    return value_is_word(json_object_get(object, key), word);
}

static int number_or(const json_t *object, const char *key, int fallback)
{
    const json_t *value = json_object_get(object, key);
    return value ? (int)json_integer_value(value) : fallback;
}

static const json_t *listed(const struct scene *scene)
{
    return json_object_get(scene->json, "effects");
}

static struct frame_span span_of(const json_t *effect, int length)
{
    const int frames = number_or(effect, "frames", length);
    const int first = number_or(effect, "frame", says(effect, "fade", "out") ? length - frames : 0);
    return (struct frame_span){first, first + frames};
}

static bool is_during(struct frame_span span, int frame)
{
    return frame >= span.first && frame < span.end;
}

static bool has_flash(const struct scene *scene, const char *cause)
{
    for (size_t i = 0; i < json_array_size(listed(scene)); i++)
        if (says(json_array_get(listed(scene), i), "flash", cause))
            return true;
    return false;
}

bool effects_flash_hits(const struct scene *scene)
{
    return has_flash(scene, "hit");
}

bool effects_allow_hit_events(const struct scene *scene)
{
    return !effects_flash_hits(scene);
}

bool layer_has_rows(const struct scene *scene, enum layer layer)
{
    return layer == LAYER_PEGS || scene->kernel->fetches_colors_ahead ||
           key_with_row_backgrounds(scene->json);
}

/* Takes the list, and returns its number. */
static int add_list(struct effects *effects, struct color_list list)
{
    for (int i = 0; i < effects->list_count; i++)
        if (effects->lists[i].count == list.count &&
            memcmp(effects->lists[i].codes, list.codes, (size_t)list.count) == 0) {
            free(list.codes);
            return i;
        }
    effects->lists = memory_resize(effects->lists, (size_t)effects->list_count + 1, sizeof list);
    effects->lists[effects->list_count] = list;
    return effects->list_count++;
}

/* From black on the first of `frames` frames to full on the last. */
static int rising(int frame, int frames)
{
    return frame >= frames - 1 ? FULL_BRIGHTNESS
                               : (int)round_div(FULL_BRIGHTNESS * frame, frames - 1);
}

/* The latest fade to have begun rules. Before a first one that fades in, all is black. */
static void add_fades(struct effects *effects, int length)
{
    int *began = NEW_ARRAY(int, effects->state_count);
    const json_t *effect;
    size_t i;
    for (int frame = 0; frame < effects->state_count; frame++)
        began[frame] = INT32_MAX;
    json_array_foreach (listed(effects->scene), i, effect) {
        const struct frame_span span = span_of(effect, length);
        for (int frame = 0; json_object_get(effect, "fade") && frame < effects->state_count;
             frame++) {
            const bool rules = span.first <= frame
                                   ? began[frame] > frame || span.first >= began[frame]
                                   : span.first < began[frame] && began[frame] > frame;
            if (!rules)
                continue;
            const int rise =
                frame < span.first ? 0 : rising(frame - span.first, span.end - span.first);
            effects->states[frame].brightness =
                says(effect, "fade", "in") ? rise : FULL_BRIGHTNESS - rise;
            began[frame] = span.first;
        }
    }
    free(began);
}

/* Marks where the layer's colours change, and how fast they cycle. A later effect overrules. */
static void mark_layer(struct effects *effects, enum layer layer, int length)
{
    const struct scene *scene = effects->scene;
    const json_t *effect;
    size_t i;
    json_array_foreach (listed(scene), i, effect) {
        const struct frame_span span = span_of(effect, length);
        const json_t *colors =
            json_object_get(json_object_get(effect, "colors"), layer_names[layer]);
        if (colors && span.first < length)
            effects->states[span.first].layers[layer].list =
                add_list(effects, color_list_read(colors, scene->tv->palette));
        if (!says(effect, "cycle", layer_names[layer]))
            continue;
        for (int frame = span.first; frame < int_min(span.end, length); frame++) {
            struct layer_state *state = &effects->states[frame].layers[layer];
            state->every = number_or(effect, "every", 1);
            state->waited = (frame - span.first) % state->every;
        }
    }
}

/* A cycle that ends leaves the colours where they are. New ones start unmoved, unless one runs. */
static void add_layer(struct effects *effects, enum layer layer, int length)
{
    const json_t *own =
        json_object_get(json_object_get(effects->scene->json, "colors"), layer_names[layer]);
    struct layer_state last = {
        .list = add_list(effects, color_list_read(own, effects->scene->tv->palette))};
    for (int frame = 0; frame < effects->state_count; frame++)
        effects->states[frame].layers[layer].list = -1;
    mark_layer(effects, layer, length);
    for (int frame = 0; frame < effects->state_count; frame++) {
        struct layer_state *state = &effects->states[frame].layers[layer];
        const bool runs_on = last.every && state->every;
        if (state->list < 0 || runs_on)
            state->shift = last.shift + (runs_on && state->waited == 0);
        state->list = state->list < 0 ? last.list : state->list;
        state->shift %= effects->lists[state->list].count;
        last = *state;
    }
}

static bool is_flashing(const struct scene *scene, const char *cause, int frame, int length)
{
    for (size_t i = 0; i < json_array_size(listed(scene)); i++) {
        const json_t *effect = json_array_get(listed(scene), i);
        if (says(effect, "flash", cause) && is_during(span_of(effect, length), frame))
            return true;
    }
    return false;
}

static void add_flashes(struct effects *effects, int length)
{
    struct beats beats = {0};
    if (has_flash(effects->scene, "beat"))
        beats = beats_of(effects->scene, length, effects->loop);
    for (int i = 0; i < beats.count; i++) {
        const int beat = beats.frames[i];
        if (is_flashing(effects->scene, "beat", beat, length))
            for (int age = 0; age < PULSE_FRAMES && beat + age < length; age++)
                effects->states[beat + age].beat_age = age;
    }
    beats_free(&beats);
    for (int frame = 0; effects_flash_hits(effects->scene) && frame < effects->state_count; frame++)
        effects->states[frame].hits_flash =
            is_flashing(effects->scene, "hit", int_min(frame, length - 1), length);
}

int layer_code(const struct effects *effects, const struct layer_state *state, int row)
{
    const struct color_list *list = &effects->lists[state->list];
    return list->codes[floor_mod(row - state->shift, list->count)];
}

/* A layer's rows as they stand, and as many black ones. */
static int add_wipe_list(struct effects *effects, struct layer_state state)
{
    const int rows = effects->scene->pegs.rows;
    struct color_list list = {2 * rows, NEW_ARRAY(uint8_t, 2 * rows)};
    for (int row = 0; row < rows; row++)
        list.codes[row] = (uint8_t)layer_code(effects, &state, row);
    return add_list(effects, list);
}

/* The colours slide in from the top, and out at the bottom, with black behind them. */
static void add_wipe(struct effects *effects, enum layer layer, int frames, int length)
{
    const int rows = effects->scene->pegs.rows;
    const int in = add_wipe_list(effects, effects->states[frames].layers[layer]);
    const int out = add_wipe_list(effects, effects->states[length - 1 - frames].layers[layer]);
    for (int i = 0; i < frames; i++) {
        const int moved = i * rows / frames;
        effects->states[i].layers[layer] = (struct layer_state){in, rows + moved, 1, 0};
        effects->states[length - 1 - i].layers[layer] =
            (struct layer_state){out, rows - moved, 1, 0};
    }
    effects->states[length].layers[layer] = (struct layer_state){out, rows, 0, 0};
}

static void add_transition(struct effects *effects, int length)
{
    const struct scene *scene = effects->scene;
    const bool wipes = says(scene->json, "transition", "wipe");
    const int frames = int_min(wipes ? scene->pegs.rows : TRANSITION_FADE_FRAMES, length / 3);
    if (frames < 2 || !(wipes || says(scene->json, "transition", "fade")))
        return;
    for (int frame = 0; frame <= length; frame++) {
        struct color_state *state = &effects->states[frame];
        const int from_end = int_min(frame, int_max(length - 1 - frame, 0));
        state->flat_brightness = int_min(state->brightness, rising(from_end, frames));
        state->brightness = wipes ? state->brightness : state->flat_brightness;
    }
    for (int layer = 0; wipes && layer < LAYER_COUNT; layer++)
        if (layer_has_rows(scene, layer))
            add_wipe(effects, layer, frames, length);
}

struct effects effects_of(const struct scene *scene, int length, bool loop)
{
    struct effects effects = {scene, .state_count = length + !loop, .loop = loop};
    effects.states = NEW_ARRAY(struct color_state, effects.state_count);
    for (int frame = 0; frame < effects.state_count; frame++)
        effects.states[frame] =
            (struct color_state){.brightness = FULL_BRIGHTNESS, .beat_age = PULSE_FRAMES};
    add_fades(&effects, length);
    for (int frame = 0; frame < effects.state_count; frame++)
        effects.states[frame].flat_brightness = effects.states[frame].brightness;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        add_layer(&effects, layer, length);
    add_flashes(&effects, length);
    if (!loop)
        add_transition(&effects, length);
    return effects;
}

void effects_free(struct effects *effects)
{
    for (int i = 0; i < effects->list_count; i++)
        free(effects->lists[i].codes);
    free(effects->lists);
    free(effects->states);
    *effects = (struct effects){0};
}

const struct color_state *effects_at(const struct effects *effects, int frame)
{
    return &effects->states[effects->loop ? frame % effects->state_count
                                          : int_min(frame, effects->state_count - 1)];
}

int pulse_at(int beat_age)
{
    return (int)ceil_div(STRONGEST_PULSE * (PULSE_FRAMES - beat_age), PULSE_FRAMES);
}

int row_brightness(const struct scene *scene, int brightness)
{
    return scene->kernel->fills_its_bank && brightness < FULL_BRIGHTNESS
               ? body_brightness(brightness)
               : brightness;
}

int layer_brightness(const struct effects *effects, const struct color_state *state,
                     enum layer layer)
{
    if (layer == LAYER_BACKGROUND && state->flat_brightness == FULL_BRIGHTNESS)
        return FULL_BRIGHTNESS + pulse_at(state->beat_age);
    return layer_has_rows(effects->scene, layer) ? state->brightness : state->flat_brightness;
}

int layer_color(const struct effects *effects, const struct color_state *state, enum layer layer,
                int row)
{
    return color_at_brightness(
        effects->scene->tv->palette, layer_code(effects, &state->layers[layer], row),
        row_brightness(effects->scene, layer_brightness(effects, state, layer)));
}
