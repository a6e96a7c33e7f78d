#include "shuffle/sync/beat_plan.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "shuffle/sync/beat_beam.h"

enum {
    OPENING_LOOKAHEAD = 3, /* in falls */
    MOST_ATTEMPTS = 6,
};

/* A group that closes a loop starts before the loop point, where the beam search cannot put it. */
static bool pin_closing_group(struct beat_rules *rules)
{
    const struct beat_task *task = rules->task;
    struct timed_shot best = {0, 0};
    int least_misses = INT_MAX;
    for (int shot = 0; shot < task->count; shot++) {
        const int start = floor_mod(-task->rhythms[shot].span, task->map->beats.length);
        const int misses = rhythm_misses(&task->rhythms[shot], task->map, start);
        if (misses < least_misses && beat_rules_safe_starts(rules, shot, start) & 1) {
            least_misses = misses;
            best = (struct timed_shot){shot, start};
        }
    }
    if (best.start > 0)
        beat_rules_pin(rules, best);
    return best.start > 0;
}

/* The end of a loop must suit its start, so the first launches are settled first, as pins. */
static void pin_opening(struct beat_rules *rules)
{
    const int length = rules->task->map->beats.length;
    const bool from_zero = !pin_closing_group(rules);
    /* A second pin of that group could take the only room that another has. */
    const int closer = from_zero ? -1 : rules->pins.items[rules->pins.count - 1].shot;
    /* The first beats are left to the bodies that are still falling from the pass before. */
    rules->first_wanted_beat = rules->task->map->numbers[rules->mean_length / 2];
    const struct timed_shots opening =
        beat_beam_search(rules, int_min(length, OPENING_LOOKAHEAD * rules->reach), from_zero);
    rules->first_wanted_beat = 0;
    for (int i = 0; i < opening.count; i++)
        if (opening.items[i].shot != closer &&
            opening.items[i].start <= int_min(rules->mean_length / 2, length / 4))
            beat_rules_pin(rules, opening.items[i]);
    free(opening.items);
}

static struct timed_shots plan_around_pins(struct beat_rules *rules)
{
    struct timed_shots plan = beat_beam_search(rules, rules->task->map->beats.length, false);
    for (int i = 0; i < rules->pins.count; i++)
        timed_shots_add(&plan, rules->pins.items[i]);
    return plan;
}

/*
 * Pins it where it misses least; of such frames, on the first after `wish`, so that they spread.
 * One that could keep time is rather left out than played off the beat.
 */
static bool pin_at_best(struct beat_rules *rules, int shot, int wish)
{
    const struct beat_task *task = rules->task;
    const int length = task->map->beats.length;
    const bool may_miss = !rules->keeps_time || rules->most_misses[shot] > 0;
    const int64_t too_costly = may_miss ? INT64_MAX : length;
    int64_t least_cost = too_costly;
    struct timed_shot best = {shot, 0};
    for (int first = task->first_free; first < length; first += WINDOW_FRAMES)
        for (uint64_t starts = beat_rules_safe_starts(rules, shot, first); starts;
             starts &= starts - 1) {
            const struct timed_shot pin = {shot, first + __builtin_ctzll(starts)};
            const int misses = rhythm_misses(&task->rhythms[shot], task->map, pin.start);
            const int64_t cost = (int64_t)misses * length + floor_mod(pin.start - wish, length);
            if (cost < least_cost && beat_rules_have_room(rules, pin, NULL, 0)) {
                least_cost = cost;
                best = pin;
            }
        }
    if (least_cost < too_costly)
        beat_rules_pin(rules, best);
    return least_cost < too_costly;
}

/* The shots that must be played and that the list lacks; with `off_beat`, only those that miss. */
static int list_unplayed(const struct beat_rules *rules, const struct timed_shots *launches,
                         bool off_beat, int *shots)
{
    bool *played = NEW_ARRAY(bool, rules->task->count);
    int count = 0;
    for (int i = 0; i < launches->count; i++)
        played[launches->items[i].shot] = true;
    for (int shot = 0; shot < rules->task->required; shot++)
        if (!played[shot] && (!off_beat || rules->most_misses[shot] > 0))
            shots[count++] = shot;
    free(played);
    return count;
}

/* Returns whether it pinned any. */
static bool pin_unplayed(struct beat_rules *rules, const struct timed_shots *launches,
                         bool off_beat)
{
    int *shots = NEW_ARRAY(int, rules->task->required);
    const int count = list_unplayed(rules, launches, off_beat, shots);
    const int64_t length = rules->task->map->beats.length;
    bool has_pinned = false;
    for (int i = 0; i < count; i++)
        has_pinned |= pin_at_best(rules, shots[i], (int)(length * (2 * i + 1) / (2 * count)));
    free(shots);
    return has_pinned;
}

/* A new pin may push out the only launch of another shot. So the last attempt pins one of each. */
static void pin_first_launches(struct beat_rules *rules, const struct timed_shots *plan)
{
    bool *has_pin = NEW_ARRAY(bool, rules->task->count);
    for (int i = 0; i < rules->pins.count; i++)
        has_pin[rules->pins.items[i].shot] = true;
    for (const struct timed_shot *at = plan->items; at < plan->items + plan->count; at++)
        if (at->shot < rules->task->required && !has_pin[at->shot]) {
            has_pin[at->shot] = true;
            beat_rules_pin(rules, *at);
        }
    free(has_pin);
}

/* A short show plays those that suit it, as one without "sync" may cut its round short. */
static bool has_time_for_all(const struct beat_rules *rules)
{
    const struct beat_task *task = rules->task;
    const int frames = task->map->beats.length - (task->map->beats.loop ? 0 : rules->mean_length);
    int64_t needed = 0;
    for (int shot = 0; shot < task->required; shot++)
        needed += task->rhythms[shot].body_frames;
    return needed * 100 <= (int64_t)frames * task->slots * PERCENT_OF_FULL_PACE;
}

struct timed_shots beat_plan(const struct beat_task *task)
{
    struct beat_rules rules = beat_rules_of(task);
    if (task->map->beats.loop)
        pin_opening(&rules);
    /* The beam would never choose these. Pinned first, they stand alike in search's plans. */
    if (rules.keeps_time)
        pin_unplayed(&rules, &rules.pins, true);
    struct timed_shots plan = plan_around_pins(&rules);
    for (int attempt = 1; attempt <= MOST_ATTEMPTS && has_time_for_all(&rules); attempt++) {
        if (attempt == MOST_ATTEMPTS)
            pin_first_launches(&rules, &plan);
        if (!pin_unplayed(&rules, &plan, false))
            break;
        free(plan.items);
        plan = plan_around_pins(&rules);
    }
    beat_rules_free(&rules);
    return plan;
}
