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
    PAUSE_SCALE = 4, /* a body may queue this many times as long as one alone may rest */
    TIME_SCALE = 2,
    JAMS_A_CROWD = 10, /* without getting further, before the crowd is thinned */
    THINNER_PERCENT = 80,
};

struct shower_state {
    const struct drop_tester *tester;
    struct group_start *start;
    struct rng *rng;
    struct drop drops[MAX_GROUP];
    int decided; /* the members whose starts are drawn */
    int crowd;
    int widest; /* the greatest radius of any body */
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

/* Releases are spaced, so that the first crowd does not fall as one sheet. */
static bool release_if_room(void *context, int frame, const struct pose *moving, int count)
{
    struct shower_state *state = context;
    const int next = state->decided;
    const int spacing = int_max(state->tester->standards->least_frames / 2 / state->crowd, 1);
    if (count >= state->crowd || (next > 0 && frame < state->start->delays[next - 1] + spacing))
        return false;
    const struct drop_start start = draw_start(state);
    if (!is_clear(state, &start, moving, count))
        return false;
    state->start->members[next] = start;
    state->start->delays[next] = frame;
    state->drops[next] = start_to_drop(&start);
    state->drops[next].delay = frame;
    state->decided++;
    return true;
}

/* Returns the member that jammed, or NO_DROP. */
static int run_shower(struct shower_state *state)
{
    const struct drop_tester *tester = state->tester;
    const struct scene *scene = &tester->show->scene;
    struct standards standards[MAX_BODIES];
    struct fall falls[MAX_GROUP];
    int limit = 0;
    for (int body = 0; body < scene->body_count; body++) {
        standards[body] = tester->standards[body];
        standards[body].pause_scale *= PAUSE_SCALE;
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
    for (int i = 0; i < state->start->count; i++)
        fall_free(&falls[i]);
    return result.drop;
}

bool shower_find(const struct drop_tester *tester, int crowd, struct rng *rng,
                 struct group_start *start)
{
    struct shower_state *state = NEW_ARRAY(struct shower_state, 1);
    *state = (struct shower_state){.tester = tester, .start = start, .rng = rng, .crowd = crowd};
    for (int i = 0; i < start->count; i++)
        state->widest =
            int_max(state->widest, simulator_radius(tester->simulator, start->members[i].body));
    int jammed = 0;
    for (int furthest = 0, jams = 0; state->crowd > 0 && (jammed = run_shower(state)) != NO_DROP;) {
        state->decided = int_min(jammed, state->decided);
        jams = state->decided > furthest ? 0 : jams + 1;
        furthest = int_max(furthest, state->decided);
        if (jams == JAMS_A_CROWD) {
            state->crowd = state->crowd * THINNER_PERCENT / 100;
            jams = 0;
        }
    }
    free(state);
    return jammed == NO_DROP;
}
