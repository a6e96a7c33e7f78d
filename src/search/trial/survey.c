#include "search/trial/survey.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    LEAST_DROPS = 300,
    LEAST_FALLS = 40,  /* more drops are tried until this many could be usable */
    EASED_PERCENT = 6, /* of the drops are to be usable after easing, to leave a choice */
    EASED_SHARE = 4,   /* but no more than one in this many of those that could be */
    CONTACT_WORK = 12, /* a frame in contact takes about as long as this many in free flight */
};

/* A fall that passes with all the easing that is allowed. */
struct surveyed_fall {
    struct drop_start start;
    struct fall fall;
    struct fall_report report;
    struct easing needs; /* the least that it passes with */
};

struct survey_state {
    const struct drop_tester *tester;
    struct standards usual;
    struct easing allowed;
    struct surveyed_fall falls[LEAST_DROPS];
    int count;
    int tried, usual_count; /* drops, and those that met the usual standards */
    int hits, hitters;      /* of the falls that left, and how many of those had any */
    int *stuck;             /* drops that ended in each row of the map */
};

static enum fall_verdict judge_eased(const struct survey_state *state, const struct easing *easing,
                                     enum outcome outcome, const struct surveyed_fall *item,
                                     struct segment *rough)
{
    const struct standards standards = standards_eased(&state->usual, easing);
    return judge_fall(&standards, &state->tester->show->sprites[item->start.body], outcome,
                      &item->fall, &item->report, rough);
}

static bool passes(const struct survey_state *state, const struct easing *easing,
                   const struct surveyed_fall *item)
{
    struct segment rough = {0};
    const bool is_good = judge_eased(state, easing, OUTCOME_LEFT, item, &rough) == VERDICT_GOOD;
    segment_free(&rough);
    return is_good;
}

/* Notes what a refusal's hint needs, whatever the user's own keys ask for. */
static void note_for_hints(struct survey_state *state, enum outcome outcome,
                           const struct surveyed_fall *item, struct body_survey *survey)
{
    const struct scene *scene = state->usual.scene;
    struct standards any = state->tester->standards[item->start.body];
    any.least_hits = 0;
    struct segment rough = {0};
    if (judge_fall(&any, &state->tester->show->sprites[item->start.body], outcome, &item->fall,
                   &item->report, &rough) == VERDICT_GOOD) {
        survey->shortest = int_min(survey->shortest, rough.length);
        survey->longest = int_max(survey->longest, rough.length);
        state->hits += rough.hit_count;
        state->hitters += rough.hit_count > 0;
    } else {
        const int radius = simulator_radius(state->tester->simulator, item->start.body);
        const int row =
            (item->fall.path[item->fall.length - 1].y + radius + 100) / 100 / scene->field.cell;
        state->stuck[int_clamp(row, 0, scene->pegs.rows - 1)]++;
    }
    segment_free(&rough);
}

/* Returns the work that it took. */
static int try_drop(struct survey_state *state, struct drop_start start, struct body_survey *survey)
{
    struct surveyed_fall item = {.start = start};
    const enum outcome outcome = start_simulate(state->tester, start, &item.fall, &item.report);
    const int work = int_max(item.fall.length, state->usual.time_unit) +
                     CONTACT_WORK * item.report.contact_frames;
    struct segment rough = {0};
    const enum fall_verdict verdict = judge_eased(state, &state->allowed, outcome, &item, &rough);
    segment_free(&rough);
    note_for_hints(state, outcome, &item, survey);
    survey->tally[verdict]++;
    state->tried++;
    if (verdict == VERDICT_GOOD) {
        state->usual_count += passes(state, &(struct easing){0}, &item);
        state->falls[state->count++] = item;
    } else {
        fall_free(&item.fall);
    }
    return work;
}

static void find_needs(const struct survey_state *state, struct surveyed_fall *item)
{
    for (int standard = 0; standard < STANDARD_COUNT; standard++) {
        struct easing easing = state->allowed;
        int *step = &easing.steps[standard];
        for (*step = 0; *step < state->allowed.steps[standard] && !passes(state, &easing, item);)
            ++*step;
        item->needs.steps[standard] = *step;
    }
}

static bool is_enough_for(const struct easing *easing, const struct surveyed_fall *item)
{
    for (int standard = 0; standard < STANDARD_COUNT; standard++)
        if (item->needs.steps[standard] > easing->steps[standard])
            return false;
    return true;
}

