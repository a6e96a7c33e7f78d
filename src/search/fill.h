/* Finds as many falls as the cartridge holds, by linking the very show that the pipe will make. */
#ifndef SEARCH_FILL_H
#define SEARCH_FILL_H

#include "search/picks.h"

bool fill_cartridge(struct hunt *hunt, struct picks *picks);

#endif
