#include "pegfall/pipeline.h"

#include "quantize/quantize.h"
#include "rotframes/rotframes.h"
#include "sepmatrix/sepmatrix.h"
#include "shuffle/shuffle.h"
#include "simulate/simulate.h"

bool pipeline_run(const struct pipeline *pipeline, json_t *doc, enum section goal,
                  struct diag *diag)
{
    if (goal == SECTION_SPRITES)
        return rotframes_add_sprites(doc, diag);

    int jobs = pipeline->jobs;
    bool has_drops = json_array_size(json_object_get(json_object_get(doc, "scene"), "drops")) > 0;
    return (has_drops || pipeline->search(doc, jobs, diag)) &&
           simulate_add_falls(doc, jobs, diag) &&
           (goal < SECTION_SEGMENTS || quantize_add_segments(doc, diag)) &&
           (goal < SECTION_SEPARATION || sepmatrix_add_separation(doc, jobs, diag)) &&
           (goal < SECTION_SCRIPT || shuffle_add_script(doc, 0, diag));
}
