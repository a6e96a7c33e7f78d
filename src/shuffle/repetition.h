/* The successions of shots that a viewer has seen, and the cost of repeating one. */
#ifndef SHUFFLE_REPETITION_H
#define SHUFFLE_REPETITION_H

enum { NO_SHOT = -1 };

/* The tables hold the number of the latest launch that ended such a succession, plus 1. */
struct repetitions {
    int count; /* of shots */
    int *singles, *pairs, *triples;
};

/* Three launches in a row. At the start of a show, the earlier ones are NO_SHOT. */
struct succession {
    int first, second, third;
};

void repetitions_start(struct repetitions *repetitions, int shot_count);
void repetitions_free(struct repetitions *repetitions);

/* `index` is the number of the third launch. */
void repetitions_note(struct repetitions *repetitions, struct succession succession, int index);

/* How long a wait is worth to avoid it, in percent of a usual one. */
int repetitions_cost(const struct repetitions *repetitions, struct succession succession,
                     int index);

#endif
