/* Simulates the drops of one group together, and judges them. */
#ifndef SEARCH_GROUPS_GROUP_TRIAL_H
#define SEARCH_GROUPS_GROUP_TRIAL_H

#include "search/trial/population.h"

/* All that decides a group's falls. A group of one becomes a drop in no group. */
struct group_start {
    int count;
    struct drop_start members[MAX_GROUP];
    int delays[MAX_GROUP];
};

/* What a group is held to. Its bodies must in any case leave the field, and fit the kernel. */
struct group_standards {
    struct standards bodies[MAX_BODIES];
    int first, end;   /* the members that are judged; the others need only leave */
    bool must_hit;    /* whether each of those must hit another */
    const int *drops; /* NULL, or the scene's drop for each member, whose "exit" it must take */
};

struct group_trial {
    bool is_good;
    int work; /* frames simulated */
    /* The rest is set only if it is good. */
    struct segment *segments; /* one for each member, with its lane */
    int count;
    int frames;    /* of all the segments */
    int hits;      /* likewise */
    int body_hits; /* strong ones between two members, each counted once */
    int bytes;     /* that the segments add to the cartridge; 0 unless they are packed */
};

enum group_finish { SEGMENTS_ROUGH, SEGMENTS_PACKED };

/* Lists its members as the simulator takes them. */
void group_start_to_drops(const struct group_start *start, struct drop *drops);

/* `standards` may be NULL, for a group that has passed before. */
struct group_trial group_try(const struct drop_tester *tester, const struct group_start *start,
                             const struct group_standards *standards, enum group_finish finish);
void group_trial_free(struct group_trial *trial);

/*
 * Packs a group that has passed, and adds its members to the population, as a group whose first
 * drop will have the index `first_drop`. `list` gets their numbers. Returns their bytes.
 */
int group_join_population(struct population *population, const struct group_start *start,
                          int first_drop, int *list);

#endif
