/* The stages of the pipe, run in one process on a document in memory. */
#ifndef PEGFALL_PIPELINE_H
#define PEGFALL_PIPELINE_H

#include <jansson.h>

#include "lib/keys/stage.h"
#include "lib/show/parts.h"

struct pipeline {
    enum section goal;
    int jobs;
    /*
     * If not NULL, a list of the parts that the last run with this goal made. A part whose scene
     * is as it was then is taken from there. The run leaves its own parts in the list.
     */
    json_t *cache;
};

/* Runs every stage that leads to the goal, as the pipe would, whatever the document holds. */
bool pipeline_run(const struct pipeline *pipeline, json_t *doc, struct diag *diag);

/*
 * Takes over `doc`, and returns that part of it as a document, or for ALL_PARTS the whole. NULL
 * after an error. A part that fills has the drops that it would have in the whole.
 */
json_t *pipeline_take_part(json_t *doc, int part, int jobs, struct diag *diag);

#endif
