#include "search/groups/group_search.h"

#include "lib/base/numbers.h"
#include "search/dry_run.h"
#include "search/fill_cartridge.h"
#include "search/groups/group_batch.h"

enum {
    FULL_LOAD = 1000,
    SAMPLE_GROUPS = 4, /* enough to learn how much room there is, and what a group takes */
    SPARE_PERCENT = 5,
};

static bool find_drops(struct population *population, struct group_order order, struct picks *picks)
{
    for (const int goal = picks->count + order.drops; picks->count < goal;) {
        order.drops = goal - picks->count;
        if (!group_batch_find(population, &order, picks))
            return false;
    }
    return true;
}

/* Showers are thinned until the player drops no frame. Other faults are for the stages to report.
 */
static bool find_in_time(struct population *population, struct group_order *order,
                         struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    for (;; picks->count = 0) {
        struct dry_run run;
        struct diag ignored = {0};
        if (!find_drops(population, *order, picks))
            return false;
        if (!group_is_shower(scene, scene->search_group[1]) || order->crowd == 1 ||
            !dry_run_picks(population, picks->list, picks->count, true, &run, &ignored) ||
            run.peak_load <= FULL_LOAD)
            return true;
        order->crowd = int_clamp(order->crowd * FULL_LOAD / run.peak_load, 1, order->crowd - 1);
    }
}

static int bytes_of(const struct population *population, const struct picks *picks)
{
    int bytes = 0;
    for (int i = 0; i < picks->count; i++)
        bytes += population->candidates[picks->list[i]].bytes;
    return bytes;
}

/* Returns its bytes. */
static int remove_last_group(const struct population *population, struct picks *picks)
{
    const struct candidate *last;
    int bytes = 0;
    do {
        last = &population->candidates[picks->list[--picks->count]];
        bytes += last->bytes;
    } while (last->segment.group != NO_GROUP &&
             last->segment.group != population->show->scene.drop_count + picks->count + 1);
    return bytes;
}

/* `spare` gets the free bytes, below 0 for an excess. Fails for any other fault. */
static bool measure_room(const struct population *population, const struct picks *picks, int *spare,
                         struct diag *diag)
{
    struct dry_run run;
    if (!dry_run_picks(population, picks->list, picks->count, true, &run, diag)) {
        *spare = -run.usage.excess_bytes;
        return *spare < 0;
    }
    /* A show of exact length can be full before the cartridge is. Fewer may play better. */
    const int unplayed = population->show->segment_count + picks->count - run.played;
    *spare = unplayed > 0 ? -(unplayed + 1) / 2 * bytes_of(population, picks) / picks->count
                          : run.usage.rom_bytes - run.usage.used_bytes;
    return true;
}

/* A show keeps one group, whose overflow romlink then explains. */
static bool cut_to_fit(const struct population *population, struct picks *picks, int spare)
{
    const int least = population->show->segment_count == 0;
    while (spare < 0) {
        struct diag diag = *population->diag;
        const int before = picks->count;
        for (int excess = -spare; excess > 0 && picks->count > 0;) {
            const int count = picks->count;
            excess -= remove_last_group(population, picks);
            if (picks->count < least) {
                picks->count = count;
                break;
            }
        }
        if (picks->count == before || picks->count == 0)
            return true;
        if (!measure_room(population, picks, &spare, &diag)) {
            *population->diag = diag;
            return false;
        }
    }
    return true;
}

static bool fill(struct population *population, struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    const int size = scene->search_group[1], most = fill_most_picks(population);
    const int sample = group_is_shower(scene, size) ? size : SAMPLE_GROUPS * size;
    struct group_order order = {int_min(sample, most), scene->max_on_screen, true};
    if (most == 0 || !find_in_time(population, &order, picks))
        return most == 0;
    for (;;) {
        struct diag diag = *population->diag;
        int spare;
        if (!measure_room(population, picks, &spare, &diag)) {
            *population->diag = diag;
            return false;
        }
        if (spare < 0 || picks->count + size > most)
            return cut_to_fit(population, picks, spare);
        const int64_t likely = (int64_t)spare * picks->count / bytes_of(population, picks);
        const int groups = (int)(likely * (100 + SPARE_PERCENT) / 100 / size) + 1;
        order.drops = int_min(groups, (most - picks->count) / size) * size;
        if (!find_drops(population, order, picks))
            return false;
    }
}

bool group_search(struct population *population, int wanted, struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    struct group_order order = {wanted, scene->max_on_screen, false};
    if (scene->search_count == SEARCH_FILL)
        return fill(population, picks);
    return find_in_time(population, &order, picks);
}
