#include "shuffle/rounds.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* A shot's standing in the current round. */
enum turn { TO_PLAY, PLAYED_FREELY, TAKEN /* by a pin, passed or still to come */ };

enum progress {
    GOING_ON,
    ROUND_OVER,
    SHOW_OVER,
    PIN_OVERLOOKED, /* a pin fell inside a round that had played its shot already */
};

struct round_maker {
    struct schedule *schedule;
    const struct show *show;
    int shot_count;
    const struct round_rules *rules;
    struct planner *planner;
    struct rng *rng;
    int cursor; /* the launches from here on are pins that are still to come */
};

struct round {
    int first;        /* the cursor at its start */
    int *order;       /* the order in which shots are considered */
    uint8_t *opening; /* the turns before the first attempt: kept entries may have had theirs */
    uint8_t *turns;
    int pins_claimed; /* the next pins that belong to this round */
    int pins_passed;
    bool closing; /* it leaves the closer for last */
};

int *random_order(int count, struct rng *rng)
{
    int *order = NEW_ARRAY(int, count);
    for (int i = 0; i < count; i++) {
        const int other = rng_below(rng, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

/* In a loop of exact length, the closer is the last of them. */
static int pins_ahead(const struct round_maker *maker)
{
    return maker->schedule->count - maker->cursor + (maker->schedule->period != 0);
}

static struct shot_entry pin_ahead(const struct round_maker *maker, int ahead)
{
    const struct schedule *schedule = maker->schedule;
    if (maker->cursor + ahead < schedule->count)
        return schedule->launches[maker->cursor + ahead].entry;
    return (struct shot_entry){schedule->period + schedule->launches[0].entry.start,
                               schedule->launches[0].entry.shot};
}

static struct shot_entry latest_entry(const struct round_maker *maker)
{
    return maker->cursor ? maker->schedule->launches[maker->cursor - 1].entry
                         : (struct shot_entry){0, -1};
}

static bool launch_next(struct round_maker *maker, int shot)
{
    const int due = planner_due(maker->planner, maker->cursor, latest_entry(maker).start);
    const struct schedule_item launch = {{due, shot}, false};
    if (!schedule_insert_soonest(maker->schedule, maker->cursor, launch))
        return false;
    maker->cursor++;
    return true;
}

static void take_back(struct round_maker *maker, int cursor)
{
    while (maker->cursor > cursor)
        if (!maker->schedule->launches[--maker->cursor].pinned)
            schedule_remove(maker->schedule, maker->cursor);
}

/* Launches the choice at `step` or, failing that, any later one that fits. */
static bool launch_from(struct round_maker *maker, struct choices *choices, int step)
{
    const bool has_choice =
        maker->shot_count > 1 && (choices->count - step > 1 || pins_ahead(maker) > 0);
    for (int i = step; i < choices->count; i++) {
        const int shot = choices->shots[i];
        if ((shot != latest_entry(maker).shot || !has_choice) && launch_next(maker, shot)) {
            choices->shots[i] = choices->shots[step];
            choices->shots[step] = shot;
            return true;
        }
    }
    return false;
}

/* Returns whether the choices hold all that is left to play. */
static bool list_choices(const struct round_maker *maker, const struct round *round,
                         struct choices *choices)
{
    choices->count = 0;
    for (int i = 0; i < maker->shot_count; i++) {
        if (round->turns[round->order[i]] != TO_PLAY)
            continue;
        if (choices->count == MAX_CHOICES)
            return false;
        choices->shots[choices->count++] = round->order[i];
    }
    return true;
}

/* The last round ended with the next pin's shot. The pin replaces that launch. */
static enum progress give_turn_to_pin(struct round_maker *maker)
{
    take_back(maker, maker->cursor - 1);
    if (maker->cursor == maker->schedule->count)
        return SHOW_OVER;
    maker->cursor++;
    return ROUND_OVER;
}

static enum progress pass_pin(struct round_maker *maker, struct round *round)
{
    if (pins_ahead(maker) == 0)
        return SHOW_OVER;
    const int shot = pin_ahead(maker, 0).shot;
    uint8_t *turn = &round->turns[shot];
    if (*turn == PLAYED_FREELY)
        return PIN_OVERLOOKED;
    if (maker->shot_count > 1 && latest_entry(maker).shot == shot &&
        !maker->schedule->launches[maker->cursor - 1].pinned)
        return give_turn_to_pin(maker);
    if (maker->cursor == maker->schedule->count)
        return SHOW_OVER;
    *turn = TAKEN;
    maker->cursor++;
    round->pins_passed++;
    return GOING_ON;
}

static enum progress play_choices(struct round_maker *maker, struct round *round)
{
    struct choices choices;
    const bool is_last = list_choices(maker, round, &choices);
    if (choices.count == 0 && round->pins_passed >= round->pins_claimed)
        return ROUND_OVER;

    /* Only half of a full list is launched, so that even its last launch is chosen among many. */
    const int steps = is_last ? choices.count : MAX_CHOICES / 2;
    planner_order(maker->planner, maker->schedule, maker->cursor, &choices, steps,
                  is_last && round->closing, maker->rng);
    int step = 0;
    for (; step < steps && launch_from(maker, &choices, step); step++)
        round->turns[choices.shots[step]] = PLAYED_FREELY;
    return step > 0 && step == steps ? GOING_ON : pass_pin(maker, round);
}

static enum progress attempt_round(struct round_maker *maker, struct round *round)
{
    take_back(maker, round->first);
    memcpy(round->turns, round->opening, maker->shot_count);
    for (int i = 0; i < round->pins_claimed; i++)
        round->turns[pin_ahead(maker, i).shot] = TAKEN;
    if (round->closing)
        round->turns[maker->schedule->launches[0].entry.shot] = TAKEN;
    round->pins_passed = 0;

    enum progress progress;
    while ((progress = play_choices(maker, round)) == GOING_ON)
        continue;
    return progress;
}

/* Which pins fall inside a round is known only once it is played, so it may take a few tries. */
static enum progress settle_round(struct round_maker *maker, struct round *round)
{
    enum progress progress;
    while ((progress = attempt_round(maker, round)) == PIN_OVERLOOKED)
        round->pins_claimed = round->pins_passed + 1;
    return progress;
}

/* How many pins come too soon for even the quickest round to end before them. */
static int pins_surely_inside(const struct round_maker *maker, const struct round *round)
{
    int to_play = 0, pins = 0;
    for (int i = 0; i < maker->shot_count; i++)
        to_play += round->opening[i] == TO_PLAY;
    const int64_t least_span = (int64_t)(to_play - 1) * maker->rules->pace / (2 * PACE_ONE);
    while (pins < pins_ahead(maker) &&
           pin_ahead(maker, pins).start < latest_entry(maker).start + least_span)
        pins++;
    return pins;
}

static bool is_long_enough(const struct round_maker *maker)
{
    const struct schedule *schedule = maker->schedule;
    if (schedule->deadline || pins_ahead(maker) > 0)
        return false;
    const struct shot_entry latest = latest_entry(maker);
    const int reached = maker->show->scene.loop
                            ? latest.start + limits_shot(schedule->limits, latest.shot)->span
                            : schedule_end_of(schedule, maker->cursor - 1);
    return reached >= maker->rules->enough;
}

static enum progress play_round(struct round_maker *maker, struct round *round)
{
    round->first = maker->cursor;
    round->pins_claimed = pins_surely_inside(maker, round);
    const enum progress progress = settle_round(maker, round);
    if (progress == SHOW_OVER || !is_long_enough(maker))
        return progress;
    if (!maker->show->scene.loop)
        return SHOW_OVER;
    if (round->turns[maker->schedule->launches[0].entry.shot] != PLAYED_FREELY)
        return ROUND_OVER;

    /* Play it once more without the closer. Every pin that is left must still fall inside. */
    round->closing = true;
    round->pins_claimed = round->pins_passed;
    settle_round(maker, round);
    return SHOW_OVER;
}

/* Kept entries have had their turn in the round that they leave unfinished. Returns how many. */
static int take_turns(const struct script *kept, const struct shots *shots, uint8_t *turns)
{
    const int count = shots->count;
    int taken = 0;
    for (int i = 0; i < kept->count; i++) {
        if (!shot_begins_with(shots, kept->entries[i].segment))
            continue;
        uint8_t *turn = &turns[shots->shot_of[kept->entries[i].segment]];
        taken += *turn == TO_PLAY;
        *turn = TAKEN;
        if (taken == count) {
            memset(turns, TO_PLAY, count);
            taken = 0;
        }
    }
    return taken;
}

bool rounds_are_whole(const struct script *script, const struct shots *shots)
{
    uint8_t *turns = NEW_ARRAY(uint8_t, shots->count);
    const bool whole = script->count > 0 && take_turns(script, shots, turns) == 0;
    free(turns);
    return whole;
}

static int expected_launches(const struct schedule *schedule, const struct round_rules *rules)
{
    const struct show *show = schedule->limits->show;
    const int64_t frames = int_max(show->scene.show_frames, rules->enough);
    const int64_t launches = frames * PACE_ONE / rules->pace;
    return launches > MAX_ENTRIES ? MAX_ENTRIES
                                  : int_max((int)launches, schedule->limits->shots.count);
}

void rounds_play(struct schedule *schedule, const struct round_rules *rules, struct rng *rng)
{
    const struct show *show = schedule->limits->show;
    const struct shots *shots = &schedule->limits->shots;
    const int origin = show->scene.loop ? schedule->launches[0].entry.start : 0;
    struct round_maker maker = {schedule, show, shots->count, rules, NULL, rng, 0};
    maker.planner =
        planner_new(schedule->limits, origin, rules->pace, expected_launches(schedule, rules));
    uint8_t *opening = NEW_ARRAY(uint8_t, shots->count);
    uint8_t *turns = NEW_ARRAY(uint8_t, shots->count);
    take_turns(rules->kept, shots, opening);
    maker.cursor = show->scene.loop + shots_in_script(shots, rules->kept);
    planner_remember(maker.planner, schedule, 0, maker.cursor);

    enum progress progress = ROUND_OVER;
    while (progress != SHOW_OVER && schedule->count <= MAX_ENTRIES &&
           latest_entry(&maker).start <= MAX_SHOW_FRAMES) {
        struct round round = {.opening = opening, .turns = turns};
        round.order = random_order(shots->count, rng);
        progress = play_round(&maker, &round);
        planner_remember(maker.planner, schedule, round.first, maker.cursor);
        memset(opening, TO_PLAY, shots->count);
        free(round.order);
    }
    free(opening);
    free(turns);
    planner_free(maker.planner);
}
