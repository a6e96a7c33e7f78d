#include "romlink/coco3/program.h"

#include <stdlib.h>

bool program_open(struct program *program, const struct show *show, struct diag *diag)
{
    *program = (struct program){.show = show};
    const struct timeline *timeline = &program->timeline;
    if (!timeline_open(&program->timeline, show, diag) ||
        !scenery_build(&program->scenery, &show->scene, timeline, diag) ||
        !sightings_find(&program->sightings, show, timeline, diag))
        return false;
    program->planes = planes_arrange(show, timeline, &program->scenery);
    motion_build(&program->motion, show, timeline, &program->sightings, &program->scenery,
                 &program->planes);
    program->chimes = chimes_choose(show, timeline, &program->sightings);
    return poses_gather(&program->poses, show, &program->motion, &program->scenery, diag);
}

void program_close(struct program *program)
{
    timeline_close(&program->timeline);
    scenery_free(&program->scenery);
    sightings_free(&program->sightings);
    motion_free(&program->motion);
    poses_free(&program->poses);
    free(program->chimes);
    code_cache_free(&program->cache);
}
