#include "simulate/trajectory.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "simulate/clearance.h"
#include "simulate/math/units.h"

enum {
    /* In hundredths of a pixel or a degree. */
    DEEPEST_START = 1,
    DEEPEST_SINKING = 75,
    STILL_DISTANCE = 25,
    STILL_ANGLE = 200,

    STILL_FRAMES = 50, /* in contact and within those two, to count as resting */
    EXIT_MARGIN = 1,   /* pixels below the field, for quantize's rounding */
    FASTEST = 256,     /* pixels a frame; no drop within the limits gets near it */
};

void trajectory_free(struct trajectory *trajectory)
{
    free(trajectory->body.solid.pieces);
    block_cache_free(&trajectory->body.blocks);
}

static inline enum outcome record_pose(struct trajectory *trajectory)
{
    const struct kinematics *now = &trajectory->body.motion;
    struct pose *pose = &trajectory->path[trajectory->fall.length++];
    *pose = pose_from_kinematics(now);
    pose->x += trajectory->x_shift * HUNDREDTHS;
    if (real_less(trajectory->exit_y, now->position.y) && !real_less(now->velocity.y, REAL_ZERO))
        return OUTCOME_LEFT;
    return trajectory->fall.length < trajectory->frame_limit ? UNDECIDED : OUTCOME_TOO_LONG;
}

static bool is_behind_wall(const struct scene *scene, real x)
{
    return scene->walled && (!real_positive(x) || !real_less(x, real_int(scene->field.width)));
}

static void start_body(struct moving_body *body, const struct world *world,
                       const struct solid *solid, const struct drop *drop)
{
    solid_copy(solid, &body->solid);
    block_cache_reset(&body->blocks, &world->terrain);
    body->index = 0;
    body->mass = real_int(1);
    body->motion = kinematics_from_drop(&world->terrain.scene->field, drop);
    body->pushed = false;
    body->approach = REAL_ZERO;
}

enum outcome trajectory_start(struct trajectory *trajectory, const struct world *world,
                              const struct solid *solid, const struct drop *drop, int frame_limit)
{
    const struct scene *scene = world->terrain.scene;
    start_body(&trajectory->body, world, solid, drop);
    trajectory->world = world;
    trajectory->frame_limit = int_min(frame_limit, MAX_FALL_FRAMES);
    trajectory->exit_y = real_add(real_int(scene->field.height + EXIT_MARGIN), solid->radius);
    trajectory->arc = trajectory->body.motion;
    trajectory->x_shift = trajectory->arc_frames = trajectory->free_frames = 0;
    trajectory->contact_run = trajectory->still_frames = 0;
    trajectory->still_pose = (struct pose){0};
    trajectory->fall = (struct fall){.body = drop->body,
                                     .drop = NO_DROP,
                                     .group = drop->group,
                                     .delay = drop->delay,
                                     .path = trajectory->path,
                                     .hits = trajectory->hits};
    trajectory->report = (struct fall_report){0};
    const enum outcome outcome = record_pose(trajectory);
    return is_behind_wall(scene, trajectory->arc.position.x) ? OUTCOME_STARTS_INSIDE : outcome;
}

enum outcome trajectory_look_ahead(struct trajectory *trajectory, real skin)
{
    const struct clearance clearance = clearance_ahead(trajectory->world, &trajectory->body, skin);
    const int depth = real_round(clearance.depth, HUNDREDTHS, 1);
    trajectory->free_frames = clearance.free_frames;
    trajectory->report.deepest = int_max(trajectory->report.deepest, depth);
    if (trajectory->fall.length == 1 && depth > DEEPEST_START)
        return OUTCOME_STARTS_INSIDE;
    return depth > DEEPEST_SINKING ? OUTCOME_SINKS : UNDECIDED;
}

