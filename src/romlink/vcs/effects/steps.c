#include "romlink/vcs/effects/steps.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* The 6502 divides by subtracting, so these bound its time. */
enum { SHORTEST_PERIOD = 16, LONGEST_PERIOD = 128, MOST_SHIFTS = 28, MOST_BEATS = 12 };

static struct step_cycle cycle_from(const struct effects *effects, const struct layer_state *layer)
{
    const int count = effects->lists[layer->list].count, period = layer->every * count;
    if (layer->every == 0 || count == 1)
        return (struct step_cycle){layer->shift, 0, LONGEST_STEP, LONGEST_STEP};
    if (period > LONGEST_PERIOD || count > MOST_SHIFTS)
        return (struct step_cycle){layer->shift, layer->waited, LONGEST_STEP, layer->every};
    return (struct step_cycle){0, layer->shift * layer->every + layer->waited,
                               period * (int)ceil_div(SHORTEST_PERIOD, period), layer->every};
}

static bool cycle_holds(const struct effects *effects, const struct color_step *step,
                        enum layer layer)
{
    const struct layer_state *now = &step->state[step->frames].layers[layer];
    const struct step_cycle *cycle = &step->cycles[layer];
    const int shift = step_shift(cycle, step->frames);
    return now->list == step->state->layers[layer].list &&
           step->frames + cycle->time < LONGEST_STEP && shift - cycle->base <= MOST_SHIFTS &&
           shift % effects->lists[now->list].count == now->shift;
}

static bool pulse_holds(const struct color_step *step)
{
    const struct color_state *now = &step->state[step->frames];
    int beats = 0;
    for (const struct color_state *state = step->state; state <= now; state++)
        beats += state->beat_age == 0;
    return beats <= MOST_BEATS && step->frames + PULSE_FRAMES < LONGEST_STEP;
}

/* Whether the step can take in one more frame. */
static bool goes_on(const struct effects *effects, const struct color_step *step)
{
    const struct color_state *first = step->state, *now = first + step->frames;
    return now->brightness == first->brightness && now->flat_brightness == first->flat_brightness &&
           now->hits_flash == first->hits_flash && pulse_holds(step) &&
           cycle_holds(effects, step, LAYER_BACKGROUND) && cycle_holds(effects, step, LAYER_PEGS);
}

/* The state after the end of a show is a step of one frame, which repeats. */
static struct color_step step_from(const struct effects *effects, int first, int length)
{
    struct color_step step = {first, 1, &effects->states[first], {{0}}};
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        step.cycles[layer] = cycle_from(effects, &step.state->layers[layer]);
    while (first + step.frames < length && goes_on(effects, &step))
        step.frames++;
    return step;
}

bool effect_steps_make(const struct show *show, struct effect_steps *steps, struct diag *diag)
{
    *steps = (struct effect_steps){0};
    if (!show->scene.has_effects)
        return true;
    steps->effects = effects_of(&show->scene, show->script.length, show->script.loop);
    steps->steps = NEW_ARRAY(struct color_step, MOST_STEPS);
    int frame = 0;
    while (frame < steps->effects.state_count && steps->count < MOST_STEPS) {
        steps->steps[steps->count] = step_from(&steps->effects, frame, show->script.length);
        frame += steps->steps[steps->count++].frames;
    }
    if (frame == steps->effects.state_count)
        return true;
    diag_error(diag, AT_SCENE("effects"),
               "the player has %d steps for them, and those last only until frame %d", MOST_STEPS,
               frame);
    return diag_hint(diag,
                     "a fade takes 9 steps, and so do %d beats or %d frames; "
                     "shorten the show, or cut it into parts",
                     9 * MOST_BEATS, 9 * (LONGEST_STEP - PULSE_FRAMES));
}

void effect_steps_free(struct effect_steps *steps)
{
    effects_free(&steps->effects);
    free(steps->steps);
    *steps = (struct effect_steps){0};
}
