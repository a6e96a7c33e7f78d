/* A set of the falls that keep time, and the show that shuffle would make of them. */
#ifndef SEARCH_SYNC_TIMED_CHOICE_H
#define SEARCH_SYNC_TIMED_CHOICE_H

#include "search/sync/timed_falls.h"
#include "shuffle/sync/beat_plan.h"

/* Start from {falls}. */
struct timed_choice {
    struct timed_falls *falls;
    int *list; /* numbers of falls; the scene's own come first, and always stay */
    int count;
    struct timed_shots plan; /* its shots are numbers of falls too */
};

void timed_choice_free(struct timed_choice *choice);

/* Takes every fall that has been gathered. */
void timed_choice_take_all(struct timed_choice *choice);

/* Plans a show in which a new fall must earn its `price`. With 0 it is the one that shuffle makes.
 */
void timed_choice_plan(struct timed_choice *choice, int price);

/* Keeps the falls that the plan plays, and of the new ones at most the `most` that it needs most.
 */
void timed_choice_keep_played(struct timed_choice *choice, int most);

/* Keeps the falls that are packed. */
void timed_choice_keep_packed(struct timed_choice *choice);

/* Adds falls that it lacks, until `count` are new or there are no more. */
void timed_choice_pad(struct timed_choice *choice, int count);

/* For each beat of the show, whether the plan strikes it. Release with free(). */
bool *timed_choice_struck(const struct timed_choice *choice);

static inline int timed_choice_new_falls(const struct timed_choice *choice)
{
    return choice->count - choice->falls->own;
}

#endif
