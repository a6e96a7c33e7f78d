/* Tries random drops on all cores, and gathers those that pass the judge. */
#ifndef SEARCH_HUNT_H
#define SEARCH_HUNT_H

#include "common/bounds.h"
#include "search/judge.h"
#include "search/sketch.h"
#include "sepmatrix/sepmatrix.h"

/* A drop in whole numbers, so that the scene will hold exactly what was tried. */
struct throw
{
    int body;
    int x_tenths, y, angle, vx, vy, spin;
};

struct drop throw_to_drop(const struct throw *throw);

/* Its number in the hunt is also the number of its track. */
struct candidate {
    struct throw throw;
    struct fall fall;
    struct sketch sketch;
    int length;             /* on screen */
    int bytes;              /* what it adds to the cartridge; a guess until it is packed */
    struct segment segment; /* empty until it is packed */
};

struct hunt {
    const struct show *show; /* its segments are those of the scene's own drops */
    struct standards standards;
    struct simulator *simulator;
    struct tracks *tracks;
    struct candidate *candidates; /* the first stand for the show's segments */
    int count, capacity;
    int usable[MAX_BODIES]; /* candidates of each body, the show's own aside */
    int tally[MAX_BODIES][VERDICT_COUNT];
    int64_t frames_tried, frames_kept, body_frames[MAX_BODIES];
    uint64_t seed;
    int batches; /* tried so far: the next one's random stream */
    int jobs;
    struct diag *diag;
};

/* Close it after a failure too. */
bool hunt_open(struct hunt *hunt, const struct show *show, int jobs, struct diag *diag);
void hunt_close(struct hunt *hunt);

/*
 * Tries drops until `frames` have been simulated in all and each body has the candidates that
 * `needs` asks for, or until that looks hopeless. Fails only if a worker does.
 */
bool hunt_gather(struct hunt *hunt, const int needs[MAX_BODIES], int64_t frames);

/* Packs the listed candidates, so that their segments and bytes are exact. */
bool hunt_pack(struct hunt *hunt, const int *list, int count);

/* Reports that too few drops of this body were usable, and why the others were not. */
bool hunt_refuse(const struct hunt *hunt, int body, int found, int wanted);

#endif
