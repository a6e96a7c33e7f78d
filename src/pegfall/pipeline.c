#include "pegfall/pipeline.h"

#include "quantize/quantize.h"
#include "rotframes/rotframes.h"
#include "search/fill_parts.h"
#include "sepmatrix/sepmatrix.h"
#include "shuffle/shuffle.h"
#include "simulate/simulate.h"

struct pipeline_run {
    const struct pipeline *pipeline;
    json_t *made; /* for the cache: {"given": a scene, "part": its document} */
};

static bool run_stages(const struct pipeline *pipeline, json_t *doc, struct diag *diag)
{
    const enum section goal = pipeline->goal;
    const int jobs = pipeline->jobs;
    if (goal == SECTION_SPRITES)
        return rotframes_add_sprites(doc, diag);
    /* Only a picture of the paths stops at the falls, and it is most needed when one is stuck. */
    if (goal == SECTION_FALLS)
        return search_missing_drops(doc, jobs, diag) &&
               simulate_add_stuck_falls_too(doc, jobs, diag);
    return search_missing_drops(doc, jobs, diag) && simulate_add_falls(doc, jobs, diag) &&
           (goal < SECTION_SEGMENTS || quantize_add_segments(doc, diag)) &&
           (goal < SECTION_SEPARATION || sepmatrix_add_separation(doc, jobs, diag)) &&
           (goal < SECTION_SCRIPT || shuffle_add_script(doc, 0, diag));
}

static json_t *find_cached(const json_t *cache, const json_t *scene)
{
    for (size_t i = 0; i < json_array_size(cache); i++)
        if (json_equal(json_object_get(json_array_get(cache, i), "given"), scene))
            return json_object_get(json_array_get(cache, i), "part");
    return NULL;
}

static bool run_part(json_t *part, void *context, struct diag *diag)
{
    const struct pipeline_run *run = context;
    if (!run->pipeline->cache || !diag->part)
        return run_stages(run->pipeline, part, diag);
    json_t *given = json_deep_copy(json_object_get(part, "scene"));
    json_t *cached = find_cached(run->pipeline->cache, given);
    const bool ok =
        cached ? json_object_update(part, cached) == 0 : run_stages(run->pipeline, part, diag);
    if (ok)
        json_array_append_new(run->made, json_pack("{sO sO}", "given", given, "part", part));
    json_decref(given);
    return ok;
}

bool pipeline_run(const struct pipeline *pipeline, json_t *doc, struct diag *diag)
{
    struct pipeline_run run = {pipeline, json_array()};
    const bool ok =
        (pipeline->goal == SECTION_SPRITES || search_fill_parts(doc, pipeline->jobs, diag)) &&
        doc_each_part(doc, run_part, &run, diag);
    if (ok) {
        json_array_clear(pipeline->cache);
        json_array_extend(pipeline->cache, run.made);
    }
    json_decref(run.made);
    return ok;
}

json_t *pipeline_take_part(json_t *doc, int part, int jobs, struct diag *diag)
{
    if (!doc || part == ALL_PARTS)
        return doc;
    const bool ok = !part_asks_to_fill(json_array_get(doc_parts(doc), (size_t)part)) ||
                    search_fill_parts(doc, jobs, diag);
    json_t *taken = ok ? json_incref(doc_find_part(doc, part, diag)) : NULL;
    json_decref(doc);
    return taken;
}
