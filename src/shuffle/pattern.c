#include "shuffle/pattern.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    REPEAT_COST = 100000, /* a segment twice running */
    RETURN_COST = 100,    /* a segment again soon; less with each launch between */
    PAIR_COST = 25,       /* two in a row as in the round before; less for an older round */
    TRIPLE_COST = 150,    /* three in a row as in any of the last TRIPLE_ROUNDS */
    TRIPLE_ROUNDS = 10,
    TRIPLE_SLOTS = 65521, /* a prime */
};

void pattern_start(struct pattern *pattern, int segment_count)
{
    *pattern = (struct pattern){segment_count, NEW_ARRAY(int, segment_count),
                                NEW_ARRAY(int, (segment_count * segment_count)),
                                NEW_ARRAY(int, TRIPLE_SLOTS)};
}

void pattern_free(struct pattern *pattern)
{
    free(pattern->singles);
    free(pattern->pairs);
    free(pattern->triples);
}

static int pair_slot(const struct pattern *pattern, struct succession succession)
{
    return succession.second * pattern->count + succession.third;
}

/* Exact for a few dozen segments. With more, a clash only rules out one of many good choices. */
static int triple_slot(const struct pattern *pattern, struct succession succession)
{
    const int64_t pairs = (int64_t)pattern->count * pattern->count;
    return (int)(((succession.first + 1) * pairs + pair_slot(pattern, succession)) % TRIPLE_SLOTS);
}

void pattern_note(struct pattern *pattern, struct succession succession, int index)
{
    pattern->singles[succession.third] = index + 1;
    if (succession.second != NO_SEGMENT) {
        pattern->pairs[pair_slot(pattern, succession)] = index + 1;
        pattern->triples[triple_slot(pattern, succession)] = index + 1;
    }
}

int pattern_cost(const struct pattern *pattern, struct succession succession, int index)
{
    if (succession.second == NO_SEGMENT)
        return 0;
    if (succession.second == succession.third)
        return REPEAT_COST;

    int cost = 0;
    const int count = pattern->count, far = count / 2;
    const int single = pattern->singles[succession.third] - 1;
    if (single >= 0 && index - single < far)
        cost += RETURN_COST * (far - (index - single)) / far;
    const int pair = pattern->pairs[pair_slot(pattern, succession)] - 1;
    if (pair < 0)
        return cost;
    cost += PAIR_COST * count / int_max(index - pair, count);
    const int triple = pattern->triples[triple_slot(pattern, succession)] - 1;
    return triple >= 0 && index - triple < TRIPLE_ROUNDS * count ? cost + TRIPLE_COST : cost;
}
