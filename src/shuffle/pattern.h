/* What a viewer has seen so far, and so might recognize: the cost of falling into a pattern. */
#ifndef SHUFFLE_PATTERN_H
#define SHUFFLE_PATTERN_H

enum { NO_SEGMENT = -1 };

/* The tables hold the number of the latest launch that ended such a succession, plus 1. */
struct pattern {
    int count; /* of segments */
    int *singles, *pairs, *triples;
};

/* Three launches in a row. At the start of a show, the earlier ones are NO_SEGMENT. */
struct succession {
    int first, second, third;
};

void pattern_start(struct pattern *pattern, int segment_count);
void pattern_free(struct pattern *pattern);

/* `index` is the number of the third launch. */
void pattern_note(struct pattern *pattern, struct succession succession, int index);

/* How long a wait is worth to avoid it, in percent of a usual one. */
int pattern_cost(const struct pattern *pattern, struct succession succession, int index);

#endif
