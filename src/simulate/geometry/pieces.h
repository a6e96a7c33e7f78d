/* Covers a shape with convex polygons of at most PIECE_CORNERS corners. */
#ifndef SIMULATE_GEOMETRY_PIECES_H
#define SIMULATE_GEOMETRY_PIECES_H

#include "lib/scene/shape.h"

/* Start from {0}, and free the items. */
struct piece_list {
    struct polygon *items;
    int count;
};

/* Adds the pieces of a tidy polygon that does not cross itself. */
void pieces_cut(const struct polygon *polygon, struct piece_list *list);

/*
 * Adds pieces, about `centre`, that follow the outline of the art's lit pixels. Staircases become
 * slopes, and holes and slits that no peg could enter are filled.
 */
void pieces_trace(const struct art *art, struct xy centre, struct piece_list *list);

#endif
