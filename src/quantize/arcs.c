#include "quantize/arcs.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { EVENTS_AT_A_TIME = 32 };
enum { COARSENESS_MARK = 240 }; /* no x is as large */

/* A byte must hold the speed of a free fall through half the field: the root of gravity * height.
 */
int arcs_coarseness(const struct scene *scene)
{
    const int most = ARC_MOST_VELOCITY + 1;
    int coarseness = 0;
    while (coarseness < ARC_COARSEST &&
           arcs_gravity(scene, coarseness) * arcs_unit(coarseness, AXIS_Y) * scene->field.height >
               most * most * ARC_GRAVITY_STEPS)
        coarseness++;
    return coarseness;
}

int arcs_gravity(const struct scene *scene, int coarseness)
{
    int64_t rate = scene->field.frames_per_1000_seconds;
    int64_t per_million = scaled(scene->gravity, 1000) * 1000;
    int steps = arcs_unit(coarseness, AXIS_Y) * ARC_GRAVITY_STEPS;
    return int_max(1, (int)round_div(per_million * steps, rate * rate));
}

int arcs_row(const struct scene *scene, int y)
{
    return y < ARC_HIDDEN_ROW || y >= scene->field.height ? ARC_HIDDEN_ROW : y;
}

void arcs_add(struct arcs *arcs, struct arc_event event)
{
    if (arcs->count % EVENTS_AT_A_TIME == 0)
        arcs->events =
            memory_resize(arcs->events, (size_t)arcs->count + EVENTS_AT_A_TIME, sizeof event);
    arcs->events[arcs->count++] = event;
}

void arcs_pack(const struct arcs *arcs, struct buffer *packed)
{
    if (arcs->coarseness > 0)
        buffer_add_byte(packed, COARSENESS_MARK + arcs->coarseness);
    for (int i = 0; i < arcs->count; i++) {
        const struct arc_event *event = &arcs->events[i];
        if (i > 0)
            buffer_add_byte(packed, event->is_jump
                                        ? 0
                                        : event->duration << ARC_DURATION_SHIFT | (int)event->axes);
        for (int axis = 0; axis < AXES; axis++)
            if (event->axes >> axis & 1)
                buffer_add_byte(packed, event->values[axis]);
    }
}

int arcs_packed_coarseness(const struct buffer *packed)
{
    int coarseness = packed->size > 0 ? packed->data[0] - COARSENESS_MARK : 0;
    return coarseness > 0 && coarseness <= ARC_COARSEST ? coarseness : 0;
}

bool arcs_unpack(const struct buffer *packed, struct arcs *arcs)
{
    arcs->coarseness = arcs_packed_coarseness(packed);
    for (size_t at = arcs->coarseness > 0; at < packed->size;) {
        int header = arcs->count == 0 ? 0 : packed->data[at++];
        struct arc_event event = {
            .is_jump = header == 0,
            .duration = header ? header >> ARC_DURATION_SHIFT : 1,
            .axes = header ? (unsigned)header & ARC_ALL_AXES : ARC_ALL_AXES,
        };
        for (int axis = 0; axis < AXES; axis++) {
            if (!(event.axes >> axis & 1))
                continue;
            if (at == packed->size)
                return false;
            int byte = packed->data[at++];
            bool is_signed = !event.is_jump || axis == AXIS_Y;
            event.values[axis] = is_signed && byte > INT8_MAX ? byte - 256 : byte;
        }
        if (event.duration == 0)
            return false;
        arcs_add(arcs, event);
    }
    return arcs->count > 0;
}

struct arc_state {
    int position[AXES]; /* in the finest unit */
    int velocity[AXES];
    unsigned known; /* the axes whose velocities are set */
};

static void take_event(struct arc_state *state, const struct arc_event *event)
{
    for (int axis = 0; axis < AXES; axis++)
        if (event->is_jump)
            state->position[axis] = event->values[axis] * ARC_UNIT + ARC_UNIT / 2;
        else if (event->axes >> axis & 1)
            state->velocity[axis] = event->values[axis];
    state->known = event->is_jump ? 0 : state->known | event->axes;
}

static int whole(const struct arc_state *state, enum axis axis)
{
    return (int)floor_div(state->position[axis], ARC_UNIT);
}

int arcs_fly(const struct arcs *arcs, const struct scene *scene, int frame_count, int length,
             struct placement *frames)
{
    const int gravity = arcs_gravity(scene, arcs->coarseness);
    int scale[AXES];
    for (int axis = 0; axis < AXES; axis++)
        scale[axis] = ARC_UNIT / arcs_unit(arcs->coarseness, axis);
    struct arc_state state = {0};
    for (int age = 0, next = 0, due = 0; age < length; age++) {
        const struct arc_event *event =
            age == due && next < arcs->count ? &arcs->events[next++] : NULL;
        state.velocity[AXIS_Y] +=
            arcs_gravity_gain(gravity, age) - arcs_gravity_gain(gravity, age - 1);
        if (event) {
            take_event(&state, event);
            due += event->duration;
        }
        if (!event || !event->is_jump) {
            if (state.known != ARC_ALL_AXES || state.velocity[AXIS_Y] > ARC_MOST_VELOCITY)
                return age;
            for (int axis = 0; axis < AXES; axis++)
                state.position[axis] += state.velocity[axis] * scale[axis];
        }
        frames[age] = (struct placement){floor_mod(whole(&state, AXIS_X), scene->field.width),
                                         whole(&state, AXIS_Y),
                                         floor_mod(whole(&state, AXIS_TURN), frame_count)};
    }
    return length;
}

int arcs_length(const struct arcs *arcs)
{
    int length = 0;
    for (int i = 0; i < arcs->count; i++)
        length += arcs->events[i].duration;
    return length;
}

void arcs_free(struct arcs *arcs)
{
    free(arcs->events);
    *arcs = (struct arcs){0};
}
