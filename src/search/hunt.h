/* Tries random drops on all cores, and gathers those that pass the judge. */
#ifndef SEARCH_HUNT_H
#define SEARCH_HUNT_H

#include "lib/base/bounds.h"
#include "search/candidate.h"
#include "sepmatrix/sepmatrix.h"

struct hunt {
    struct range range;
    const struct show *show; /* its segments are those of the scene's own drops */
    /* The first stand for the show's segments. One that is not packed keeps only its length. */
    struct candidate *candidates;
    struct tracks *tracks; /* one for each candidate */
    int count, capacity;
    int tally[MAX_BODIES][VERDICT_COUNT];
    int64_t frames_tried, frames_kept, body_frames[MAX_BODIES];
    uint64_t seed;
    int streams; /* of random numbers that are used up */
    int jobs;
    struct diag *diag;
};

/* Close it after a failure too. */
bool hunt_open(struct hunt *hunt, const struct show *show, int jobs, struct diag *diag);
void hunt_close(struct hunt *hunt);

/* Takes over a good candidate's segment. Returns its number. */
int hunt_add(struct hunt *hunt, const struct candidate *candidate);
void hunt_remove_last(struct hunt *hunt);

/*
 * Tries drops until `frames` have been simulated in all and each body has the candidates that
 * `needs` asks for, or until that looks hopeless. Fails only if a worker does.
 */
bool hunt_gather(struct hunt *hunt, const int needs[MAX_BODIES], int64_t frames);

/* Packs those of the listed candidates that are not packed yet. */
bool hunt_pack(struct hunt *hunt, const int *list, int count);

/* Reports that too few drops of this body were usable, and why the others were not. */
bool hunt_refuse(const struct hunt *hunt, int body, int found, int wanted);

#endif
