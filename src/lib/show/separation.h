/* How soon one segment may follow another, as a document holds it. */
#ifndef LIB_SHOW_SEPARATION_H
#define LIB_SHOW_SEPARATION_H

#include <jansson.h>

#include "lib/base/diag.h"
#include "lib/target/kernel.h"

struct separation {
    enum separation_rule rule;
    int gap;
    int count;
    int *delays; /* count * count, a row for each leader */
};

bool separation_read(const json_t *json, const struct place *at, int segment_count,
                     struct separation *separation, struct diag *diag);
json_t *separation_to_json(const struct separation *separation);
void separation_free(struct separation *separation);

static inline int separation_delay(const struct separation *separation, int leader, int follower)
{
    return separation->delays[leader * separation->count + follower];
}

#endif