enum outcome trajectory_fly(struct trajectory *trajectory, int frames)
{
    enum outcome outcome = UNDECIDED;
    trajectory->contact_run = 0;
    trajectory->free_frames = int_max(trajectory->free_frames - frames, 0);
    while (outcome == UNDECIDED && frames-- > 0) {
        trajectory->body.motion = kinematics_after(&trajectory->arc, trajectory->world->gravity,
                                                   frames_time(++trajectory->arc_frames));
        outcome = record_pose(trajectory);
    }
    return outcome;
}

static double drift_of(const struct kinematics *motion)
{
    const double x = real_drift(motion->position.x), y = real_drift(motion->position.y);
    return x > y ? x : y;
}

/* Keeps every later sum within its range, whatever an engine has done. */
static void limit_speeds(struct kinematics *motion)
{
    const real speed = real_int(FASTEST * FRAMES_PER_TIME_UNIT);
    const real spin = radians_from_degrees(HALF_TURN_DEGREES * FRAMES_PER_TIME_UNIT, 2);
    motion->velocity.x = real_clamp(motion->velocity.x, real_neg(speed), speed);
    motion->velocity.y = real_clamp(motion->velocity.y, real_neg(speed), speed);
    motion->spin = real_clamp(motion->spin, real_neg(spin), spin);
}

static void note_contact(struct trajectory *trajectory, real approach)
{
    const struct world *world = trajectory->world;
    struct fall_report *report = &trajectory->report;
    struct fall *fall = &trajectory->fall;
    report->contact_frames++;
    report->longest_contact = int_max(report->longest_contact, ++trajectory->contact_run);
    if (!real_less(world->least_impact, approach) || fall->hit_count == MAX_FALL_FRAMES)
        return;
    if (fall->hit_count == 0)
        report->first_drift = drift_of(&trajectory->body.motion);
    fall->hits[fall->hit_count++] = (struct hit){
        .frame = fall->length, .speed = speed_to_scene(&world->terrain.scene->field, approach)};
}

static bool has_moved(const struct trajectory *trajectory)
{
    const struct pose pose = trajectory->path[trajectory->fall.length - 1];
    const struct pose still = trajectory->still_pose;
    const bool turned =
        real_positive(trajectory->body.solid.sweep) && abs(pose.angle - still.angle) > STILL_ANGLE;
    return turned || abs(pose.x - still.x) > STILL_DISTANCE ||
           abs(pose.y - still.y) > STILL_DISTANCE;
}

enum outcome trajectory_take_step(struct trajectory *trajectory)
{
    struct moving_body *body = &trajectory->body;
    const real approach = body->approach;
    body->approach = REAL_ZERO;
    if (!body->pushed)
        return trajectory_fly(trajectory, 1);
    body->pushed = false;
    limit_speeds(&body->motion);
    trajectory->arc = body->motion;
    trajectory->arc_frames = trajectory->free_frames = 0;
    note_contact(trajectory, approach);
    const enum outcome outcome = record_pose(trajectory);
    if (has_moved(trajectory)) {
        trajectory->still_pose = trajectory->path[trajectory->fall.length - 1];
        trajectory->still_frames = 0;
    }
    trajectory->still_frames++;
    return outcome;
}

bool trajectory_is_resting(const struct trajectory *trajectory)
{
    return trajectory->still_frames >= STILL_FRAMES && !has_moved(trajectory);
}

void trajectory_shift(struct trajectory *trajectory, int pixels)
{
    struct vec *position = &trajectory->body.motion.position;
    position->x = real_add(position->x, real_int(pixels));
    trajectory->arc.position.x = real_add(trajectory->arc.position.x, real_int(pixels));
    trajectory->x_shift -= pixels;
}

void trajectory_finish(struct trajectory *trajectory, struct fall *fall, struct fall_report *report)
{
    *fall = trajectory->fall;
    fall->path = memory_copy(trajectory->path, (size_t)fall->length, sizeof *fall->path);
    fall->hits = memory_copy(trajectory->hits, (size_t)fall->hit_count, sizeof *fall->hits);
    trajectory->report.last_drift = drift_of(&trajectory->body.motion);
    if (report)
        *report = trajectory->report;
}
