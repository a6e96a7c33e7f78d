#include "shuffle/repetition.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    REPEAT_COST = 100000, /* a shot twice running */
    RETURN_COST = 100,    /* a shot again soon; less with each launch between */
    PAIR_COST = 25,       /* two in a row as in the round before; less for an older round */
    TRIPLE_COST = 150,    /* three in a row as in any of the last TRIPLE_ROUNDS */
    TRIPLE_ROUNDS = 10,
    TRIPLE_SLOTS = 65521, /* a prime */
};

void repetitions_start(struct repetitions *repetitions, int shot_count)
{
    *repetitions = (struct repetitions){shot_count, NEW_ARRAY(int, shot_count),
                                        NEW_ARRAY(int, (shot_count * shot_count)),
                                        NEW_ARRAY(int, TRIPLE_SLOTS)};
}

void repetitions_free(struct repetitions *repetitions)
{
    free(repetitions->singles);
    free(repetitions->pairs);
    free(repetitions->triples);
}

static int pair_slot(const struct repetitions *repetitions, struct succession succession)
{
    return succession.second * repetitions->count + succession.third;
}

/* Exact for a few dozen shots. With more, a clash only rules out one of many good choices. */
static int triple_slot(const struct repetitions *repetitions, struct succession succession)
{
    const int64_t pairs = (int64_t)repetitions->count * repetitions->count;
    return (int)(((succession.first + 1) * pairs + pair_slot(repetitions, succession)) %
                 TRIPLE_SLOTS);
}

void repetitions_note(struct repetitions *repetitions, struct succession succession, int index)
{
    repetitions->singles[succession.third] = index + 1;
    if (succession.second != NO_SHOT) {
        repetitions->pairs[pair_slot(repetitions, succession)] = index + 1;
        repetitions->triples[triple_slot(repetitions, succession)] = index + 1;
    }
}

int repetitions_cost(const struct repetitions *repetitions, struct succession succession, int index)
{
    if (succession.second == NO_SHOT)
        return 0;
    if (succession.second == succession.third)
        return REPEAT_COST;

    int cost = 0;
    const int count = repetitions->count, far = count / 2;
    const int single = repetitions->singles[succession.third] - 1;
    if (single >= 0 && index - single < far)
        cost += RETURN_COST * (far - (index - single)) / far;
    const int pair = repetitions->pairs[pair_slot(repetitions, succession)] - 1;
    if (pair < 0)
        return cost;
    cost += PAIR_COST * count / int_max(index - pair, count);
    const int triple = repetitions->triples[triple_slot(repetitions, succession)] - 1;
    return triple >= 0 && index - triple < TRIPLE_ROUNDS * count ? cost + TRIPLE_COST : cost;
}
