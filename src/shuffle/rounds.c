#include "shuffle/rounds.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* A segment's standing in the current round. */
enum turn { TO_PLAY, PLAYED_FREELY, TAKEN /* by a pin, passed or still to come */ };

enum progress {
    GOING_ON,
    ROUND_OVER,
    SHOW_OVER,
    PIN_OVERLOOKED, /* a pin fell inside a round that had played its segment already */
};

struct dealer {
    struct timeline *timeline;
    const struct show *show;
    const struct round_rules *rules;
    struct planner *planner;
    struct rng *rng;
    int cursor; /* the launches from here on are pins that are still to come */
};

struct round {
    int first;        /* the cursor at its start */
    int *deck;        /* the order in which segments are considered */
    uint8_t *opening; /* the turns before the first attempt: kept entries may have had theirs */
    uint8_t *turns;
    int pins_claimed; /* the next pins that belong to this round */
    int pins_passed;
    bool closing; /* it leaves the closer for last */
};

int *shuffled_deck(int count, struct rng *rng)
{
    int *deck = NEW_ARRAY(int, count);
    for (int i = 0; i < count; i++) {
        const int other = rng_below(rng, i + 1);
        deck[i] = deck[other];
        deck[other] = i;
    }
    return deck;
}

/* In a loop of exact length, the closer is the last of them. */
static int pins_ahead(const struct dealer *dealer)
{
    return dealer->timeline->count - dealer->cursor + (dealer->timeline->period != 0);
}

static struct entry pin_ahead(const struct dealer *dealer, int ahead)
{
    const struct timeline *timeline = dealer->timeline;
    if (dealer->cursor + ahead < timeline->count)
        return timeline->launches[dealer->cursor + ahead].entry;
    return (struct entry){timeline->period, timeline->launches[0].entry.segment, NO_COLOR};
}

static struct entry latest_entry(const struct dealer *dealer)
{
    return dealer->cursor ? dealer->timeline->launches[dealer->cursor - 1].entry
                          : (struct entry){0, -1, NO_COLOR};
}

static bool launch_next(struct dealer *dealer, int segment)
{
    const int due = planner_due(dealer->planner, dealer->cursor, latest_entry(dealer).start);
    const struct launch launch = {{due, segment, NO_COLOR}, false};
    if (!timeline_insert_soonest(dealer->timeline, dealer->cursor, launch))
        return false;
    dealer->cursor++;
    return true;
}

static void take_back(struct dealer *dealer, int cursor)
{
    while (dealer->cursor > cursor)
        if (!dealer->timeline->launches[--dealer->cursor].pinned)
            timeline_remove(dealer->timeline, dealer->cursor);
}

/* Launches the hand's segment at `step` or, failing that, any later one that fits. */
static bool launch_from(struct dealer *dealer, struct hand *hand, int step)
{
    const bool has_choice =
        dealer->show->segment_count > 1 && (hand->count - step > 1 || pins_ahead(dealer) > 0);
    for (int i = step; i < hand->count; i++) {
        const int segment = hand->segments[i];
        if ((segment != latest_entry(dealer).segment || !has_choice) &&
            launch_next(dealer, segment)) {
            hand->segments[i] = hand->segments[step];
            hand->segments[step] = segment;
            return true;
        }
    }
    return false;
}

/* Returns whether the hand holds all that is left to play. */
static bool deal_hand(const struct dealer *dealer, const struct round *round, struct hand *hand)
{
    hand->count = 0;
    for (int i = 0; i < dealer->show->segment_count; i++) {
        if (round->turns[round->deck[i]] != TO_PLAY)
            continue;
        if (hand->count == HAND_SIZE)
            return false;
        hand->segments[hand->count++] = round->deck[i];
    }
    return true;
}

/* The round before ended with the segment of the next pin: the pin is its turn there instead. */
static enum progress yield_to_pin(struct dealer *dealer)
{
    take_back(dealer, dealer->cursor - 1);
    if (dealer->cursor == dealer->timeline->count)
        return SHOW_OVER;
    dealer->cursor++;
    return ROUND_OVER;
}

static enum progress pass_pin(struct dealer *dealer, struct round *round)
{
    if (pins_ahead(dealer) == 0)
        return SHOW_OVER;
    const int segment = pin_ahead(dealer, 0).segment;
    uint8_t *turn = &round->turns[segment];
    if (*turn == PLAYED_FREELY)
        return PIN_OVERLOOKED;
    if (dealer->show->segment_count > 1 && latest_entry(dealer).segment == segment &&
        !dealer->timeline->launches[dealer->cursor - 1].pinned)
        return yield_to_pin(dealer);
    if (dealer->cursor == dealer->timeline->count)
        return SHOW_OVER;
    *turn = TAKEN;
    dealer->cursor++;
    round->pins_passed++;
    return GOING_ON;
}

static enum progress play_hand(struct dealer *dealer, struct round *round)
{
    struct hand hand;
    const bool is_last = deal_hand(dealer, round, &hand);
    if (hand.count == 0 && round->pins_passed >= round->pins_claimed)
        return ROUND_OVER;

