/* Puts segments through the rest of the pipe, exactly as the later stages will. */
#ifndef SEARCH_DRY_RUN_H
#define SEARCH_DRY_RUN_H

#include "romlink/romlink.h"
#include "search/trial/population.h"

struct dry_run {
    int played;             /* segments that the script plays at least once */
    struct rom_usage usage; /* if it got as far as linking */
    int peak_load;          /* likewise: the greatest of the cartridge's loads, or 0 */
};

/*
 * `list` holds the population's candidates in the order of the drops; all are packed, or the
 * scene's own. On failure `diag` holds what the stage would say. Warnings are left to the stages.
 */
bool dry_run_stages(const struct population *population, const int *list, int count, bool with_link,
                    struct dry_run *run, struct diag *diag);

/* The same for the scene's own drops, followed by `picks`. */
bool dry_run_picks(const struct population *population, const int *picks, int count, bool with_link,
                   struct dry_run *run, struct diag *diag);

/*
 * The same with a link, for calls that differ in `count` alone. They share one matrix in `known`,
 * which starts from {0} and which the caller frees.
 */
bool dry_run_first_picks(const struct population *population, const int *picks, int count,
                         struct separation *known, struct dry_run *run, struct diag *diag);

#endif
