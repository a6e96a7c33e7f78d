#include "search/sync/timed_choice.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "shuffle/sync/beat_worth.h"

enum {
    MOST_PLACES = 6,     /* among which a fall's price is shared */
    USUAL_BYTES = 50,    /* of a fall, which the price is for */
    UNPACKED_PRICE = 15, /* packing may spoil a close fit */
    HIT_VALUE = 40,
};

void timed_choice_free(struct timed_choice *choice)
{
    free(choice->list);
    free(choice->plan.items);
}

void timed_choice_take_all(struct timed_choice *choice)
{
    choice->count = choice->falls->count;
    choice->list = memory_resize(choice->list, choice->count + 1, sizeof *choice->list);
    for (int i = 0; i < choice->count; i++)
        choice->list[i] = i;
}

/* A group is launched whole before the next begins. */
static int track_delay(const void *context, int leader, int follower)
{
    const struct timed_choice *choice = context;
    const struct tracks *tracks = choice->falls->population->tracks;
    const struct timed_fall *first = &choice->falls->items[choice->list[leader]];
    const struct timed_fall *second = &choice->falls->items[choice->list[follower]];
    int delay = first->rhythm.span;
    for (const struct timed_member *a = first->members; a < first->members + first->count; a++)
        for (const struct timed_member *b = second->members; b < second->members + second->count;
             b++)
            delay = int_max(delay, tracks_delay(tracks, a->candidate, b->candidate) + a->offset -
                                       b->offset);
    return delay;
}

/* A fall that suits many places in the tune is likely to be played again for nothing. */
static int price_of(const struct timed_falls *falls, int fall, int price)
{
    if (fall < falls->own)
        return 0;
    const int places = rhythm_places(&falls->items[fall].rhythm, &falls->map, 0, MOST_PLACES);
    const int packed = timed_fall_bytes(falls, fall);
    const int bytes = packed ? packed : timed_fall_first(falls, fall)->guess;
    return price * (USUAL_BYTES + bytes) / (2 * USUAL_BYTES) / int_max(places, 1) +
           (packed ? 0 : UNPACKED_PRICE);
}

static int drop_of(const struct timed_falls *falls, int fall, struct timed_member member)
{
    if (fall < falls->own)
        return falls->population->show->segments[member.candidate].drop;
    return falls->items[fall].cue ? falls->items[fall].cue->drop : -1;
}

/* shuffle will refuse a cue that cannot hold, so here it is just passed over. */
static struct timed_shots cued_launches(const struct timed_choice *choice)
{
    const struct timed_falls *falls = choice->falls;
    const struct scene *scene = &falls->population->show->scene;
    struct timed_shots pins = {0};
    for (int shot = 0; shot < choice->count; shot++) {
        const struct timed_fall *fall = &falls->items[choice->list[shot]];
        for (const struct timed_member *at = fall->members; at < fall->members + fall->count; at++)
            for (const struct cue *cue = scene->cues; cue < scene->cues + scene->cue_count; cue++) {
                const int start = cue->drop == drop_of(falls, choice->list[shot], *at)
                                      ? timed_fall_cued_start(falls, *at, cue)
                                      : -1;
                if (start >= 0)
                    timed_shots_add(&pins, (struct timed_shot){shot, start});
            }
    }
    return pins;
}

/* A cue names a new drop by its place. */
static void put_cued_in_place(struct timed_choice *choice)
{
    const struct timed_falls *falls = choice->falls;
    const int listed = falls->population->show->scene.drop_count;
    for (int i = falls->own; i < choice->count;) {
        const int fall = choice->list[i];
        const struct cue *cue = falls->items[fall].cue;
        const int place = cue ? falls->own + cue->drop - listed : i;
        if (place == i || place < falls->own || place >= choice->count) {
            i++;
            continue;
        }
        choice->list[i] = choice->list[place];
        choice->list[place] = fall;
    }
}

void timed_choice_plan(struct timed_choice *choice, int price)
{
    const struct timed_falls *falls = choice->falls;
    put_cued_in_place(choice);
    struct rhythm *rhythms = NEW_ARRAY(struct rhythm, choice->count);
    int *prices = price ? NEW_ARRAY(int, choice->count) : NULL;
    for (int i = 0; i < choice->count; i++) {
        rhythms[i] = falls->items[choice->list[i]].rhythm;
        if (prices)
            prices[i] = price_of(falls, choice->list[i], price);
    }
    const struct beat_task task = {
        .scene = &falls->population->show->scene,
        .map = &falls->map,
        .rhythms = rhythms,
        .count = choice->count,
        .required = falls->own,
        .prices = prices,
        .delay = track_delay,
        .context = choice,
        .slots = falls->slots,
        .pins = cued_launches(choice),
    };
    free(choice->plan.items);
    choice->plan = task.count ? beat_plan(&task) : (struct timed_shots){0};
    for (int i = 0; i < choice->plan.count; i++)
        choice->plan.items[i].shot = choice->list[choice->plan.items[i].shot];
    free(task.pins.items);
    free(prices);
    free(rhythms);
}