    /* Half of a full hand goes back to the deck, so that every choice is a wide one. */
    const int steps = is_last ? hand.count : HAND_SIZE / 2;
    planner_order(dealer->planner, dealer->timeline, dealer->cursor, &hand, steps,
                  is_last && round->closing, dealer->rng);
    int step = 0;
    for (; step < steps && launch_from(dealer, &hand, step); step++)
        round->turns[hand.segments[step]] = PLAYED_FREELY;
    return step > 0 && step == steps ? GOING_ON : pass_pin(dealer, round);
}

static enum progress attempt_round(struct dealer *dealer, struct round *round)
{
    take_back(dealer, round->first);
    memcpy(round->turns, round->opening, dealer->show->segment_count);
    for (int i = 0; i < round->pins_claimed; i++)
        round->turns[pin_ahead(dealer, i).segment] = TAKEN;
    if (round->closing)
        round->turns[dealer->timeline->launches[0].entry.segment] = TAKEN;
    round->pins_passed = 0;

    enum progress progress;
    while ((progress = play_hand(dealer, round)) == GOING_ON)
        continue;
    return progress;
}

/* Which pins fall inside a round is known only once it is played, so it may take a few tries. */
static enum progress settle_round(struct dealer *dealer, struct round *round)
{
    enum progress progress;
    while ((progress = attempt_round(dealer, round)) == PIN_OVERLOOKED)
        round->pins_claimed = round->pins_passed + 1;
    return progress;
}

/* Those that even the quickest round could not finish before. */
static int pins_surely_inside(const struct dealer *dealer, const struct round *round)
{
    int to_play = 0, pins = 0;
    for (int i = 0; i < dealer->show->segment_count; i++)
        to_play += round->opening[i] == TO_PLAY;
    const int64_t least_span = (int64_t)(to_play - 1) * dealer->rules->pace / (2 * PACE_ONE);
    while (pins < pins_ahead(dealer) &&
           pin_ahead(dealer, pins).start < latest_entry(dealer).start + least_span)
        pins++;
    return pins;
}

static bool is_long_enough(const struct dealer *dealer)
{
    const struct timeline *timeline = dealer->timeline;
    if (timeline->deadline || pins_ahead(dealer) > 0)
        return false;
    const int reached = dealer->show->scene.loop ? latest_entry(dealer).start
                                                 : timeline_end_of(timeline, dealer->cursor - 1);
    return reached >= dealer->rules->enough;
}

static enum progress play_round(struct dealer *dealer, struct round *round)
{
    round->first = dealer->cursor;
    round->pins_claimed = pins_surely_inside(dealer, round);
    const enum progress progress = settle_round(dealer, round);
    if (progress == SHOW_OVER || !is_long_enough(dealer))
        return progress;
    if (!dealer->show->scene.loop)
        return SHOW_OVER;
    if (round->turns[dealer->timeline->launches[0].entry.segment] != PLAYED_FREELY)
        return ROUND_OVER;

    /* Play it once more without the closer. Every pin that is left must still fall inside. */
    round->closing = true;
    round->pins_claimed = round->pins_passed;
    settle_round(dealer, round);
    return SHOW_OVER;
}

/* Kept entries have had their turn in the round that they leave unfinished. Returns how many. */
static int take_turns(const struct script *kept, int count, uint8_t *turns)
{
    int taken = 0;
    for (int i = 0; i < kept->count; i++) {
        uint8_t *turn = &turns[kept->entries[i].segment];
        taken += *turn == TO_PLAY;
        *turn = TAKEN;
        if (taken == count) {
            memset(turns, TO_PLAY, count);
            taken = 0;
        }
    }
    return taken;
}

bool rounds_are_whole(const struct script *script, int segment_count)
{
    uint8_t *turns = NEW_ARRAY(uint8_t, segment_count);
    const bool whole = script->count > 0 && take_turns(script, segment_count, turns) == 0;
    free(turns);
    return whole;
}

static int expected_launches(const struct timeline *timeline, const struct round_rules *rules)
{
    const struct show *show = timeline->limits->show;
    const int64_t frames = int_max(show->scene.show_frames, rules->enough);
    const int64_t launches = frames * PACE_ONE / rules->pace;
    return launches > MAX_ENTRIES ? MAX_ENTRIES : int_max((int)launches, show->segment_count);
}

void rounds_play(struct timeline *timeline, const struct round_rules *rules, struct rng *rng)
{
    const struct show *show = timeline->limits->show;
    struct dealer dealer = {timeline, show, rules, NULL, rng, 0};
    dealer.planner = planner_new(timeline->limits, rules->pace, expected_launches(timeline, rules));
    uint8_t *opening = NEW_ARRAY(uint8_t, show->segment_count);
    uint8_t *turns = NEW_ARRAY(uint8_t, show->segment_count);
    take_turns(rules->kept, show->segment_count, opening);
    dealer.cursor = show->scene.loop + rules->kept->count;
    planner_remember(dealer.planner, timeline, 0, dealer.cursor);

    enum progress progress = ROUND_OVER;
    while (progress != SHOW_OVER && timeline->count <= MAX_ENTRIES &&
           latest_entry(&dealer).start <= MAX_SHOW_FRAMES) {
        struct round round = {.opening = opening, .turns = turns};
        round.deck = shuffled_deck(show->segment_count, rng);
        progress = play_round(&dealer, &round);
        planner_remember(dealer.planner, timeline, round.first, dealer.cursor);
        memset(opening, TO_PLAY, show->segment_count);
        free(round.deck);
    }
    free(opening);
    free(turns);
    planner_free(dealer.planner);
}
