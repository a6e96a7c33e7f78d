/* Sees to it that a drop which a cue names gets a fall that can be cued. */
#ifndef SEARCH_CUED_H
#define SEARCH_CUED_H

#include "search/select/picks.h"

/* Raises the standards so that falls have the hits that cues ask of drops `first` to `end` - 1. */
void cued_require_hits(struct population *population, int first, int end);

/* How many drops search must add for every cue to have its own. */
int cued_least_picks(const struct scene *scene);

/* Fails if a cue names a place beyond the picks, as it may when search decides how many there are.
 */
bool cued_check_places(const struct population *population, const struct picks *picks);

/* Exchanges cued picks with others until the cues hold. If none helps, shuffle will say why. */
void cued_arrange(const struct population *population, struct picks *picks);

#endif