/* Keeps the scene's own falls, the cued ones, and those whose value is above zero. */
static void keep_valued(struct timed_choice *choice, const int *values)
{
    int kept = choice->falls->own;
    for (int i = kept; i < choice->count; i++)
        if (values[choice->list[i]] > 0 || choice->falls->items[choice->list[i]].cue)
            choice->list[kept++] = choice->list[i];
    choice->count = kept;
}

/* The place of the new fall of least value, or -1. Every body keeps one for as long as it can. */
static int least_valued(const struct timed_choice *choice, const int *values)
{
    const struct timed_fall *items = choice->falls->items;
    int shares[MAX_BODIES] = {0}, least = -1;
    int64_t least_value = INT64_MAX;
    for (int i = 0; i < choice->count; i++)
        shares[items[choice->list[i]].rhythm.body]++;
    for (int i = choice->falls->own; i < choice->count; i++) {
        const int fall = choice->list[i];
        const int64_t value =
            values[fall] + (int64_t)(shares[items[fall].rhythm.body] == 1) * INT32_MAX;
        if (value < least_value && !items[fall].cue) {
            least_value = value;
            least = i;
        }
    }
    return least;
}

/* A loop cannot do without a launch on frame 0, so that one counts for more. */
void timed_choice_keep_played(struct timed_choice *choice, int most)
{
    const struct timed_falls *falls = choice->falls;
    int *values = NEW_ARRAY(int, falls->count);
    for (int i = 0; i < choice->plan.count; i++) {
        const struct timed_shot launch = choice->plan.items[i];
        const int value = LAUNCH_WORTH + HIT_VALUE * falls->items[launch.shot].rhythm.hit_count;
        const int last_start = launch.start + falls->items[launch.shot].rhythm.span;
        values[launch.shot] += last_start % falls->map.beats.length == 0 ? 10 * value : value;
    }
    keep_valued(choice, values);
    while (timed_choice_new_falls(choice) > most) {
        const int least = least_valued(choice, values);
        if (least < 0)
            break;
        values[choice->list[least]] = 0;
        keep_valued(choice, values);
    }
    free(values);
}

void timed_choice_keep_packed(struct timed_choice *choice)
{
    int *bytes = NEW_ARRAY(int, choice->falls->count);
    for (int i = 0; i < choice->falls->count; i++)
        bytes[i] = timed_fall_bytes(choice->falls, i);
    keep_valued(choice, bytes);
    free(bytes);
}

/* Those that are packed have been in some plan, so they come first. */
void timed_choice_pad(struct timed_choice *choice, int count)
{
    const struct timed_falls *falls = choice->falls;
    bool *is_listed = NEW_ARRAY(bool, falls->count);
    choice->list = memory_resize(choice->list, falls->count + 1, sizeof *choice->list);
    for (int i = 0; i < choice->count; i++)
        is_listed[choice->list[i]] = true;
    for (int packed = 1; packed >= 0; packed--)
        for (int fall = 0; fall < falls->count && timed_choice_new_falls(choice) < count; fall++)
            if (!is_listed[fall] && (timed_fall_bytes(falls, fall) > 0) == packed)
                choice->list[choice->count++] = fall;
    put_cued_in_place(choice);
    free(is_listed);
}

bool *timed_choice_struck(const struct timed_choice *choice)
{
    const struct beat_map *map = &choice->falls->map;
    bool *struck = NEW_ARRAY(bool, map->beats.count);
    for (int i = 0; i < choice->plan.count; i++) {
        const struct timed_shot launch = choice->plan.items[i];
        const struct rhythm *rhythm = &choice->falls->items[launch.shot].rhythm;
        for (int hit = 0; hit < rhythm->hit_count; hit++) {
            const int frame = launch.start + rhythm->hits[hit];
            if (map->distances[frame] <= BEAT_TOLERANCE)
                struck[map->numbers[frame] % map->beats.count] = true;
        }
    }
    return struck;
}
