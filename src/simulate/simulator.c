/* Follows one drop: along its parabola while that is clear, and by the engine's steps otherwise. */
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "simulate/outlook.h"
#include "simulate/simulate.h"
#include "simulate/units.h"

enum {
    /* In hundredths of a pixel or a degree. */
    DEEPEST_START = 1,
    DEEPEST_SINKING = 75,
    STILL_DISTANCE = 25,
    STILL_ANGLE = 200,

    STILL_FRAMES = 50,       /* in contact and within those two, to count as resting */
    LEAST_IMPACT = 11,       /* pixels a second: Box2D's own threshold, at our scale */
    LEAST_IMPACT_FRAMES = 3, /* of gravity, which a resting body must not take for a bounce */
    EXIT_MARGIN = 1,         /* pixels below the field, for quantize's rounding */
    FASTEST = 256,           /* pixels a frame; no drop within the limits gets near it */
};

#define UNDECIDED OUTCOME_COUNT

struct simulator {
    const struct scene *scene;
    const struct engine_calls *engine;
    struct world world;
    struct solid solids[MAX_BODIES];
    fall_watcher *watcher;
    void *watcher_context;
    struct pose path[MAX_FALL_FRAMES];
    struct hit hits[MAX_FALL_FRAMES];
};

struct run {
    struct simulator *simulator;
    struct solid *solid;
    int frame_limit;
    real exit_y;
    struct motion now;
    struct motion arc; /* where this free flight began, so that rounding does not add up */
    int arc_frames;
    struct fall fall;
    struct fall_report report;
    int contact_run;
    struct pose still_pose;
    int still_frames;
};

static bool check_scene(const struct scene *scene, const struct engine_calls *engine,
                        struct diag *diag)
{
    if (!engine->step) {
        diag_error(diag, AT_SCENE("engine"), "this pegfall was built without Box2D");
        return diag_hint(diag,
                         "set \"engine\": \"fixed\", or install libbox2d-dev and build again");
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
    if (simulator->engine->close)
        simulator->engine->close(&simulator->world);
    for (int i = 0; i < simulator->scene->body_count; i++)
        solid_free(&simulator->solids[i]);
    terrain_free(&simulator->world.terrain);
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

static enum outcome record_pose(struct run *run)
{
    run->fall.path[run->fall.length++] = pose_from_motion(&run->now);
    if (real_less(run->exit_y, run->now.position.y) && !real_less(run->now.velocity.y, REAL_ZERO))
        return OUTCOME_LEFT;
    return run->fall.length < run->frame_limit ? UNDECIDED : OUTCOME_TOO_LONG;
}

static enum outcome fly(struct run *run, int frames)
{
    enum outcome outcome = UNDECIDED;
    run->contact_run = 0;
    while (outcome == UNDECIDED && frames-- > 0) {
        run->now =
            motion_after(&run->arc, run->simulator->world.gravity, frames_time(++run->arc_frames));
        outcome = record_pose(run);
    }
    return outcome;
}

static double drift_of(const struct motion *motion)
{
    const double x = real_drift(motion->position.x), y = real_drift(motion->position.y);
    return x > y ? x : y;
}

/* Keeps every later sum within its range, whatever an engine has done. */
static void limit_speeds(struct motion *motion)
{
    const real speed = real_int(FASTEST * FRAMES_PER_BEAT);
    const real spin = radians_from_degrees(HALF_TURN_DEGREES * FRAMES_PER_BEAT, 2);
    motion->velocity.x = real_clamp(motion->velocity.x, real_neg(speed), speed);
    motion->velocity.y = real_clamp(motion->velocity.y, real_neg(speed), speed);
    motion->spin = real_clamp(motion->spin, real_neg(spin), spin);
}

static void note_contact(struct run *run, real approach)
{
    const struct simulator *simulator = run->simulator;
    run->report.contact_frames++;
    run->report.longest_contact = int_max(run->report.longest_contact, ++run->contact_run);
    if (!real_less(simulator->world.least_impact, approach))
        return;
    if (run->fall.hit_count == 0)
        run->report.first_drift = drift_of(&run->now);
    run->fall.hits[run->fall.hit_count++] =
        (struct hit){run->fall.length, speed_to_scene(&simulator->scene->field, approach)};
}

static bool has_come_to_rest(struct run *run)
{
    const struct pose pose = run->fall.path[run->fall.length - 1], still = run->still_pose;
    const bool turned =
        real_positive(run->solid->sweep) && abs(pose.angle - still.angle) > STILL_ANGLE;
    if (turned || abs(pose.x - still.x) > STILL_DISTANCE ||
        abs(pose.y - still.y) > STILL_DISTANCE) {
        run->still_pose = pose;
        run->still_frames = 0;
    }
    return ++run->still_frames >= STILL_FRAMES;
}

static enum outcome step(struct run *run)
{
    struct simulator *simulator = run->simulator;
    struct motion next = run->now;
    const struct touch touch = simulator->engine->step(&simulator->world, run->solid, &next);
    if (!touch.pushed)
        return fly(run, 1);
    limit_speeds(&next);
    run->now = run->arc = next;
    run->arc_frames = 0;
    note_contact(run, touch.approach);
    const enum outcome outcome = record_pose(run);
    return outcome == UNDECIDED && has_come_to_rest(run) ? OUTCOME_RESTS : outcome;
}

static enum outcome advance(struct run *run)
{
    struct simulator *simulator = run->simulator;
    if (simulator->watcher && !simulator->watcher(simulator->watcher_context, &run->fall))
        return OUTCOME_ABANDONED;
    const struct outlook outlook = outlook_from(&simulator->world, run->solid, &run->now,
                                                real_ratio(simulator->engine->skin, HUNDREDTHS));
    const int depth = real_round(outlook.depth, HUNDREDTHS, 1);
    run->report.deepest = int_max(run->report.deepest, depth);
    if (run->fall.length == 1 && depth > DEEPEST_START)
        return OUTCOME_STARTS_INSIDE;
    if (depth > DEEPEST_SINKING)
        return OUTCOME_SINKS;
    return outlook.free_frames > 0 ? fly(run, outlook.free_frames) : step(run);
}

static bool is_behind_wall(const struct scene *scene, real x)
{
    return scene->walled && (!real_positive(x) || !real_less(x, real_int(scene->field.width)));
}

enum outcome simulator_run(struct simulator *simulator, const struct drop *drop, int frame_limit,
                           struct fall *fall, struct fall_report *report)
{
    const struct scene *scene = simulator->scene;
    struct run run = {
        .simulator = simulator,
        .solid = &simulator->solids[drop->body],
        .frame_limit = int_min(frame_limit, MAX_FALL_FRAMES),
        .fall = {.body = drop->body, .path = simulator->path, .hits = simulator->hits}};
    terrain_forget(&simulator->world.terrain);
    run.exit_y = real_add(real_int(scene->field.height + EXIT_MARGIN), run.solid->radius);
    run.now = run.arc = motion_from_drop(&scene->field, drop);
    simulator->engine->begin(&simulator->world, run.solid, &run.now);
    enum outcome outcome = record_pose(&run);
    if (is_behind_wall(scene, run.now.position.x))
        outcome = OUTCOME_STARTS_INSIDE;
    while (outcome == UNDECIDED)
        outcome = advance(&run);

    *fall = run.fall;
    fall->path = memory_copy(run.fall.path, (size_t)fall->length, sizeof *fall->path);
    fall->hits = memory_copy(run.fall.hits, (size_t)fall->hit_count, sizeof *fall->hits);
    run.report.last_drift = drift_of(&run.now);
    if (report)
        *report = run.report;
    return outcome;
}
