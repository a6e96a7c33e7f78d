/* Where a fall leaves the field. */
#ifndef LIB_SHOW_FALL_EXIT_H
#define LIB_SHOW_FALL_EXIT_H

#include "lib/scene/scene.h"
#include "lib/show/fall.h"

/*
 * Whether the body's centre lies within the drop's "exit" all the way from the bottom edge of the
 * field to the end of the fall. True for a drop that has no "exit".
 */
bool fall_takes_exit(const struct fall *fall, const struct drop *drop, const struct field *field);

#endif
