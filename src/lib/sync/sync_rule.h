/* The rule for a scene's "sync". It comes after "music", and before the keys whose defaults it
 * sets. */
#ifndef LIB_SYNC_SYNC_RULE_H
#define LIB_SYNC_SYNC_RULE_H

#include "lib/keys/normalize.h"

normalize_rule sync_normalize;

#endif
