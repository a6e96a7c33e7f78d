#include "romlink/coco3/plan/program.h"

#include <stdlib.h>

bool program_open(struct program *program, const struct show *show, struct diag *diag)
{
    *program = (struct program){.show = show};
    const struct playback *playback = &program->playback;
    if (!playback_open(&program->playback, show, diag) ||
        !scenery_build(&program->scenery, &show->scene, playback, diag) ||
        !visibility_find(&program->visibility, show, playback, diag))
        return false;
    program->planes = planes_arrange(show, playback, &program->scenery);
    motion_build(&program->motion, show, playback, &program->visibility, &program->scenery,
                 &program->planes);
    program->sounds = hit_sounds_choose(show, playback, &program->visibility);
    if (!poses_gather(&program->poses, show, &program->motion, &program->scenery, diag))
        return false;
    launch_notes_make(&program->launch_notes, &program->poses, program->visibility.overlap);
    motion_arcs_fit(&program->arcs, &program->motion, &show->scene);
    return true;
}

void program_close(struct program *program)
{
    playback_close(&program->playback);
    scenery_free(&program->scenery);
    visibility_free(&program->visibility);
    motion_free(&program->motion);
    motion_arcs_free(&program->arcs);
    poses_free(&program->poses);
    launch_notes_free(&program->launch_notes);
    free(program->sounds);
    code_cache_free(&program->cache);
}
