/* How a scene's falls are packed. Each choice changes the frames, within the tolerance. */
#ifndef QUANTIZE_PACKING_H
#define QUANTIZE_PACKING_H

#include "lib/show/show.h"

struct packing {
    enum motion_form form;
    int coarseness;
    bool is_thorough; /* see fit_request */
};

/* Whether the scene asks for a thorough fit, and its falls may have one. */
bool packing_is_thorough(const struct show *show);

/* Whether they may take the finest unit, if that is smaller. */
bool packing_may_be_finest(const struct show *show, bool is_part);

#endif
