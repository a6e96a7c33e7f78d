/* The stages of the pipe, run in one process on a document in memory. */
#ifndef PEGFALL_PIPELINE_H
#define PEGFALL_PIPELINE_H

#include <jansson.h>

#include "lib/base/diag.h"
#include "lib/scene/stage.h"

/* search_add_drops, which only a main.c may name. */
typedef bool drop_search(json_t *doc, int jobs, struct diag *diag);

struct pipeline {
    drop_search *search;
    int jobs;
};

/* Runs every stage that leads to `goal`, as the pipe would, whatever the document holds. */
bool pipeline_run(const struct pipeline *pipeline, json_t *doc, enum section goal,
                  struct diag *diag);

#endif
