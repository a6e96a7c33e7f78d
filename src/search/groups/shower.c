#include "search/groups/shower.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    PIXEL = 100,
    UNIT = 1000,    /* of a drop_start */
    CLEARANCE = 50, /* hundredths of a pixel around a body at its release */
    /* Most bodies start within a few radii of the one before, so that they jostle. */
    NEAR_PERCENT = 75,
    NEAR_RADII = 4,
    /* A body may wait this many times as long as one alone may rest; twice that if it must. */
    PAUSE_SCALE = 6,
    TIME_SCALE = 3,
    STUCK_DEPTH = 4 * PIXEL, /* a body was stuck from when it got this near its last depth */
    JAMS_A_CROWD = 12,       /* without getting further, before the crowd is thinned */
    THINNER_PERCENT = 80,
    ENDINGS = 6,
    QUICK_TRIES = 100,
    MOST_RUNS = 200,
    NO_JAM = -1,
};

struct shower_state {
    const struct drop_tester *tester;
    struct group_start *start;
    struct rng *rng;
    struct drop drops[MAX_GROUP];
    int decided; /* the members whose starts are drawn */
    int crowd, pause_scale;
    int drained;             /* the frame by which all had left, in the latest run */
    int stuck_release;       /* the frame of the jammed body's release, likewise */
    struct drop_start quick; /* for the last member */
    int widest;              /* the greatest radius of any body */
};

static bool is_clear(const struct shower_state *state, const struct drop_start *start,
                     const struct pose *moving, int count)
{
    const int reach = 2 * state->widest + CLEARANCE;
    const int width = state->tester->show->scene.field.width * PIXEL;
    for (const struct pose *pose = moving; pose < moving + count; pose++) {
        const int64_t dx = wrapped_difference(pose->x, start->x / (UNIT / PIXEL), width);
        const int64_t dy = pose->y - start->y / (UNIT / PIXEL);
        if (dx * dx + dy * dy < (int64_t)reach * reach)
            return false;
    }
    return true;
}

static struct drop_start draw_start(const struct shower_state *state)
{
    const struct drop_start *next = &state->start->members[state->decided];
    struct drop_start start = start_at_random(state->tester, next->body, state->rng);
    if (state->decided == 0 || rng_below(state->rng, 100) >= NEAR_PERCENT)
        return start;
    const int reach = NEAR_RADII * state->widest / (PIXEL / 10);
    const int margin = (state->widest + PIXEL) * (UNIT / PIXEL);
    const int x = next[-1].x + rng_between(state->rng, -reach, reach) * (UNIT / 10);
    if (x >= margin && x <= state->tester->show->scene.field.width * UNIT - margin)
        start.x = x;
    return start;
}

/*
 * A loop's last launch is on the frame before its first wait, which is an empty screen at power-on.
 * So the last body waits until the others are near the bottom, and then falls quickly.
 */
static bool is_closing(const struct shower_state *state)
{
    return state->tester->show->scene.loop && state->decided == state->start->count - 1;
}

static bool waits_for_drain(const struct shower_state *state, const struct pose *moving, int count)
{
    const struct scene *scene = &state->tester->show->scene;
    for (int i = 0; i < count && is_closing(state); i++)
        if (moving[i].y < scene->field.height * PIXEL * 3 / 4)
            return true;
    return false;
}

/* Releases are spaced, so that the first crowd does not fall as one sheet. */
static bool release_if_room(void *context, int frame, const struct pose *moving, int count)
{
    struct shower_state *state = context;
    const int next = state->decided;
    const int spacing = int_max(state->tester->standards->least_frames / 2 / state->crowd, 1);
    if (count >= state->crowd || waits_for_drain(state, moving, count) ||
        (next > 0 && frame < state->start->delays[next - 1] + spacing))
        return false;
    const struct drop_start start = is_closing(state) ? state->quick : draw_start(state);
    if (!is_clear(state, &start, moving, count))
        return false;
    state->start->members[next] = start;
    state->start->delays[next] = frame;
    state->drops[next] = start_to_drop(&start);
    state->drops[next].delay = frame;
    state->decided++;
    return true;
}

static int stuck_since(const struct fall *fall)
{
    int frame = fall->length - 1;
    while (frame > 0 && fall->path[frame - 1].y > fall->path[fall->length - 1].y - STUCK_DEPTH)
        frame--;
    return fall->delay + frame;
}

