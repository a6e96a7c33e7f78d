#include "search/select/selection.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "quantize/arcs.h"

enum {
    ONE = 1000,
    /* Costs are in thousandths: of a fall's length spent waiting, of a byte a frame, and of the
       share of the falls that a zone would get if they were spread evenly. */
    WAIT_WEIGHT = 40,
    SIZE_WEIGHT = 6,
    BULK_WEIGHT = 24, /* on top, for what lies above BULKY_SIZE */
    BULKY_SIZE = 300,
    EXCESS_WEIGHT = 120, /* and under strong gravity, for what lies above EXCESS_SIZE */
    EXCESS_SIZE = 380,
    FILL_SIZE_WEIGHT = 240,
    CROWD_WEIGHT = 2,
    FILL_CROWD_WEIGHT = 6,
    /* Falls look alike if they stay within this many pixels: less where there are many. */
    LEAST_DISTANCE = 4,
    MOST_DISTANCE = 16,
};

void selection_visit(struct selection *selection, int candidate, int change)
{
    const struct fall_summary *summary = &selection->population->candidates[candidate].summary;
    for (int level = 0; level < SUMMARY_LEVELS; level++)
        selection->visits[summary->zones[level]] += change;
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        selection->graded[trait][summary->grades[trait]] += change;
    selection->visitors += change;
}

void selection_open(struct selection *selection, const struct population *population,
                    const struct pick_request *request)
{
    *selection =
        (struct selection){population, request, NEW_ARRAY(int, request->count),
                           .visits = NEW_ARRAY(int, summary_zone_count(&population->show->scene))};
    selection->zone_columns = summary_zone_count(&population->show->scene) / SUMMARY_LEVELS;
    const int falls = population->show->segment_count + request->count;
    selection->least_distance =
        int_min(LEAST_DISTANCE + population->show->scene.field.width / falls, MOST_DISTANCE);
    for (int pick = 0; pick < request->count; pick++)
        selection->picks[pick] = NO_CANDIDATE;
    for (int reference = 0; reference < MOST_REFERENCES; reference++)
        selection->references[reference] = NO_CANDIDATE;
    for (int own = 0; own < population->show->segment_count; own++) {
        if (own == request->replaced)
            continue;
        selection_visit(selection, own, 1);
        if (selection->own_references < MOST_REFERENCES)
            selection->references[selection->own_references++] = own;
    }
}

void selection_close(struct selection *selection)
{
    free(selection->picks);
    free(selection->visits);
    free(selection->waits);
}

void selection_set(struct selection *selection, int pick, int candidate)
{
    if (selection->picks[pick] != NO_CANDIDATE)
        selection_visit(selection, selection->picks[pick], -1);
    if (candidate != NO_CANDIDATE)
        selection_visit(selection, candidate, 1);
    selection->picks[pick] = candidate;
    if (selection->own_references + pick < MOST_REFERENCES)
        selection->references[selection->own_references + pick] = candidate;
}

int selection_least_wait_cost(const struct selection *selection)
{
    return WAIT_WEIGHT * (ONE / selection->population->show->scene.max_on_screen);
}

/* The mean delay between the two, as a share of their length, is one over the bodies on screen. */
static int wait_cost(const struct selection *selection, int candidate, int other)
{
    const struct population *population = selection->population;
    const int delays = tracks_delay(population->tracks, candidate, other) +
                       tracks_delay(population->tracks, other, candidate);
    const int lengths = population->candidates[candidate].segment.length +
                        population->candidates[other].segment.length;
    return int_max(WAIT_WEIGHT * (ONE * delays / lengths), selection_least_wait_cost(selection));
}

static struct reference_waits *known_waits(struct selection *selection, int candidate)
{
    if (candidate >= selection->waits_count) {
        const int count = selection->population->count;
        selection->waits = memory_resize(selection->waits, (size_t)count, sizeof *selection->waits);
        for (; selection->waits_count < count; selection->waits_count++)
            for (int i = 0; i < MOST_REFERENCES; i++)
                selection->waits[selection->waits_count].references[i] = NO_CANDIDATE;
    }
    return &selection->waits[candidate];
}

int selection_mean_wait_cost(struct selection *selection, int candidate)
{
    struct reference_waits *known = known_waits(selection, candidate);
    int sum = 0, others = 0;
    for (int i = 0; i < MOST_REFERENCES; i++) {
        const int reference = selection->references[i];
        if (reference == NO_CANDIDATE)
            continue;
        if (known->references[i] != reference)
            known->costs[i] = wait_cost(selection, candidate, reference);
        known->references[i] = reference;
        sum += known->costs[i];
        others++;
    }
    return others ? sum / others : wait_cost(selection, candidate, candidate);
}

