/*
 * A set of picks, and what a fall costs beside it.
 *
 * Comparing every candidate with every pick would take time by the square. So the scene's own
 * falls and the first picks form a panel, which stands for all of them in the matter of waiting.
 */
#ifndef SEARCH_TROUPE_H
#define SEARCH_TROUPE_H

#include "search/hunt.h"

enum { NOBODY = -1, PANEL_SIZE = 16 };

enum purpose {
    FOR_A_SHOW,
    FOR_A_FILL,   /* size counts for more than anything */
    FOR_A_SAMPLE, /* as for a fill, but quickly */
};

struct wish {
    int count;
    const int *bodies; /* one for each pick */
    enum purpose purpose;
    int shunned; /* one of the scene's own falls that is going, or NOBODY */
};

struct troupe {
    const struct hunt *hunt;
    const struct wish *wish;
    int *picks;            /* candidates, or NOBODY */
    int panel[PANEL_SIZE]; /* the same */
    int own_seats;         /* of the panel; pick i has seat own_seats + i, if there is one */
    int *visits;           /* by all the falls, to each zone */
    int visitors;
};

/* It starts with no picks. */
void troupe_open(struct troupe *troupe, const struct hunt *hunt, const struct wish *wish);
void troupe_close(struct troupe *troupe);

/* `candidate` may be NOBODY. */
void troupe_set(struct troupe *troupe, int pick, int candidate);

/* Counts a fall that is no pick towards the crowding of its zones. */
void troupe_visit(struct troupe *troupe, int candidate, int change);

/* The parts of a candidate's cost. They are in one unit, and meant to be added. */
int troupe_wait_cost(const struct troupe *troupe, int candidate, int other);
int troupe_size_cost(const struct troupe *troupe, int bytes, int length);
int troupe_crowd_cost(const struct troupe *troupe, int candidate);

/* Waiting and crowding, if the candidate took the place of this pick. */
int troupe_cost(const struct troupe *troupe, int pick, int candidate);

/* Whether the sketch looks like one of the scene's falls, or a pick other than this one. */
bool troupe_has_likeness(const struct troupe *troupe, int pick, const struct sketch *sketch);

#endif