/* Returns the frame on which a jam began, or NO_JAM. */
static int run_shower(struct shower_state *state)
{
    const struct drop_tester *tester = state->tester;
    const struct scene *scene = &tester->show->scene;
    struct standards standards[MAX_BODIES];
    struct fall falls[MAX_GROUP];
    int limit = 0;
    for (int body = 0; body < scene->body_count; body++) {
        standards[body] = tester->standards[body];
        standards[body].pause_scale *= state->pause_scale;
        limit = int_max(limit, standards[body].most_frames);
    }
    for (int i = state->decided; i < state->start->count; i++)
        state->start->delays[i] = OPEN_DELAY;
    group_start_to_drops(state->start, state->drops);

    simulator_watch(tester->simulator, judge_is_moving, standards);
    simulator_choose_releases(tester->simulator, release_if_room, state);
    const struct group_result result =
        simulator_run_group(tester->simulator, state->drops, state->start->count,
                            scene->has_search_seconds ? limit : limit * TIME_SCALE, falls, NULL);
    simulator_choose_releases(tester->simulator, NULL, NULL);
    simulator_watch(tester->simulator, judge_is_moving, (void *)tester->standards);
    const int jam = result.outcome == OUTCOME_LEFT ? NO_JAM : stuck_since(&falls[result.drop]);
    state->stuck_release = jam == NO_JAM ? 0 : falls[result.drop].delay;
    state->drained = 0;
    for (int i = 0; i < state->start->count; i++) {
        state->drained = int_max(state->drained, falls[i].delay + falls[i].length);
        fall_free(&falls[i]);
    }
    return jam;
}

/* Forgets the releases from that frame on, and at least one. */
static void go_back(struct shower_state *state, int frame)
{
    state->decided = int_max(state->decided - 1, 0);
    while (state->decided > 0 && state->start->delays[state->decided - 1] >= frame)
        state->decided--;
}

/* A new release takes a while to change what happens below, so each jam in a row goes further back.
 */
static bool run_until_clear(struct shower_state *state)
{
    const int time_unit = state->tester->standards->time_unit;
    for (int runs = 0, furthest = 0, jams = 0; runs < MOST_RUNS && state->crowd > 0; runs++) {
        const int jam = run_shower(state);
        if (jam == NO_JAM)
            return true;
        if (jam > furthest + time_unit) {
            furthest = jam;
            jams = 0;
        }
        if (++jams == JAMS_A_CROWD / 2)
            state->pause_scale = 2 * PAUSE_SCALE;
        int from = jam - time_unit * (2 + jams % JAMS_A_CROWD) / 2;
        /* A thinner crowd behind it would not free a body that jams by itself. */
        if (jams % JAMS_A_CROWD == 0) {
            state->crowd = state->crowd * THINNER_PERCENT / 100;
            from = int_min(from, state->stuck_release);
        }
        go_back(state, from);
    }
    return false;
}

/* A straggler leaves the screen nearly empty, so of a few endings the quickest is kept. */
static void choose_ending(struct shower_state *state)
{
    struct group_start *start = state->start, best = *start;
    const int from = start->delays[start->count - 2] - state->tester->standards->time_unit;
    for (int i = 0, soonest = state->drained; i < ENDINGS; i++, *start = best) {
        state->decided = start->count;
        go_back(state, from);
        if (run_shower(state) == NO_JAM && state->drained < soonest) {
            soonest = state->drained;
            best = *start;
        }
    }
}

static struct drop_start quickest_start(const struct drop_tester *tester, int body, struct rng *rng)
{
    struct drop_start best = start_at_random(tester, body, rng);
    for (int i = 0, least = MAX_FALL_FRAMES; i < QUICK_TRIES; i++) {
        const struct drop_start start = start_at_random(tester, body, rng);
        struct fall fall;
        if (start_simulate(tester, start, &fall, NULL) == OUTCOME_LEFT && fall.length < least) {
            least = fall.length;
            best = start;
        }
        fall_free(&fall);
    }
    return best;
}

int shower_find(const struct drop_tester *tester, int crowd, struct rng *rng,
                struct group_start *start)
{
    struct shower_state *state = NEW_ARRAY(struct shower_state, 1);
    *state = (struct shower_state){
        .tester = tester, .start = start, .rng = rng, .crowd = crowd, .pause_scale = PAUSE_SCALE};
    for (int i = 0; i < start->count; i++)
        state->widest =
            int_max(state->widest, simulator_radius(tester->simulator, start->members[i].body));
    state->quick = quickest_start(tester, start->members[start->count - 1].body, rng);
    const int reached = run_until_clear(state) ? state->crowd : 0;
    if (reached)
        choose_ending(state);
    free(state);
    return reached;
}
