/*
 * All that a cartridge plays: the parts of a document as shows, one after another. An ordinary
 * document is a production of one show, which loops or ends as its own script says.
 */
#ifndef LIB_SHOW_PRODUCTION_H
#define LIB_SHOW_PRODUCTION_H

#include "lib/show/show.h"

struct production {
    struct show *parts;
    int count;
    bool has_parts;    /* then no part loops by itself, and the song starts again with the first */
    unsigned sections; /* those that every part has */
    /* With scripts: */
    int *starts; /* of each part, and then the whole length */
    int length;
    bool loop;
};

/* As show_open, for each part. Close the production after a failure too. */
bool production_open(struct production *production, json_t *doc, unsigned needed, unsigned wanted,
                     struct diag *diag);
void production_close(struct production *production);

/* A part, and a frame counted from its start. The last part of a production that ends stays. */
struct moment {
    int part, frame;
};

/* `frame` counts from power-on. */
struct moment production_moment(const struct production *production, int frame);

#endif
