/*
 * A set of picks, and what a fall costs beside it.
 *
 * Comparing every candidate with every pick would take time by the square. So the scene's own
 * falls and the first picks serve as references: a candidate's waits are measured against those.
 */
#ifndef SEARCH_SELECT_SELECTION_H
#define SEARCH_SELECT_SELECTION_H

#include "search/trial/population.h"

enum { NO_CANDIDATE = -1, MOST_REFERENCES = 16 };

enum pick_purpose {
    FOR_A_SHOW,
    FOR_A_FILL,   /* size counts for more than anything */
    FOR_A_SAMPLE, /* as for a fill, but quickly */
    FOR_A_REFILL, /* likewise, after a fill that chose too few */
};

struct pick_request {
    int count;
    const int *bodies; /* one for each pick */
    enum pick_purpose purpose;
    int replaced; /* one of the scene's own falls that is being replaced, or NO_CANDIDATE */
};

/* A candidate's waits beside the references, as those were when it was last asked for. */
struct reference_waits {
    int references[MOST_REFERENCES], costs[MOST_REFERENCES];
};

struct selection {
    const struct population *population;
    const struct pick_request *request;
    int *picks;                      /* candidates, or NO_CANDIDATE */
    int references[MOST_REFERENCES]; /* candidates too */
    int own_references; /* pick i is reference own_references + i, if that is within the array */
    int *visits;        /* by all the falls, to each zone */
    int visitors;
    int graded[TRAIT_COUNT][TRAIT_GRADES]; /* how many of them have each grade */
    int least_distance; /* in pixels: falls that stay closer on average look alike */
    int zone_columns;
    struct reference_waits *waits; /* by candidate */
    int waits_count;
};

/* It starts with no picks. */
void selection_open(struct selection *selection, const struct population *population,
                    const struct pick_request *request);
void selection_close(struct selection *selection);

/* `candidate` may be NO_CANDIDATE. */
void selection_set(struct selection *selection, int pick, int candidate);

/* Counts a fall that is no pick towards the crowding of its zones. */
void selection_visit(struct selection *selection, int candidate, int change);

/* The parts of a candidate's cost. They are in one unit, and meant to be added. */
int selection_mean_wait_cost(struct selection *selection, int candidate);
int selection_size_cost(const struct selection *selection, int bytes, int length);
int selection_crowd_cost(const struct selection *selection, int candidate);

/* No wait costs less than one that fills the screen. */
int selection_least_wait_cost(const struct selection *selection);

/* Whether strong gravity makes the picks take so many bytes a frame that size counts most. */
bool selection_is_too_large(const struct selection *selection);

/* Waiting and crowding, if the candidate took the place of this pick. */
int selection_cost(const struct selection *selection, int pick, int candidate);

/* The same for a fall that is not in the selection's population. It takes the rough segment. */
int selection_rival_cost(const struct selection *selection, struct population *population, int pick,
                         struct candidate *rival);

/*
 * Counting the scene's falls and then the picks: the first, from `first` on, that the summary looks
 * like, or -1.
 */
int selection_next_likeness(const struct selection *selection, int first,
                            const struct fall_summary *summary);

/* Whether the summary looks like one of the scene's falls, or a pick other than this one. */
bool selection_has_likeness(const struct selection *selection, int pick,
                            const struct fall_summary *summary);

#endif
