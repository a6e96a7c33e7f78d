/*
 * Which lane each body takes, on a kernel that draws its bodies in lanes.
 *
 * Within a lane, a later body stays the kernel's gap above an earlier one, and leaves no sooner.
 * Two bodies that break this need different lanes, so giving out lanes is colouring a graph.
 */
#ifndef LIB_SHOW_LANES_H
#define LIB_SHOW_LANES_H

#include "lib/show/show.h"

struct timed_segment {
    const struct segment *segment;
    int start;
};

/* Bodies that need more lanes than there are by `frame`: places in their list, rising. */
enum { MOST_CLASHING = 3 };
struct lane_clash {
    int frame;
    int bodies[MOST_CLASHING], count;
};

/* What goes before the name of the clash's body `i` in a sentence. */
static inline const char *lane_clash_joint(const struct lane_clash *clash, int i)
{
    return i == 0 ? "" : i + 1 < clash->count ? ", " : " and ";
}

/* The rows of a cell that a two-lane kernel draws: the same for every frame of every body. */
struct extent lane_rows(const struct scene *scene, const struct sprite *sprites);

/*
 * Gives each of `bodies`, which are in order of launch, a lane from 0. If `period` is not 0, they
 * are launched again after that many frames, in the same lanes. After a clash, `lanes` still holds
 * a lane for each.
 */
bool lanes_give_out(const struct scene *scene, const struct sprite *sprites,
                    const struct timed_segment *bodies, int count, int period, int *lanes,
                    struct lane_clash *clash);

/* The same for the entries of the show's script. */
bool lanes_give_to_script(const struct show *show, int *lanes, struct lane_clash *clash);

#endif
