#include "search/groups/group_climb.h"

#include <limits.h>

#include "lib/base/numbers.h"

enum {
    UNIT = 1000, /* of a drop_start */
    ROUND_X = 100,
    /* A member starts within this many radii of another, and this share of a time unit after. */
    NEAR_RADII = 4,
    LONGEST_WAIT_PERCENT = 70,
    /* A nudge changes speeds by up to 2 to such a power, in thousandths. */
    LEAST_NUDGE_BITS = 5,
    MOST_NUDGE_BITS = 13,
    SPIN_NUDGE_SCALE = 16,
    TRIES_A_MEMBER = 150,
    STARTS_AN_EASING = 4,
    MOST_EASING = 3,
    LEAST_GAIN = 20,  /* in score, that is worth packing a group for */
    PACKING_WORK = 4, /* times that of simulating */
    HIT_BYTES = 2,    /* about what one more hit adds */
};

/* First the falls may be plainer, then nearly anything, and at last the bodies need not all hit. */
static struct group_standards standards_for(const struct drop_tester *tester, int easing)
{
    const struct scene *scene = &tester->show->scene;
    struct group_standards standards = {.end = MAX_GROUP, .must_hit = easing < MOST_EASING};
    struct easing steps = {
        {[STANDARD_PEGS] = 1, [STANDARD_LEAST_TIME] = 1, [STANDARD_MOST_TIME] = 1}};
    if (easing != 1)
        steps = easing ? easing_in_full() : (struct easing){0};
    if (scene->has_search_seconds)
        steps.steps[STANDARD_LEAST_TIME] = steps.steps[STANDARD_MOST_TIME] = 0;
    for (int body = 0; body < scene->body_count; body++)
        standards.bodies[body] = standards_eased(&tester->standards[body], &steps);
    return standards;
}

static int reach_of(const struct drop_tester *tester, int body)
{
    return NEAR_RADII * simulator_radius(tester->simulator, body) * (UNIT / 100);
}

static struct drop_start start_near(const struct drop_tester *tester, int body, int x,
                                    struct rng *rng)
{
    struct drop_start start = start_at_random(tester, body, rng);
    const int reach = reach_of(tester, body), width = tester->show->scene.field.width * UNIT;
    start.x = floor_mod(x + rng_between(rng, -reach, reach), width) / ROUND_X * ROUND_X;
    return start;
}

void group_redraw_member(struct group_start *start, int member, const struct drop_tester *tester,
                         struct rng *rng)
{
    const int partner = member > 0 ? member - 1 : int_min(1, start->count - 1);
    start->members[member] =
        start_near(tester, start->members[member].body, start->members[partner].x, rng);
}

/* The later members keep their waits. */
static void set_wait(struct group_start *start, int member, int wait)
{
    const int change = start->delays[member - 1] + int_max(wait, 0) - start->delays[member];
    for (int i = member; i < start->count; i++)
        start->delays[i] += change;
}

static void redraw_follower(struct group_start *start, int member, const struct drop_tester *tester,
                            struct rng *rng)
{
    group_redraw_member(start, member, tester, rng);
    set_wait(start, member,
             rng_below(rng, tester->standards->time_unit * LONGEST_WAIT_PERCENT / 100 + 1));
}

/* Rough segments are quick, but only the packed ones tell whether the kernel can show it. */
static bool passes(const struct drop_tester *tester, const struct group_start *start,
                   const struct group_standards *standards, enum group_finish finish)
{
    struct group_trial trial = group_try(tester, start, standards, finish);
    group_trial_free(&trial);
    return trial.is_good;
}

