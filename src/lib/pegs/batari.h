/* The playfield of a batari Basic program, as the rows of a peg map. */
#ifndef LIB_PEGS_BATARI_H
#define LIB_PEGS_BATARI_H

#include <jansson.h>

/*
 * Rewrites a file's lines as those of a map, if they hold a block from "playfield:" to "end". The
 * program's other lines become comments, so that each row's line number stays true.
 */
void batari_to_map(json_t *lines);

#endif
