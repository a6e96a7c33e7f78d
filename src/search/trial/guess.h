/* The bytes that a fall will pack to, without packing it. Both are fits to the packer's sizes. */
#ifndef SEARCH_TRIAL_GUESS_H
#define SEARCH_TRIAL_GUESS_H

#include "lib/show/show.h"

/* From its length and its hits. It is off by about 3.3 bytes. */
int guess_by_hits(const struct segment *segment);

/*
 * From how sharply its path bends, in hundredths of a byte. It is off by about 2.7 bytes, once it
 * is scaled to the sizes of other falls of the same body in the same scene.
 */
int guess_by_bends(const struct show *show, const struct fall *fall, const struct segment *segment);

#endif
