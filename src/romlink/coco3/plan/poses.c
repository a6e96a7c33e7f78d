#include "romlink/coco3/plan/poses.h"

#include <stdlib.h>
#include <string.h>

#include "lib/art/art.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/coco3/routines/runs.h"

struct pose_rank {
    int frames, pose;
};

static bool sprite_has(const struct sprite *sprite, char pixel)
{
    return memchr(sprite->pixels, pixel,
                  (size_t)(sprite->frame_count * sprite->cell * sprite->cell));
}

static struct colored_body make_look(const struct show *show, struct scenery *scenery, int body,
                                     int color)
{
    const struct sprite *sprite = &show->sprites[body];
    struct colored_body look = {.body = body, .color = color};
    if (color != NO_COLOR)
        look.own_ink = (uint8_t)scenery_ink(scenery, color);
    for (int i = 0; i < sprite->palette_size; i++)
        if (sprite_has(sprite, ART_DIGITS[i]))
            look.inks[i] = (uint8_t)scenery_ink(
                scenery, color_nearest(show->scene.tv->palette, sprite->palette[i]));
    return look;
}

/* A body that has none of its launch's colour has one look, whatever that colour is. */
static int find_look(struct poses *poses, struct scenery *scenery, const struct entry *entry)
{
    const struct show *show = poses->show;
    const int body = show->segments[entry->segment].body;
    const int color = sprite_has(&show->sprites[body], PIXEL_BODY) ? entry->color : NO_COLOR;
    for (int i = 0; i < poses->look_count; i++)
        if (poses->looks[i].body == body && poses->looks[i].color == color)
            return i;
    poses->looks[poses->look_count] = make_look(show, scenery, body, color);
    poses->looks[poses->look_count].first_pose = poses->count;
    poses->count +=
        pose_number(poses->motion, (struct pose_kind){.frame = show->sprites[body].frame_count});
    return poses->look_count++;
}

int poses_find(const struct poses *poses, const struct body_launch *launch,
               const struct body_frame *now)
{
    return poses->looks[poses->look_of_entry[launch->entry]].first_pose + now->pose;
}

/* Each look's poses start at an even number, so a clear one's is odd. */
int poses_stand_in(const struct poses *poses, int pose)
{
    return poses->motion->has_clear && !poses->motion->saves ? pose - pose % 2 : pose;
}

static void count_uses(struct poses *poses, const struct body_motion *motion)
{
    poses->list = NEW_ARRAY(struct pose_use, poses->count);
    for (int i = 0; i < motion->launch_count; i++) {
        const struct body_launch *launch = &motion->launches[i];
        for (int now = launch->first_frame; now < launch->first_frame + launch->length; now++) {
            const int pose = poses_find(poses, launch, &motion->frames[now]);
            for (int twin = poses_stand_in(poses, pose); twin <= pose; twin++) {
                poses->list[twin].look = poses->look_of_entry[launch->entry];
                poses->list[twin].frames++;
            }
        }
    }
}

static int by_use(const void *one, const void *other)
{
    const struct pose_rank *a = one, *b = other;
    return a->frames != b->frames ? b->frames - a->frames : a->pose - b->pose;
}

/* Appends the poses that have a stand-in, or those that have none. Returns how many. */
static int rank(const struct poses *poses, bool optional, int *ranked)
{
    struct pose_rank *order = NEW_ARRAY(struct pose_rank, poses->count);
    int count = 0;
    for (int pose = 0; pose < poses->count; pose++)
        if (poses->list[pose].frames > 0 && (poses_stand_in(poses, pose) != pose) == optional)
            order[count++] = (struct pose_rank){poses->list[pose].frames, pose};
    qsort(order, (size_t)count, sizeof *order, by_use);
    for (int i = 0; i < count; i++)
        ranked[i] = order[i].pose;
    free(order);
    return count;
}

static void measure_saving(struct poses *poses)
{
    struct stencil stencil;
    for (int i = 0; i < poses->used_count; i++)
        if (poses_saves(poses, poses->ranked[i])) {
            poses_stencil(poses, poses->ranked[i], &stencil);
            poses->most_saved = int_max(poses->most_saved, runs_saved_bytes(&stencil));
        }
}

bool poses_gather(struct poses *poses, const struct show *show, const struct body_motion *motion,
                  struct scenery *scenery, struct diag *diag)
{
    *poses = (struct poses){
        .show = show,
        .motion = motion,
        .looks = NEW_ARRAY(struct colored_body, show->scene.body_count * COLOR_CODES),
        .look_of_entry = NEW_ARRAY(int, show->script.count),
    };
    for (int i = 0; i < motion->launch_count; i++) {
        const int entry = motion->launches[i].entry;
        poses->look_of_entry[entry] = find_look(poses, scenery, &show->script.entries[entry]);
    }
    if (!scenery_check_colors(scenery, diag))
        return false;
    count_uses(poses, motion);
    poses->ranked = NEW_ARRAY(int, poses->count);
    poses->used_count = rank(poses, false, poses->ranked);
    poses->optional_count = rank(poses, true, poses->ranked + poses->used_count);
    measure_saving(poses);
    return true;
}

void poses_free(struct poses *poses)
{
    free(poses->looks);
    free(poses->look_of_entry);
    free(poses->list);
    free(poses->ranked);
}

static struct pose_kind kind_of(const struct poses *poses, int pose)
{
    return pose_kind_of(poses->motion, pose - poses->looks[poses->list[pose].look].first_pose);
}

bool poses_saves(const struct poses *poses, int pose)
{
    return poses->motion->saves && !kind_of(poses, pose).is_clear;
}

void poses_stencil(const struct poses *poses, int pose, struct stencil *stencil)
{
    const struct colored_body *look = &poses->looks[poses->list[pose].look];
    const struct sprite *sprite = &poses->show->sprites[look->body];
    const struct pose_kind kind = kind_of(poses, pose);
    const int cell = sprite->cell;
    uint8_t *pixels = NEW_ARRAY(uint8_t, cell * cell);
    for (int i = 0; i < cell * cell; i++) {
        const char pixel = sprite_pixel(sprite, kind.frame, i % cell, i / cell);
        pixels[i] = pixel == PIXEL_CLEAR  ? STENCIL_CLEAR
                    : pixel == PIXEL_BODY ? look->own_ink
                                          : look->inks[sprite_ink_index(pixel)];
    }
    *stencil = (struct stencil){0};
    stencil_add_pixels(stencil, pixels, cell, cell, kind.parity);
    free(pixels);
    if (kind.is_clear)
        stencil_fill_halves(stencil, 0);
}
