#include "search/troupe.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    ONE = 1000,
    /* Costs are in thousandths: of a fall's length spent waiting, of a byte a frame, and of the
       share of the falls that a zone would get if they were spread evenly. */
    WAIT_WEIGHT = 40,
    SIZE_WEIGHT = 6,
    BULK_WEIGHT = 24, /* on top, for what lies above BULKY_SIZE */
    BULKY_SIZE = 300,
    FILL_SIZE_WEIGHT = 240,
    CROWD_WEIGHT = 2,
    FILL_CROWD_WEIGHT = 6,
    /* Falls look alike if they stay within this many pixels: less where there are many. */
    LEAST_DISTANCE = 4,
    MOST_DISTANCE = 16,
};

void troupe_visit(struct troupe *troupe, int candidate, int change)
{
    const struct sketch *sketch = &troupe->hunt->candidates[candidate].sketch;
    for (int level = 0; level < SKETCH_LEVELS; level++)
        troupe->visits[sketch->zones[level]] += change;
    troupe->visitors += change;
}

void troupe_open(struct troupe *troupe, const struct hunt *hunt, const struct wish *wish)
{
    *troupe = (struct troupe){hunt, wish, NEW_ARRAY(int, wish->count),
                              .visits = NEW_ARRAY(int, sketch_zone_count(&hunt->show->scene))};
    for (int pick = 0; pick < wish->count; pick++)
        troupe->picks[pick] = NOBODY;
    for (int seat = 0; seat < PANEL_SIZE; seat++)
        troupe->panel[seat] = NOBODY;
    for (int own = 0; own < hunt->show->segment_count; own++) {
        if (own == wish->shunned)
            continue;
        troupe_visit(troupe, own, 1);
        if (troupe->own_seats < PANEL_SIZE)
            troupe->panel[troupe->own_seats++] = own;
    }
}

void troupe_close(struct troupe *troupe)
{
    free(troupe->picks);
    free(troupe->visits);
}

void troupe_set(struct troupe *troupe, int pick, int candidate)
{
    if (troupe->picks[pick] != NOBODY)
        troupe_visit(troupe, troupe->picks[pick], -1);
    if (candidate != NOBODY)
        troupe_visit(troupe, candidate, 1);
    troupe->picks[pick] = candidate;
    if (troupe->own_seats + pick < PANEL_SIZE)
        troupe->panel[troupe->own_seats + pick] = candidate;
}

/* The mean delay between the two, as a share of their length, is one over the bodies on screen. */
int troupe_wait_cost(const struct troupe *troupe, int candidate, int other)
{
    const struct hunt *hunt = troupe->hunt;
    const int delays =
        tracks_delay(hunt->tracks, candidate, other) + tracks_delay(hunt->tracks, other, candidate);
    const int lengths =
        hunt->candidates[candidate].segment.length + hunt->candidates[other].segment.length;
    return WAIT_WEIGHT * int_max(ONE * delays / lengths, ONE / hunt->show->scene.max_on_screen);
}

int troupe_size_cost(const struct troupe *troupe, int bytes, int length)
{
    const int size = ONE * bytes / length;
    if (troupe->wish->purpose != FOR_A_SHOW)
        return FILL_SIZE_WEIGHT * size;
    if (troupe->hunt->show->scene.kernel->motion != MOTION_ARCS)
        return 0; /* a frame costs much the same in any fall */
    return SIZE_WEIGHT * size + BULK_WEIGHT * int_max(size - BULKY_SIZE, 0);
}

static int crowd_cost_without(const struct troupe *troupe, int candidate, int absent)
{
    const struct candidate *candidates = troupe->hunt->candidates;
    int visits = 0;
    for (int level = 0; level < SKETCH_LEVELS; level++) {
        const int zone = candidates[candidate].sketch.zones[level];
        visits += troupe->visits[zone] -
                  (absent != NOBODY && candidates[absent].sketch.zones[level] == zone);
    }
    const int weight = troupe->wish->purpose == FOR_A_SHOW ? CROWD_WEIGHT : FILL_CROWD_WEIGHT;
    const int64_t lanes = sketch_zone_count(&troupe->hunt->show->scene) / SKETCH_LEVELS;
    return (int)(weight * ONE * lanes * visits / SKETCH_LEVELS /
                 int_max(troupe->visitors, PANEL_SIZE / 2));
}

int troupe_crowd_cost(const struct troupe *troupe, int candidate)
{
    return crowd_cost_without(troupe, candidate, NOBODY);
}

int troupe_cost(const struct troupe *troupe, int pick, int candidate)
{
    int waits = 0, others = 0;
    for (int seat = 0; seat < PANEL_SIZE; seat++)
        if (troupe->panel[seat] != NOBODY && seat != troupe->own_seats + pick) {
            waits += troupe_wait_cost(troupe, candidate, troupe->panel[seat]);
            others++;
        }
    return (others ? waits / others : troupe_wait_cost(troupe, candidate, candidate)) +
           crowd_cost_without(troupe, candidate, troupe->picks[pick]);
}

bool troupe_has_likeness(const struct troupe *troupe, int pick, const struct sketch *sketch)
{
    const struct hunt *hunt = troupe->hunt;
    const int own_count = hunt->show->segment_count, count = own_count + troupe->wish->count;
    const int width = hunt->show->scene.field.width;
    const int distance = int_min(LEAST_DISTANCE + width / count, MOST_DISTANCE);
    for (int i = 0; i < count; i++) {
        const int other = i < own_count ? i : troupe->picks[i - own_count];
        if (other != NOBODY && i != own_count + pick &&
            sketches_are_within(&hunt->candidates[other].sketch, sketch, distance, width))
            return true;
    }
    return false;
}
