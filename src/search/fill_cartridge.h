/* Finds as many falls as the cartridge holds, by linking the very show that the pipe will make. */
#ifndef SEARCH_FILL_CARTRIDGE_H
#define SEARCH_FILL_CARTRIDGE_H

#include "search/select/picks.h"

bool fill_cartridge(struct population *population, struct picks *picks);

/* A show shorter than the cartridge's worth of falls needs no more than it can launch. */
int fill_most_picks(const struct population *population);

#endif
