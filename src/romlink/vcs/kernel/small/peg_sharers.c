#include "romlink/vcs/kernel/small/peg_sharers.h"

#include <string.h>

/* Eight maps take a quarter of a bank, and four an eighth, which must fit beside the sprites. */
enum { MOST_FRAMES_FOR_EIGHT = 48, MOST_FRAMES_FOR_FOUR = 64 };

static bool has_spare_cycles(const struct scene *scene)
{
    return scene->has_effects && !effects_flash_hits(scene);
}

static bool have_same_frames(const struct sprite *a, const struct sprite *b)
{
    return a->frame_count == b->frame_count &&
           memcmp(a->pixels, b->pixels, (size_t)(a->frame_count * a->cell * a->cell)) == 0;
}

static bool have_same_sprites(const struct vcs_part *a, const struct vcs_part *b)
{
    if (a->show->scene.body_count != b->show->scene.body_count)
        return false;
    for (int i = 0; i < a->show->scene.body_count; i++)
        if (a->first_frames[i] != b->first_frames[i] ||
            (a->first_frames[i] != NOT_PLAYED &&
             !have_same_frames(&a->show->sprites[i], &b->show->sprites[i])))
            return false;
    return true;
}

static bool are_drawn_alike(const struct vcs_part *a, const struct vcs_part *b)
{
    const struct scene *one = &a->show->scene, *other = &b->show->scene;
    return one->kernel == other->kernel && has_spare_cycles(one) && has_spare_cycles(other) &&
           one->mirrored == other->mirrored && one->field.height == other->field.height &&
           have_same_sprites(a, b);
}

struct peg_sharers find_peg_sharers(const struct module_job *job)
{
    const int frames = job->part->frame_numbers;
    const int most = frames <= MOST_FRAMES_FOR_EIGHT ? MOST_PEG_SHARERS : MOST_PEG_SHARERS / 2;
    struct peg_sharers sharers = {0};
    bool has_own = false;
    if (job->is_ram_tight || frames > MOST_FRAMES_FOR_FOUR)
        return sharers;
    for (int i = 0; i < job->whole->part_count && !(has_own && sharers.count == most); i++) {
        const struct vcs_part *part = &job->whole->parts[i];
        if (!are_drawn_alike(job->part, part))
            continue;
        sharers.count %= most;
        sharers.parts[sharers.count++] = part;
        has_own = has_own || part->show == job->part->show;
    }
    return sharers;
}
