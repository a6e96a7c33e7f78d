/* The rules for the scene keys "effects" and "transition". */
#ifndef LIB_EFFECTS_EFFECTS_RULE_H
#define LIB_EFFECTS_EFFECTS_RULE_H

#include "lib/keys/normalize.h"

normalize_rule effects_normalize, transition_normalize;

#endif
