#include "shuffle/sync/beat_rules.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

static int window_count(const struct beat_task *task)
{
    return (int)ceil_div(task->map->beats.length, WINDOW_FRAMES);
}

/* Shots that keep time start only where they do. Others need a choice of places to fill a show. */
static void allow_misses(struct beat_rules *rules)
{
    enum { MOST_PLACES = 64 };
    const struct beat_task *task = rules->task;
    int perfect = 0;
    for (int i = 0; i < task->count; i++)
        perfect += rhythm_places(&task->rhythms[i], task->map, 0, 1);
    rules->keeps_time = 2 * perfect > task->count;
    const int enough = rules->keeps_time ? 1 : int_clamp(window_count(task) / 2, 1, MOST_PLACES);
    for (int i = 0; i < (rules->keeps_time ? task->required : task->count); i++)
        while (rules->most_misses[i] < task->rhythms[i].hit_count &&
               rhythm_places(&task->rhythms[i], task->map, rules->most_misses[i], enough) < enough)
            rules->most_misses[i]++;
}

struct beat_rules beat_rules_of(const struct beat_task *task)
{
    struct beat_rules rules = {
        .task = task,
        .most_misses = NEW_ARRAY(int, task->count),
        .delays = NEW_ARRAY(int *, task->count),
        .pinned_bodies = NEW_ARRAY(uint16_t, task->map->size),
        .pinned_beats = NEW_ARRAY(bool, task->map->size),
        .windows = NEW_ARRAY(struct start_list, window_count(task)),
    };
    int64_t lengths = 0, body_frames = 0;
    for (int i = 0; i < task->count; i++) {
        rules.reach = int_max(rules.reach, task->rhythms[i].length);
        lengths += task->rhythms[i].length;
        body_frames += task->rhythms[i].body_frames;
    }
    rules.mean_length = (int)(lengths / task->count);
    rules.mean_body_frames = (int)(body_frames / task->count);
    allow_misses(&rules);
    for (int i = 0; i < task->pins.count; i++)
        beat_rules_pin(&rules, task->pins.items[i]);
    return rules;
}

static void forget_window(struct beat_rules *rules, int number)
{
    free(rules->windows[number].items);
    rules->windows[number] = (struct start_list){0};
}

void beat_rules_free(struct beat_rules *rules)
{
    for (int i = 0; i < rules->task->count; i++)
        free(rules->delays[i]);
    for (int i = 0; i < window_count(rules->task); i++)
        forget_window(rules, i);
    free(rules->most_misses);
    free(rules->delays);
    free(rules->pins.items);
    free(rules->pinned_bodies);
    free(rules->pinned_beats);
    free(rules->windows);
}

static void mark_pin(struct beat_rules *rules, const struct rhythm *rhythm, int start)
{
    const struct beat_map *map = rules->task->map;
    for (int age = int_max(0, -start); age < int_min(rhythm->length, map->size - start); age++)
        rules->pinned_bodies[start + age] += rhythm->in_flight[age];
    for (int i = 0; i < rhythm->hit_count; i++) {
        const int frame = start + rhythm->hits[i];
        if (frame >= 0 && frame < map->size && map->distances[frame] <= BEAT_TOLERANCE)
            rules->pinned_beats[map->numbers[frame]] = true;
    }
}

/* How many passes before and after this one its pins also stand in. */
static int other_passes(const struct beat_rules *rules)
{
    const struct beats *beats = &rules->task->map->beats;
    return beats->loop ? rules->reach / beats->length + 1 : 0;
}

void beat_rules_pin(struct beat_rules *rules, struct timed_shot pin)
{
    const struct beat_task *task = rules->task;
    timed_shots_add(&rules->pins, pin);
    for (int pass = -other_passes(rules); pass <= other_passes(rules); pass++)
        mark_pin(rules, &task->rhythms[pin.shot], pin.start + pass * task->map->beats.length);
    for (int i = 0; i < window_count(task); i++)
        forget_window(rules, i);
}

/* The rows hold each delay plus one, so that zero is one that is not known yet. */
int beat_rules_delay(struct beat_rules *rules, int leader, int follower)
{
    const struct beat_task *task = rules->task;
    if (!rules->delays[leader])
        rules->delays[leader] = NEW_ARRAY(int, task->count);
    int *known = &rules->delays[leader][follower];
    if (*known == 0)
        *known = task->delay(task->context, leader, follower) + 1;
    return *known - 1;
}

static uint64_t starts_too_close(const struct beat_rules *rules, int shot, int first,
                                 struct timed_shot pin)
{
    const struct beat_task *task = rules->task;
    if (pin.start < first - rules->reach || pin.start >= first + WINDOW_FRAMES + rules->reach)
        return 0;
    const int before = int_max(1, task->delay(task->context, shot, pin.shot));
    const int after = int_max(1, task->delay(task->context, pin.shot, shot));
    return window_between(first, pin.start - before + 1, pin.start + after - 1);
}

uint64_t beat_rules_safe_starts(struct beat_rules *rules, int shot, int first)
{
    const struct beats *beats = &rules->task->map->beats;
    const int last = beats->length - (beats->loop ? 1 : rules->task->rhythms[shot].length);
    uint64_t starts = window_between(first, 0, last);
    for (int pass = -beats->loop; pass <= beats->loop; pass++)
        for (int i = 0; starts && i < rules->pins.count; i++) {
            struct timed_shot pin = rules->pins.items[i];
            pin.start += pass * beats->length;
            starts &= ~starts_too_close(rules, shot, first, pin);
        }
    return starts;
}

const struct start_list *beat_rules_window(struct beat_rules *rules, int number)
{
    const struct beat_task *task = rules->task;
    struct start_list *list = &rules->windows[number];
    if (list->items)
        return list;
    list->items = NEW_ARRAY(struct shot_starts, task->count);
    for (int shot = 0, first = number * WINDOW_FRAMES; shot < task->count; shot++) {
        uint64_t starts =
            rhythm_starts(&task->rhythms[shot], task->map, first, rules->most_misses[shot]);
        if (starts && (starts &= beat_rules_safe_starts(rules, shot, first)))
            list->items[list->count++] = (struct shot_starts){shot, starts};
    }
    list->items = memory_resize(list->items, list->count + 1, sizeof *list->items);
    return list;
}

bool beat_rules_have_room(const struct beat_rules *rules, struct timed_shot launch,
                          const uint16_t *others, int other_frames)
{
    const struct rhythm *rhythm = &rules->task->rhythms[launch.shot];
    const uint16_t *pinned = rules->pinned_bodies + launch.start;
    for (int age = 0; age < rhythm->length; age++)
        if (rhythm->in_flight[age] + pinned[age] + (age < other_frames ? others[age] : 0) >
            rules->task->slots)
            return false;
    return true;
}
