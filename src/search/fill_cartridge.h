/* Finds as many falls as the cartridge holds, by linking the very show that the pipe will make. */
#ifndef SEARCH_FILL_CARTRIDGE_H
#define SEARCH_FILL_CARTRIDGE_H

#include "search/select/picks.h"

bool fill_cartridge(struct population *population, struct picks *picks);

#endif
