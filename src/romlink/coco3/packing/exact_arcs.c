#include "romlink/coco3/packing/exact_arcs.h"

#include "lib/base/numbers.h"

enum { FASTEST = 127 }; /* the whole part of a speed is a signed byte */

static int bit_length(int value)
{
    int bits = 0;
    for (; value > 0; value >>= 1)
        bits++;
    return bits;
}

int exact_arc_speed_bits(int length)
{
    return bit_length(2 * (length - 1));
}

int exact_arc_phase_bits(int length)
{
    return bit_length(length - 1);
}

/* Sets the arc's phase and length: how many of the moves, up to `most`, its speed can give. */
static void extend(struct exact_arc *arc, const int *moves, int most, int acceleration,
                   int phase_unit)
{
    int low = 0, high = ARC_ONE - 1, speed = arc->speed, lead = 0;
    for (arc->length = 0; arc->length < most; arc->length++) {
        speed += acceleration;
        lead += speed - moves[arc->length] * ARC_ONE;
        low = (int_max(low, -lead) + phase_unit - 1) & -phase_unit;
        high = int_min(high, ARC_ONE - 1 - lead);
        if (low > high)
            return;
        arc->phase = low;
    }
}

/* Improves on `best` with an arc of `least` to `most` frames, which all have the same bits. */
static void try_lengths(struct exact_arc *best, const int *moves, int least, int most,
                        int acceleration)
{
    const int unit = ARC_ONE >> exact_arc_speed_bits(most);
    const int phase_unit = ARC_ONE >> exact_arc_phase_bits(most);
    int64_t distance = 0;
    for (int i = 0; i < least; i++)
        distance += moves[i] * ARC_ONE - (int64_t)acceleration * (i + 1);
    /* After `least` frames, it must be within a pixel of where the moves lead. */
    const int slowest = (int)floor_div(distance - ARC_ONE, (int64_t)least * unit) * unit;
    const int fastest = (int)floor_div(distance + ARC_ONE, least);
    for (int speed = int_max(slowest, -FASTEST * ARC_ONE); speed <= fastest; speed += unit) {
        struct exact_arc arc = {.speed = speed, .accelerates = acceleration != 0};
        extend(&arc, moves, most, acceleration, phase_unit);
        if (arc.length >= least && arc.length > best->length)
            *best = arc;
    }
}

static struct exact_arc longest_arc(const int *moves, int count, int acceleration)
{
    struct exact_arc best = {1, moves[0] * ARC_ONE, 0, false};
    for (int least = 2; least <= int_min(count, LONGEST_EXACT_ARC); least = 2 * least - 1) {
        const int most = int_min(count, 2 * least - 2);
        try_lengths(&best, moves, least, most, 0);
        if (acceleration)
            try_lengths(&best, moves, least, most, acceleration);
    }
    return best;
}

void exact_arcs_fit(const int *moves, int count, int acceleration, struct buffer *arcs)
{
    for (int done = 0; done < count;) {
        const struct exact_arc arc = longest_arc(moves + done, count - done, acceleration);
        buffer_add(arcs, &arc, sizeof arc);
        done += arc.length;
    }
}
