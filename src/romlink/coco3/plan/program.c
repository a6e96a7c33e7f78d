#include "romlink/coco3/plan/program.h"

#include <stdlib.h>

bool program_open(struct program *program, const struct show *show, struct diag *diag)
{
    *program = (struct program){.show = show};
    const struct play_span *play_span = &program->play_span;
    if (!play_span_open(&program->play_span, show, diag) ||
        !scenery_build(&program->scenery, &show->scene, play_span, diag) ||
        !visibility_find(&program->visibility, show, play_span, diag))
        return false;
    program->planes = planes_arrange(show, play_span, &program->scenery);
    motion_build(&program->motion, show, play_span, &program->visibility, &program->scenery,
                 &program->planes);
    program->sounds = hit_sounds_choose(show, play_span, &program->visibility);
    if (!poses_gather(&program->poses, show, &program->motion, &program->scenery, diag))
        return false;
    launch_notes_make(&program->launch_notes, &program->poses, program->visibility.overlap);
    motion_arcs_fit(&program->arcs, &program->motion, &show->scene);
    return color_changes_find(&program->colors, show, play_span, &program->scenery, diag);
}

void program_close(struct program *program)
{
    play_span_close(&program->play_span);
    scenery_free(&program->scenery);
    visibility_free(&program->visibility);
    motion_free(&program->motion);
    motion_arcs_free(&program->arcs);
    poses_free(&program->poses);
    launch_notes_free(&program->launch_notes);
    free(program->sounds);
    color_changes_free(&program->colors);
    code_cache_free(&program->cache);
}
