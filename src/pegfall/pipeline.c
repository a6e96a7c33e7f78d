#include "pegfall/pipeline.h"

#include "quantize/quantize.h"
#include "rotframes/rotframes.h"
#include "sepmatrix/sepmatrix.h"
#include "shuffle/shuffle.h"
#include "simulate/simulate.h"

bool pipeline_run(const struct pipeline *pipeline, json_t *doc, enum part goal, struct diag *diag)
{
    if (goal == PART_SPRITES)
        return rotframes_add_sprites(doc, diag);

    int jobs = pipeline->jobs;
    bool has_drops = json_array_size(json_object_get(json_object_get(doc, "scene"), "drops")) > 0;
    return (has_drops || pipeline->search(doc, jobs, diag)) &&
           simulate_add_falls(doc, jobs, diag) &&
           (goal < PART_SEGMENTS || quantize_add_segments(doc, diag)) &&
           (goal < PART_SEPARATION || sepmatrix_add_separation(doc, jobs, diag)) &&
           (goal < PART_SCRIPT || shuffle_add_script(doc, 0, diag));
}
