/* The rule for a scene's "music": a song's path or the song itself, which is the normal form. */
#ifndef LIB_VCS_SONG_RULE_H
#define LIB_VCS_SONG_RULE_H

#include "lib/keys/normalize.h"

normalize_rule song_normalize;

/* The rule for "show_patterns", which sets "show_frames". It comes after that and the music. */
normalize_rule song_patterns_normalize;

#endif