static int excess_size(const struct scene *scene, int size)
{
    return scene->kernel->motion == MOTION_ARCS && arcs_coarseness(scene) > 0
               ? int_max(size - EXCESS_SIZE, 0)
               : 0;
}

bool selection_is_too_large(const struct selection *selection)
{
    int64_t bytes = 0, frames = 1;
    for (int pick = 0; pick < selection->request->count; pick++)
        if (selection->picks[pick] != NO_CANDIDATE) {
            bytes += selection->population->candidates[selection->picks[pick]].bytes;
            frames += selection->population->candidates[selection->picks[pick]].segment.length;
        }
    return excess_size(&selection->population->show->scene, (int)(ONE * bytes / frames)) > 0;
}

int selection_size_cost(const struct selection *selection, int bytes, int length)
{
    const struct scene *scene = &selection->population->show->scene;
    const int size = (int)((int64_t)ONE * bytes / length);
    if (selection->request->purpose != FOR_A_SHOW)
        return FILL_SIZE_WEIGHT * size;
    if (scene->kernel->motion != MOTION_ARCS)
        return 0; /* a frame costs much the same in any fall */
    return SIZE_WEIGHT * size + BULK_WEIGHT * int_max(size - BULKY_SIZE, 0) +
           EXCESS_WEIGHT * excess_size(scene, size);
}

/* With search.variety, a fall costs more the more falls share its grades. */
static int sameness_cost(const struct selection *selection, int candidate, int absent)
{
    static const int weights[TRAIT_COUNT] = {
        [TRAIT_LENGTH] = 60, [TRAIT_BOUNCE] = 20, [TRAIT_SIDEWAYS] = 15};
    const struct candidate *candidates = selection->population->candidates;
    int64_t same = 0;
    if (selection->population->show->scene.search_variety == 0)
        return 0;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        const int grade = candidates[candidate].summary.grades[trait];
        same += weights[trait] *
                (selection->graded[trait][grade] -
                 (absent != NO_CANDIDATE && candidates[absent].summary.grades[trait] == grade));
    }
    return (int)(same * selection->population->show->scene.search_variety /
                 int_max(selection->visitors, MOST_REFERENCES / 2));
}

static int crowd_cost_without(const struct selection *selection, int candidate, int absent)
{
    const struct candidate *candidates = selection->population->candidates;
    int visits = 0;
    for (int level = 0; level < SUMMARY_LEVELS; level++) {
        const int zone = candidates[candidate].summary.zones[level];
        visits += selection->visits[zone] -
                  (absent != NO_CANDIDATE && candidates[absent].summary.zones[level] == zone);
    }
    const int weight = selection->request->purpose == FOR_A_SHOW ? CROWD_WEIGHT : FILL_CROWD_WEIGHT;
    const int64_t columns = selection->zone_columns;
    return sameness_cost(selection, candidate, absent) +
           (int)(weight * ONE * columns * visits / SUMMARY_LEVELS /
                 int_max(selection->visitors, MOST_REFERENCES / 2));
}

int selection_crowd_cost(const struct selection *selection, int candidate)
{
    return crowd_cost_without(selection, candidate, NO_CANDIDATE);
}

int selection_cost(const struct selection *selection, int pick, int candidate)
{
    int waits = 0, others = 0;
    for (int reference = 0; reference < MOST_REFERENCES; reference++)
        if (selection->references[reference] != NO_CANDIDATE &&
            reference != selection->own_references + pick) {
            waits += wait_cost(selection, candidate, selection->references[reference]);
            others++;
        }
    return (others ? waits / others : wait_cost(selection, candidate, candidate)) +
           crowd_cost_without(selection, candidate, selection->picks[pick]);
}

int selection_rival_cost(const struct selection *selection, struct population *population, int pick,
                         struct candidate *rival)
{
    const int number = population_add(population, rival);
    rival->segment = (struct segment){0};
    const int cost = selection_cost(selection, pick, number);
    population_remove_last(population);
    return cost;
}

int selection_next_likeness(const struct selection *selection, int first,
                            const struct fall_summary *summary)
{
    const struct population *population = selection->population;
    const int own_count = population->show->segment_count,
              count = own_count + selection->request->count;
    const int width = population->show->scene.field.width;
    for (int i = first; i < count; i++) {
        const int other = i < own_count ? i : selection->picks[i - own_count];
        if (other != NO_CANDIDATE &&
            summaries_are_within(&population->candidates[other].summary, summary,
                                 selection->least_distance, width))
            return i;
    }
    return -1;
}

bool selection_has_likeness(const struct selection *selection, int pick,
                            const struct fall_summary *summary)
{
    const int place = selection->population->show->segment_count + pick;
    const int first = selection_next_likeness(selection, 0, summary);
    return (first == place ? selection_next_likeness(selection, place + 1, summary) : first) >= 0;
}
