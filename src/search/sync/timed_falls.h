/* Gathers falls that keep time somewhere in the show, on all cores. */
#ifndef SEARCH_SYNC_TIMED_FALLS_H
#define SEARCH_SYNC_TIMED_FALLS_H

#include "search/trial/population.h"
#include "shuffle/sync/rhythm.h"

struct timed_falls {
    struct population *population;
    struct beat_map map;
    int slots;
    /* The scene's own falls come first. Each is a candidate of the population, and has a rhythm. */
    int *candidates;
    struct rhythm *rhythms;
    int own, count, capacity;
    int misses; /* strong hits of a new fall that may be off the beat */
};

/* For a show of `drops` drops, without the scene's drop `left_out`, which may be NO_CANDIDATE. */
void timed_falls_open(struct timed_falls *falls, struct population *population, int drops,
                      int left_out);
void timed_falls_close(struct timed_falls *falls);

/* Where falls are wanted, and how hard to try. */
struct timed_order {
    const int *frames; /* each batch takes the next of these, and releases its falls soon after */
    int frame_count;
    int body;          /* or EVERY_BODY */
    int enough;        /* falls */
    int64_t most_work; /* frames to simulate */
};

/* Both fail only if a worker does. */
bool timed_falls_gather(struct timed_falls *falls, const struct timed_order *order);
bool timed_falls_pack(struct timed_falls *falls, const int *list, int count);

/* Whether the beats are evenly spaced for certain, so that a fall may be played anywhere. */
static inline bool timed_falls_have_grid(const struct timed_falls *falls)
{
    return falls->population->show->scene.sync.source == SYNC_FRAMES;
}

static inline const struct candidate *timed_fall(const struct timed_falls *falls, int fall)
{
    return &falls->population->candidates[falls->candidates[fall]];
}

#endif
