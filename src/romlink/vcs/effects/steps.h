/*
 * A show's effects as a list of steps. Within a step the colours only cycle and pulse, and the 6502
 * works both out from the step's age. So all that it keeps between frames is a step and an age.
 */
#ifndef ROMLINK_VCS_STEPS_H
#define ROMLINK_VCS_STEPS_H

#include "lib/effects/effects.h"
#include "lib/show/show.h"

enum { MOST_STEPS = 256, LONGEST_STEP = 255 };

/* A layer's shift is `base` + (age + `time`) % `period` / `every`. */
struct step_cycle {
    int base, time, period, every;
};

struct color_step {
    int first, frames;
    const struct color_state *state; /* on its first frame */
    struct step_cycle cycles[LAYER_COUNT];
};

struct effect_steps {
    struct effects effects;
    struct color_step *steps;
    int count; /* 0 for a show without effects */
};

/* False after an error. Free them in either case. */
bool effect_steps_make(const struct show *show, struct effect_steps *steps, struct diag *diag);
void effect_steps_free(struct effect_steps *steps);

static inline int step_shift(const struct step_cycle *cycle, int age)
{
    return cycle->base + (age + cycle->time) % cycle->period / cycle->every;
}

#endif
