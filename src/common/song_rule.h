/* The rule for a scene's "music": a song's path or the song itself, which is the normal form. */
#ifndef COMMON_SONG_RULE_H
#define COMMON_SONG_RULE_H

#include "common/normalize.h"

normalize_rule song_normalize;

#endif
