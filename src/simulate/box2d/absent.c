/* Linked in place of the engine when the build has no Box2D. */
#include "simulate/engine.h"

const struct engine_calls box2d_engine = {0};
