/* What starts when. */
#ifndef LIB_DOC_SCRIPT_H
#define LIB_DOC_SCRIPT_H

#include <jansson.h>

#include "lib/base/diag.h"

struct show;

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

/*
 * Reads into show->script. What a script written by hand may leave out follows from the rest:
 * "loop" from the scene, "length" from the entries, and colours from script_color_entries.
 */
bool script_read(const json_t *json, const struct place *at, struct show *show, struct diag *diag);

/* Reads the first `count` entries alone, as a script that is still to be finished. */
bool script_read_start(const json_t *json, const struct place *at, const struct show *show,
                       int count, struct script *script, struct diag *diag);

/* The frames from the launch before, or from power-on, to this entry's. */
int script_wait(const struct script *script, int entry);

json_t *script_to_json(const struct script *script);
void script_free(struct script *script);

/* Gives each entry whose colour is NO_COLOR its drop's or its body's next colour in turn. */
enum { NO_COLOR = -1 };
void script_color_entries(const struct show *show, struct script *script);

/* A body in flight: script entry `entry`, showing frame `age` of its segment. */
struct flight {
    int entry, age;
};

/*
 * Lists the bodies in flight at `frame`, oldest first, counting from power-on through every pass
 * of a loop. Stores at most `capacity`, and returns how many there are.
 */
int script_flights(const struct show *show, int frame, struct flight *flights, int capacity);

#endif
