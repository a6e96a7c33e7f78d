#include "search/sync/supply.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "search/sync/climb.h"

enum {
    /* Frames to simulate. */
    WORK_A_FRAME = 5000, /* of the show */
    LEAST_WORK = 6000000,
    MOST_WORK = 100000000,
    RARE_WORK_FACTOR = 4,

    FALLS_FOR_A_GRID = 400, /* where any fall suits any beat */
    FALLS_A_WINDOW = 40,
    CHOICES_A_PICK = 6, /* with fewer, it tries for longer */
    MOST_FALLS = 4000,  /* in one gathering */
    MOST_PLACES = 800,
    ENOUGH_CLOSERS = 5,
    CLOSER_TRIES = 6,
    FALLS_FOR_A_CUE = 8,
    PLACES_A_NOTE = 3, /* which may be struck early, midway or late in a fall */
};

static int64_t usual_work(const struct timed_falls *falls)
{
    const int64_t work = (int64_t)WORK_A_FRAME * falls->map.beats.length;
    return work < LEAST_WORK ? LEAST_WORK : work > MOST_WORK ? MOST_WORK : work;
}

/* Frame 0, for the launch that closes a loop, and then `count` windows spread over the show. */
static int *spread_places(int windows, int count)
{
    int *frames = NEW_ARRAY(int, count + 1);
    for (int i = 0; i < count; i++)
        frames[i + 1] = (int)((int64_t)i * windows / count) * WINDOW_FRAMES + 1;
    return frames;
}

static int found(const struct timed_falls *falls)
{
    return falls->count - falls->own;
}

/* Where next to no fall keeps time, they may miss more and more beats. */
static bool gather_with_misses(struct timed_falls *falls, struct timed_order order, int least)
{
    bool ok = true;
    order.most_work /= RARE_WORK_FACTOR;
    while (ok && found(falls) < least && falls->misses < MOST_MISSES) {
        falls->misses = int_max(falls->misses + 1, 2 * falls->misses);
        ok = timed_falls_gather(falls, &order);
    }
    return ok;
}

static int count_closers(const struct timed_falls *falls)
{
    int count = 0;
    for (const struct timed_fall *fall = falls->items; fall < falls->items + falls->count; fall++) {
        const int start = floor_mod(-fall->rhythm.span, falls->map.beats.length);
        count += rhythm_misses(&fall->rhythm, &falls->map, start) <= falls->misses;
    }
    return count;
}

/* A loop has a launch on frame 0, whether or not that suits the beats. */
static bool gather_closers(struct timed_falls *falls, int body)
{
    struct timed_order order = {(const int[]){0}, 1, body, FALLS_A_WINDOW,
                                .most_work = LEAST_WORK / 8};
    bool ok = true;
    for (int i = 0; ok && i < CLOSER_TRIES && count_closers(falls) < ENOUGH_CLOSERS; i++) {
        ok = timed_falls_gather(falls, &order);
        order.may_hurry |= count_closers(falls) == 0;
    }
    return ok;
}

bool supply_everywhere(struct timed_falls *falls, int body, int wanted)
{
    const int windows = (int)ceil_div(falls->map.beats.length, WINDOW_FRAMES);
    const int count = int_min(windows, MOST_PLACES);
    const bool is_grid = timed_falls_have_grid(falls);
    const int picks = int_min(is_grid ? wanted : count, MOST_FALLS / CHOICES_A_PICK);
    int *frames = spread_places(windows, count);
    const int enough = is_grid ? int_max(FALLS_FOR_A_GRID, 2 * wanted) : FALLS_A_WINDOW * count;
    struct timed_order order = {frames, count + 1, body, int_min(enough, MOST_FALLS),
                                .most_work = usual_work(falls)};
    bool ok = timed_falls_gather(falls, &order);

    const bool are_rare = found(falls) < picks * CHOICES_A_PICK;
    if (ok && are_rare && found(falls) * RARE_WORK_FACTOR >= picks) {
        const struct timed_order more = {frames, count + 1, body,
                                         picks * CHOICES_A_PICK - found(falls),
                                         .most_work = RARE_WORK_FACTOR * usual_work(falls)};
        ok = timed_falls_gather(falls, &more);
    }
    ok = ok && gather_with_misses(falls, order, picks);
    ok = ok && (!falls->map.beats.loop || found(falls) == 0 || gather_closers(falls, body));
    free(frames);
    return ok;
}

/* Whether it can start there, after the cued falls that start earlier and before the others. */
static bool suits_other_cues(const struct timed_falls *falls, int fall, int start)
{
    const struct tracks *tracks = falls->population->tracks;
    const int own = falls->items[fall].members[0].candidate;
    for (const struct timed_fall *other = falls->items; other < falls->items + falls->count;
         other++) {
        if (!other->cue)
            continue;
        const int its = other->members[0].candidate;
        const int later = start - timed_fall_cued_start(falls, other->members[0], other->cue);
        if (later < tracks_delay(tracks, its, own) && -later < tracks_delay(tracks, own, its))
            return false;
    }
    return true;
}

bool supply_for_cue(struct timed_falls *falls, int body, const struct cue *cue)
{
    const int first = falls->count;
    struct timed_order order = {&cue->frame, 1, body, FALLS_FOR_A_CUE, LEAST_WORK / 4, .cue = cue};
    if (cue->frame >= falls->map.beats.length)
        return true;
    bool ok = timed_falls_gather(falls, &order);
    order.may_hurry = true;
    ok = ok && (falls->count > first || timed_falls_gather(falls, &order));
    for (int fall = first; ok && fall < falls->count; fall++) {
        ok = timed_falls_pack(falls, &fall, 1);
        const int start = timed_fall_cued_start(falls, falls->items[fall].members[0], cue);
        if (ok && start >= 0 && suits_other_cues(falls, fall, start)) {
            falls->items[fall].cue = cue;
            break;
        }
    }
    return ok;
}

bool supply_for_unstruck(struct timed_choice *choice)
{
    struct timed_falls *falls = choice->falls;
    const struct beats *beats = &falls->map.beats;
    const int fall_frames = falls->items[falls->count - 1].rhythm.length;
    bool *struck = timed_choice_struck(choice);
    int *frames = NEW_ARRAY(int, MOST_PLACES), count = 0;
    for (int beat = 0; beat < beats->count; beat++)
        for (int i = 0; i < PLACES_A_NOTE && !struck[beat] && count < MOST_PLACES; i++) {
            const int lead = WINDOW_FRAMES / 2 + fall_frames * (2 * i + 1) / (2 * PLACES_A_NOTE);
            const int frame = beats->frames[beat] - lead;
            frames[count++] = beats->loop ? floor_mod(frame, beats->length) : int_max(frame, 0);
        }
    const struct timed_order order = {frames, count, EVERY_BODY,
                                      int_min(FALLS_A_WINDOW * count, MOST_FALLS / 4),
                                      .most_work = usual_work(falls) / 3};
    const bool ok = count == 0 || timed_falls_gather(falls, &order);
    free(frames);
    free(struck);
    return ok;
}
