/*
 * Picks, from a hunt's candidates, falls that suit each other and the scene's own.
 *
 * Three things count: how closely the falls can follow each other, how small they pack, and how
 * evenly they cover the field. No two that look alike are picked.
 */
#ifndef SEARCH_CHOOSE_H
#define SEARCH_CHOOSE_H

#include "search/hunt.h"

enum { NOBODY = -1 };

struct wish {
    int count;
    const int *bodies; /* one for each pick */
    bool is_thrifty;   /* size counts for more than anything */
    int shunned;       /* one of the scene's own falls that is going, or NOBODY */
};

/*
 * Gathers, packs and chooses. picks[i] is a packed candidate of bodies[i], or NOBODY if there are
 * too few. The best come first. Fails only if a worker does.
 */
bool choose_falls(struct hunt *hunt, const struct wish *wish, int *picks);

#endif
