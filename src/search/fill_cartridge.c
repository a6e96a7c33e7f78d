#include "search/fill_cartridge.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "search/cued.h"
#include "search/dry_run.h"

enum {
    SAMPLE_PICKS = 8, /* enough to learn how much room there is, and what a fall takes */
    SPARE_PICKS = 6,  /* chosen beyond the estimate, which is often some percent too low */
    SPARE_PERCENT = 10,
    GUIDED_TRIES = 5, /* after these, halving is surer than the sizes */
};

/* The most picks that fit lie in [fits, too_many). */
struct fill_bracket {
    int fits, too_many;
    int room; /* bytes that are free with `fits` */
};

enum fill_fit { FIT_YES, FIT_NO, FIT_BROKEN };

/* The fewest picks that give every body and every cue a drop. Bodies without one come first. */
static int least_picks(const struct population *population, const struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    bool has_drop[MAX_BODIES] = {false};
    for (int i = 0; i < scene->drop_count; i++)
        has_drop[scene->drops[i].body] = true;
    int least = 0;
    for (int body = 0; body < scene->body_count; body++)
        least += !has_drop[body] && !population->surveys[body].is_blocked;
    return int_min(int_max(least, cued_least_picks(scene)), picks->count);
}

/* `spare` gets the free bytes, below 0 for an excess. */
static enum fill_fit try_picks(const struct population *population, const struct picks *picks,
                               int count, struct separation *known, int *spare, struct diag *diag)
{
    const int own = population->show->segment_count;
    struct dry_run run;
    const bool links = dry_run_first_picks(population, picks->list, count, known, &run, diag);

    const struct rom_usage *usage = &run.usage;
    *spare = links ? usage->rom_bytes - usage->used_bytes : -usage->excess_bytes;
    if (!links)
        return usage->excess_bytes > 0 ? FIT_NO : FIT_BROKEN;
    /* A show of exact length can be full before the cartridge is. */
    if (run.played == own + count || count <= least_picks(population, picks))
        return FIT_YES;
    *spare = (run.played - own - count) * population->candidates[picks->list[0]].bytes;
    return FIT_NO;
}

/* The count at which, going by their sizes, `spare` bytes at `count` would be used up. */
static int estimate(const struct population *population, const struct picks *picks, int count,
                    int spare)
{
    while (spare < 0 && count > 0)
        spare += population->candidates[picks->list[--count]].bytes;
    while (count < picks->count && spare >= population->candidates[picks->list[count]].bytes)
        spare -= population->candidates[picks->list[count++]].bytes;
    return count;
}

/*
 * Works down from all of them, since fewer falls can need a longer script and so fit worse. Fails
 * if not even the least show links: leaving a body out would hide that its sprites do not fit.
 */
static bool narrow(const struct population *population, const struct picks *picks,
                   struct fill_bracket *bracket)
{
    const int least = least_picks(population, picks);
    struct separation known = {0};
    *bracket = (struct fill_bracket){least - 1, picks->count + 1, 0};
    for (int tries = 1, count = picks->count; bracket->too_many - bracket->fits > 1; tries++) {
        count = int_clamp(count, bracket->fits + 1, bracket->too_many - 1);
        struct diag diag = *population->diag;
        int spare;
        const enum fill_fit fit = try_picks(population, picks, count, &known, &spare, &diag);
        if (fit == FIT_BROKEN || (fit == FIT_NO && count == least)) {
            *population->diag = diag;
            separation_free(&known);
            return false;
        }
        if (fit == FIT_YES)
            *bracket = (struct fill_bracket){count, bracket->too_many, spare};
        else
            bracket->too_many = count;
        count = tries < GUIDED_TRIES ? estimate(population, picks, count, spare)
                                     : (bracket->fits + bracket->too_many) / 2;
    }
    separation_free(&known);
    return true;
}

static int bytes_of(const struct population *population, const struct picks *picks)
{
    int bytes = 0;
    for (int i = 0; i < picks->count; i++)
        bytes += population->candidates[picks->list[i]].bytes;
    return bytes;
}

int fill_most_picks(const struct population *population)
{
    const struct scene *scene = &population->show->scene;
    int shortest = MAX_FALL_FRAMES;
    for (int body = 0; body < scene->body_count; body++)
        shortest = int_min(shortest, population->tester.standards[body].least_frames);
    const int launches = scene->show_frames * scene->max_on_screen / int_max(shortest, 1);
    const bool is_bound = scene->show_frames && scene->field.height <= scene->tv->screen_height &&
                          scene->field.width <= scene->target->screen_width;
    return int_min(MAX_DROPS - population->show->segment_count,
                   is_bound ? launches + 1 : MAX_DROPS);
}

bool fill_cartridge(struct population *population, struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    const int most = fill_most_picks(population);
    const int least = int_max(scene->body_count, cued_least_picks(scene));
    int wanted = int_min(int_max(SAMPLE_PICKS, least), most);
    if (most == 0)
        return true;
    for (enum pick_purpose purpose = FOR_A_SAMPLE;;
         purpose = purpose == FOR_A_SAMPLE ? FOR_A_FILL : FOR_A_REFILL) {
        struct fill_bracket bracket;
        if (!picks_choose(picks, population, wanted, purpose))
            return false;
        if (picks->count == 0)
            return picks_refuse(picks, population);
        cued_arrange(population, picks);
        if (!cued_check_places(population, picks) || !narrow(population, picks, &bracket))
            return false;
        if (purpose != FOR_A_SAMPLE && (bracket.fits < picks->count || picks->count == most)) {
            picks->count = bracket.fits;
            return true;
        }
        if (purpose != FOR_A_SAMPLE && picks->count < wanted) {
            diag_warn(population->diag, AT_SCENE("pegs"),
                      "only %d falls were found that do not look alike; %d bytes stay free",
                      picks->count, bracket.room);
            return true;
        }
        const int likely = bracket.fits + (int)((int64_t)bracket.room * picks->count /
                                                bytes_of(population, picks));
        wanted = int_min(likely + likely * SPARE_PERCENT / 100 + SPARE_PICKS, most);
    }
}
