/* How a scene's falls are packed. Each choice changes the frames, within the tolerance. */
#ifndef QUANTIZE_PACKING_H
#define QUANTIZE_PACKING_H

#include "lib/show/show.h"

struct packing {
    enum motion_form form;
    int coarseness;
    bool counts_hits; /* see fit_request for these two */
    bool is_thorough;
};

/* The quick way, in which search tries this fall. */
struct packing packing_for_fall(const struct scene *scene, const struct fall *fall);

/* Whether the show's falls are worth a thorough fit, and may have one. */
bool packing_is_thorough(const struct show *show);

/* Whether they may take the finest unit, if that is smaller. */
bool packing_may_be_finest(const struct show *show, bool is_part);

#endif