static bool add_member(struct group_climb *climb, const struct drop_tester *tester,
                       const struct group_standards *standards, struct rng *rng)
{
    struct group_start *start = &climb->start;
    const int member = start->count++, body = start->members[member].body;
    const int x = tester->show->scene.field.width * (UNIT / 100) * climb->percent;
    for (int tries = 0; tries < TRIES_A_MEMBER; tries++) {
        if (member > 0)
            redraw_follower(start, member, tester, rng);
        else if (climb->easing == 0)
            start->members[0] = start_near(tester, body, x, rng);
        else
            start->members[0] = start_at_random(tester, body, rng);
        if (passes(tester, start, standards, SEGMENTS_ROUGH) &&
            (start->count < climb->size || passes(tester, start, standards, SEGMENTS_PACKED)))
            return true;
    }
    return false;
}

static bool grow(struct group_climb *climb, const struct drop_tester *tester, struct rng *rng)
{
    for (int tries = 0; tries < STARTS_AN_EASING * (MOST_EASING + 1); tries++) {
        climb->easing = tries / STARTS_AN_EASING;
        const struct group_standards standards = standards_for(tester, climb->easing);
        climb->start.count = 0;
        while (add_member(climb, tester, &standards, rng))
            if (climb->start.count == climb->size)
                return true;
    }
    climb->start.count = 0;
    return false;
}

static void nudge(struct drop_start *start, struct rng *rng)
{
    const int most = 1 << rng_between(rng, LEAST_NUDGE_BITS, MOST_NUDGE_BITS);
    start->vx =
        int_clamp(start->vx + rng_between(rng, -most, most), -MAX_SPEED * UNIT, MAX_SPEED * UNIT);
    start->vy = int_clamp(start->vy + rng_between(rng, -most, most), 0, MAX_SPEED * UNIT);
    start->spin = int_clamp(start->spin + SPIN_NUDGE_SCALE * rng_between(rng, -most, most),
                            -MAX_SPIN * UNIT, MAX_SPIN * UNIT);
}

/* Mostly a nudge, which keeps the first bounces and gives the later ones anew. */
static void change(struct group_start *start, const struct drop_tester *tester, struct rng *rng)
{
    const int member = rng_below(rng, start->count), kind = rng_below(rng, 10);
    if (kind == 0 && member == start->count - 1 && member > 0)
        redraw_follower(start, member, tester, rng);
    else if (kind == 1 && member > 0)
        set_wait(start, member,
                 start->delays[member] - start->delays[member - 1] + (rng_below(rng, 2) ? 1 : -1));
    else
        nudge(&start->members[member], rng);
}

/* The best group so far. */
struct climb_best {
    int score, bytes, hits;
};

/* Returns the work that it took. */
static int offer(struct group_climb *climb, const struct group_start *start,
                 const struct drop_tester *tester, const struct group_scorer *scorer,
                 const struct group_standards *standards, struct climb_best *best)
{
    struct group_trial rough = group_try(tester, start, standards, SEGMENTS_ROUGH);
    const int likely_bytes = best->bytes + HIT_BYTES * (rough.hits - best->hits);
    int work = rough.work;
    if (rough.is_good &&
        group_score(scorer, &rough, likely_bytes, climb->percent) > best->score + LEAST_GAIN) {
        struct group_trial packed = group_try(tester, start, standards, SEGMENTS_PACKED);
        const int score =
            packed.is_good ? group_score(scorer, &rough, packed.bytes, climb->percent) : INT_MIN;
        if (score > best->score) {
            *best = (struct climb_best){score, packed.bytes, packed.hits};
            climb->start = *start;
        }
        work += PACKING_WORK * packed.work;
        group_trial_free(&packed);
    }
    group_trial_free(&rough);
    return work;
}

void group_climb_on(struct group_climb *climb, const struct drop_tester *tester,
                    const struct group_scorer *scorer, int work, struct rng *rng)
{
    if (climb->start.count == 0 && !grow(climb, tester, rng))
        return;
    const struct group_standards standards = standards_for(tester, climb->easing);
    struct climb_best best = {.score = INT_MIN};
    struct group_start start = climb->start;
    while ((work -= offer(climb, &start, tester, scorer, &standards, &best)) > 0) {
        start = climb->start;
        change(&start, tester, rng);
    }
}
