/* Tries random drops on all cores, and gathers those that are worth watching. */
#ifndef SEARCH_TRIAL_POPULATION_H
#define SEARCH_TRIAL_POPULATION_H

#include "lib/base/bounds.h"
#include "search/trial/survey.h"
#include "sepmatrix/sepmatrix.h"

struct population {
    struct drop_tester tester;
    const struct show *show; /* its segments are those of the scene's own drops */
    /* The show's segments come first. An unpacked candidate keeps only its segment's length. */
    struct candidate *candidates;
    struct tracks *tracks; /* one for each candidate */
    int count, capacity;
    struct body_survey surveys[MAX_BODIES]; /* zeros until population_prepare */
    int tally[MAX_BODIES][VERDICT_COUNT];
    int64_t frames_tried, frames_kept, body_frames[MAX_BODIES];
    uint64_t seed;
    int streams; /* of random numbers that are used up */
    int jobs;
    struct diag *diag;
};

/* Close it after a failure too. */
bool population_open(struct population *population, const struct show *show, int jobs,
                     struct diag *diag);
void population_close(struct population *population);

enum { EVERY_BODY = -1 };

/*
 * Surveys one body, or EVERY_BODY, and eases its standards with a warning if it must. A body that
 * cannot get through the map is left out with a warning, unless none can. Errors speak of
 * `wanted` drops.
 */
bool population_prepare(struct population *population, int body, int wanted);

/* Takes over a good candidate's segment. Returns its number. */
int population_add(struct population *population, const struct candidate *candidate);
void population_remove_last(struct population *population);

/*
 * Tries drops until `frames` have been simulated in all and each body has the candidates that
 * `needs` asks for, or until that looks hopeless. Fails only if a worker does.
 */
bool population_gather(struct population *population, const int needs[MAX_BODIES], int64_t frames);

/* Packs those of the listed candidates that are not packed yet. */
bool population_pack(struct population *population, const int *list, int count);

/* Looks for better falls in a worker, and sends them to `result` with candidate_send. */
typedef void fall_improver(struct population *population, const void *context, int index,
                           struct rng *rng, struct buffer *result);

/* Runs it `count` times on all cores, each with random numbers of its own, and adds the falls. */
bool population_improve(struct population *population, int count, fall_improver *improve,
                        const void *context);

/* Reports that too few drops of this body were usable, and why the others were not. */
bool population_refuse(const struct population *population, int body, int found, int wanted);

#endif