static int count_usable(const struct survey_state *state, const struct easing *easing)
{
    int usable = 0;
    for (int i = 0; i < state->count; i++)
        usable += is_enough_for(easing, &state->falls[i]);
    return usable;
}

/* Takes back the step that loses the fewest falls for its importance, if `least` remain. */
static bool tighten(const struct survey_state *state, struct easing *easing, int least)
{
    static const int importance[STANDARD_COUNT] = {
        [STANDARD_PEGS] = 8,   [STANDARD_PAUSES] = 6,     [STANDARD_IN_VIEW] = 4,
        [STANDARD_JITTER] = 3, [STANDARD_LEAST_TIME] = 1, [STANDARD_MOST_TIME] = 2,
        [STANDARD_SPIN] = 2};
    const int before = count_usable(state, easing);
    int best = STANDARD_COUNT, least_loss = INT_MAX;
    for (int standard = 0; standard < STANDARD_COUNT; standard++) {
        struct easing tighter = *easing;
        const int after = tighter.steps[standard]-- > 0 ? count_usable(state, &tighter) : 0;
        const int loss = (before - after) * 100 / importance[standard];
        if (after >= least && loss < least_loss) {
            best = standard;
            least_loss = loss;
        }
    }
    if (best < STANDARD_COUNT)
        easing->steps[best]--;
    return best < STANDARD_COUNT;
}

static void choose_easing(struct survey_state *state, int least_percent, struct body_survey *survey)
{
    for (int i = 0; i < state->count; i++)
        find_needs(state, &state->falls[i]);
    const int percent = int_max(EASED_PERCENT, least_percent);
    const int least = int_max(1, int_min(state->tried * percent / 100, state->count / EASED_SHARE));
    survey->easing = state->allowed;
    while (tighten(state, &survey->easing, least))
        continue;
    survey->usable = count_usable(state, &survey->easing);
    if (survey->usable * 100 >= state->tried)
        return;
    for (int i = 0; i < state->count && survey->rare_count < MOST_RARE_STARTS; i++)
        if (is_enough_for(&survey->easing, &state->falls[i]))
            survey->rare[survey->rare_count++] = state->falls[i].start;
}

static struct easing allowed_easing(const struct scene *scene)
{
    struct easing allowed = easing_in_full();
    if (scene->has_search_seconds)
        allowed.steps[STANDARD_LEAST_TIME] = allowed.steps[STANDARD_MOST_TIME] = 0;
    return allowed;
}

/* Falls are simulated under these, so that even those that the user's keys rule out are seen. */
static struct standards loosest(const struct standards *usual)
{
    const struct easing full = easing_in_full();
    struct standards standards = standards_eased(usual, &full);
    standards.least_frames = 0;
    standards.most_frames =
        int_clamp(30 * usual->time_unit, standards.most_frames, MAX_FALL_FRAMES);
    return standards;
}

void survey_body(struct drop_tester *tester, const struct survey_request *request,
                 struct body_survey *survey)
{
    const struct scene *scene = &tester->show->scene;
    struct survey_state *state = NEW_ARRAY(struct survey_state, 1);
    state->tester = tester;
    state->usual = tester->standards[request->body];
    state->allowed = allowed_easing(scene);
    state->stuck = NEW_ARRAY(int, scene->pegs.rows);
    *survey = (struct body_survey){.shortest = INT_MAX};

    const int enough = LEAST_DROPS * request->least_percent / 100;
    struct rng rng = rng_start(request->seed, UINT64_MAX - (uint64_t)request->body);
    tester->standards[request->body] = loosest(&state->usual);
    int work = 0;
    while (state->usual_count < enough && state->tried < LEAST_DROPS && work < request->most_work)
        work += try_drop(state, start_at_random(tester, request->body, &rng), survey);
    const bool is_usual = state->usual_count >= enough;
    while (!is_usual && state->count < LEAST_FALLS && work < request->most_work)
        work += try_drop(state, start_at_random(tester, request->body, &rng), survey);
    tester->standards[request->body] = state->usual;

    survey->is_blocked = survey->longest == 0;
    survey->usual_hits = state->hits / int_max(state->hitters, 1);
    survey->usable = state->usual_count;
    if (!is_usual && state->count > 0)
        choose_easing(state, request->least_percent, survey);
    for (int row = 0; row < scene->pegs.rows; row++)
        if (state->stuck[row] > state->stuck[survey->stuck_row])
            survey->stuck_row = row;
    for (int i = 0; i < state->count; i++)
        fall_free(&state->falls[i].fall);
    free(state->stuck);
    free(state);
}
