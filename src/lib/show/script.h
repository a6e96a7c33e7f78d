/* What starts when. */
#ifndef LIB_SHOW_SCRIPT_H
#define LIB_SHOW_SCRIPT_H

#include <jansson.h>
#include <stdbool.h>

enum { NO_COLOR = -1 };

struct entry {
    int start; /* the frame of the first pass: the sum of the waits so far */
    int segment;
    int color; /* a hardware code */
};

struct script {
    bool loop;
    int length;
    struct entry *entries;
    int count;
};

/* The frames from the launch before, or from power-on, to this entry's. */
int script_wait(const struct script *script, int entry);

/* How many different segments it plays, of the `segment_count` that the show has. */
int script_played_segments(const struct script *script, int segment_count);

json_t *script_to_json(const struct script *script);
void script_free(struct script *script);

#endif
