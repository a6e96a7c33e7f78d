/* Gathers falls that keep time somewhere in the show, on all cores. */
#ifndef SEARCH_SYNC_TIMED_FALLS_H
#define SEARCH_SYNC_TIMED_FALLS_H

#include "search/trial/population.h"
#include "shuffle/sync/rhythm.h"

struct timed_member {
    int candidate; /* of the population */
    int offset;    /* frames after the first launch of its group */
};

/* A fall, or a group, which counts as one here. */
struct timed_fall {
    struct timed_member *members; /* in order of launch */
    int count;
    struct rhythm rhythm;
    const struct cue *cue; /* NULL, or the first for the new drop that it was found to be */
};

struct timed_falls {
    struct population *population;
    struct beat_map map;
    int slots;
    struct timed_fall *items; /* the scene's own come first */
    int own, count, capacity;
    int group_size; /* of each new one; 1 for a drop in no group */
    int misses;     /* strong hits of a new one that may be off the beat */
};

/* For a show of `drops` drops, without the scene's drop `left_out`, which may be NO_CANDIDATE. */
void timed_falls_open(struct timed_falls *falls, struct population *population, int drops,
                      int left_out);
void timed_falls_close(struct timed_falls *falls);

/* Where falls are wanted, and how hard to try. */
struct timed_order {
    const int *frames; /* each batch takes the next of these, and releases its falls soon after */
    int frame_count;
    int body;              /* or EVERY_BODY */
    int enough;            /* falls */
    int64_t most_work;     /* frames to simulate */
    const struct cue *cue; /* NULL, or what they must all meet, wherever `frames` would put them */
    bool may_hurry;        /* see climb_goal; such a fall must wait long for the one before it */
};

/* Both fail only if a worker does. */
bool timed_falls_gather(struct timed_falls *falls, const struct timed_order *order);
bool timed_falls_pack(struct timed_falls *falls, const int *list, int count);

/* Whether the beats are evenly spaced for certain, so that a fall may be played anywhere. */
static inline bool timed_falls_have_grid(const struct timed_falls *falls)
{
    return falls->population->show->scene.sync.source == SYNC_FRAMES;
}

/* The frame on which a cue for one of its members starts it, or -1 if there is none. */
int timed_fall_cued_start(const struct timed_falls *falls, struct timed_member member,
                          const struct cue *cue);

/* What it adds to the cartridge; 0 until it is packed. */
int timed_fall_bytes(const struct timed_falls *falls, int fall);

static inline const struct candidate *timed_fall_first(const struct timed_falls *falls, int fall)
{
    return &falls->population->candidates[falls->items[fall].members[0].candidate];
}

#endif
