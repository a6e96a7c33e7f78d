/* Follows one drop: along its parabola while that is clear, and by the engine's steps otherwise. */
#include "simulate/simulator.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "simulate/math/units.h"

enum {
    LEAST_IMPACT = 11,       /* pixels a second: Box2D's own threshold, at our scale */
    LEAST_IMPACT_FRAMES = 3, /* of gravity, which a resting body must not take for a bounce */
};

static bool check_scene(const struct scene *scene, const struct engine_calls *engine,
                        struct diag *diag)
{
    if (!engine->step) {
        diag_error(diag, AT_SCENE("engine"), "this pegfall was built without Box2D");
        return diag_hint(diag, "set \"engine\": \"fixed\", or install Box2D 2.4 and build again");
    }
    for (int i = 0; i < scene->body_count; i++) {
        const struct shape *shape = &scene->bodies[i].shape;
        if (int_max(shape->width, shape->height) > MAX_SOLID_SIZE * PIXEL_UNITS)
            return diag_error(diag, AT_INDEX(AT_SCENE("bodies"), i),
                              "\"%s\" is over %d pixels across, far more than a sprite holds",
                              scene->bodies[i].name, MAX_SOLID_SIZE);
    }
    return true;
}

struct simulator *simulator_new(const struct scene *scene, struct diag *diag)
{
    const struct engine_calls *engine =
        scene->engine == ENGINE_FIXED ? &fixed_engine : &box2d_engine;
    if (!check_scene(scene, engine, diag))
        return NULL;
    struct simulator *simulator = NEW_ARRAY(struct simulator, 1);
    struct world *world = &simulator->world;
    simulator->scene = scene;
    simulator->engine = engine;
    simulator->skin = real_ratio(engine->skin, HUNDREDTHS);
    terrain_build(scene, &world->terrain);
    world->gravity = gravity_from_scene(scene);
    world->least_impact = real_max(speed_from_scene(&scene->field, LEAST_IMPACT * THOUSANDTHS),
                                   real_mul(world->gravity, frames_time(LEAST_IMPACT_FRAMES)));
    for (int i = 0; i < scene->body_count; i++)
        solid_build(&scene->bodies[i], scene->kernel->sprite_cell, &simulator->solids[i]);
    return simulator;
}

void simulator_free(struct simulator *simulator)
{
    if (!simulator)
        return;
    simulator->engine->close(&simulator->world);
    for (int i = 0; i < MAX_GROUP; i++)
        if (simulator->trajectories[i]) {
            trajectory_free(simulator->trajectories[i]);
            free(simulator->trajectories[i]);
        }
    for (int i = 0; i < simulator->scene->body_count; i++)
        solid_free(&simulator->solids[i]);
    terrain_free(&simulator->world.terrain);
    free(simulator->world.collisions);
    free(simulator);
}

int simulator_radius(const struct simulator *simulator, int body)
{
    return real_round(simulator->solids[body].radius, HUNDREDTHS, 1);
}

void simulator_watch(struct simulator *simulator, fall_watcher *watcher, void *context)
{
    simulator->watcher = watcher;
    simulator->watcher_context = context;
}

struct trajectory *simulator_trajectory(struct simulator *simulator, int index)
{
    if (!simulator->trajectories[index])
        simulator->trajectories[index] = NEW_ARRAY(struct trajectory, 1);
    return simulator->trajectories[index];
}

enum outcome simulator_look_ahead(const struct simulator *simulator, struct trajectory *trajectory)
{
    if (simulator->watcher && !simulator->watcher(simulator->watcher_context, &trajectory->fall))
        return OUTCOME_ABANDONED;
    return trajectory_look_ahead(trajectory, simulator->skin);
}

static enum outcome advance(struct simulator *simulator, struct trajectory *trajectory)
{
    enum outcome outcome = simulator_look_ahead(simulator, trajectory);
    if (outcome != UNDECIDED)
        return outcome;
    if (trajectory->free_frames > 0)
        return trajectory_fly(trajectory, trajectory->free_frames);
    struct moving_body *body = &trajectory->body;
    body->before = body->motion;
    simulator->engine->step(&simulator->world, &body, 1);
    outcome = trajectory_take_step(trajectory);
    return outcome == UNDECIDED && trajectory_is_resting(trajectory) ? OUTCOME_RESTS : outcome;
}

enum outcome simulator_run(struct simulator *simulator, const struct drop *drop, int frame_limit,
                           struct fall *fall, struct fall_report *report)
{
    struct trajectory *trajectory = simulator_trajectory(simulator, 0);
    enum outcome outcome = trajectory_start(trajectory, &simulator->world,
                                            &simulator->solids[drop->body], drop, frame_limit);
    simulator->engine->reset(&simulator->world, false);
    simulator->engine->add(&simulator->world, &trajectory->body);
    while (outcome == UNDECIDED)
        outcome = advance(simulator, trajectory);
    trajectory_finish(trajectory, fall, report);
    return outcome;
}
