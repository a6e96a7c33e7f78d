/* From text as people type it to the characters that the font has. */
#ifndef LIB_VCS_TEXT_FOLD_H
#define LIB_VCS_TEXT_FOLD_H

#include "lib/base/buffer.h"
#include "lib/keys/normalize.h"

/* Adds the folded form of a UTF-8 line to `folded`. A character that has none is an error. */
bool text_fold(const char *line, const struct place *at, struct buffer *folded, struct diag *diag);

/* The rule for a scene's "text". The normal form is a list of the lines as they were typed. */
normalize_rule text_normalize;
normalize_rule text_normalize_frames; /* left out of a scene without text */

#endif
