/* How many bodies the two-lane kernel has RAM for, beside a scene's other features. */
#ifndef LIB_TARGET_LANE_RAM_H
#define LIB_TARGET_LANE_RAM_H

#include <jansson.h>
#include <stdbool.h>

int lane_ram_bodies(const json_t *scene, bool is_shaded);

#endif
