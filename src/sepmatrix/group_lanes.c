#include "sepmatrix/group_lanes.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/show/shots.h"

/* Bodies that start together stay in the order of their segments, as in a script. */
static struct timed_segment *in_launch_order(const struct segment *members, int count)
{
    struct timed_segment *bodies = NEW_ARRAY(struct timed_segment, count);
    for (int i = 0; i < count; i++) {
        const struct timed_segment body = {&members[i], segment_group_frame(&members[i])};
        int place = i;
        for (; place > 0 && bodies[place - 1].start > body.start; place--)
            bodies[place] = bodies[place - 1];
        bodies[place] = body;
    }
    return bodies;
}

static int last_to_leave(const struct timed_segment *bodies, int count)
{
    int last = 0;
    for (int i = 1; i < count; i++)
        if (bodies[i].start + bodies[i].segment->length >=
            bodies[last].start + bodies[last].segment->length)
            last = i;
    return last;
}

bool group_give_lanes(const struct scene *scene, const struct sprite *sprites,
                      struct segment *members, int count, struct lane_clash *clash)
{
    if (scene->kernel->lanes == 0)
        return true;
    struct timed_segment *bodies = in_launch_order(members, count);
    int *lanes = NEW_ARRAY(int, count);
    const bool ok = lanes_give_out(scene, sprites, bodies, count, 0, lanes, clash);
    const int flip = lanes[last_to_leave(bodies, count)] ^ (scene->kernel->lanes - 1);
    for (int i = 0; i < count; i++)
        members[bodies[i].segment - members].lane = lanes[i] ^ flip;
    for (int i = 0; !ok && i < clash->count; i++)
        clash->bodies[i] = (int)(bodies[clash->bodies[i]].segment - members);
    free(lanes);
    free(bodies);
    return ok;
}

static void name_drops(const struct scene *scene, const struct segment *members,
                       const struct lane_clash *clash, struct buffer *text)
{
    for (int i = 0; i < clash->count; i++) {
        char *label = scene_drop_label(scene, members[clash->bodies[i]].drop);
        buffer_format(text, "%s%s", lane_clash_joint(clash, i), label);
        free(label);
    }
}

static bool refuse_group(const struct scene *scene, const struct segment *members,
                         const struct lane_clash *clash, struct diag *diag)
{
    const struct kernel *kernel = scene->kernel;
    struct buffer drops = {0};
    name_drops(scene, members, clash, &drops);
    diag_error(diag, AT_INDEX(AT_SCENE("drops"), members[clash->bodies[clash->count - 1]].drop),
               "by frame %d of their group, %s need %d lanes, but the kernel has %d", clash->frame,
               buffer_text(&drops), kernel->lanes + 1, kernel->lanes);
    buffer_free(&drops);
    if (kernel->lanes == 1)
        return diag_hint(diag, "give the scene \"lanes\": 2, so that two bodies can share a row");
    return diag_hint(diag,
                     "in a lane, a later body must stay %d rows clear above an earlier one; "
                     "preview --view paths draws the group",
                     kernel->gap);
}

static bool give_shot_lanes(struct show *show, const struct shot *shot, struct diag *diag)
{
    struct segment *members = NEW_ARRAY(struct segment, shot->count);
    for (int i = 0; i < shot->count; i++)
        members[i] = show->segments[shot->members[i].segment];
    struct lane_clash clash;
    const bool ok = group_give_lanes(&show->scene, show->sprites, members, shot->count, &clash) ||
                    refuse_group(&show->scene, members, &clash, diag);
    for (int i = 0; i < shot->count; i++)
        show->segments[shot->members[i].segment].lane =
            shot->count > 1 ? members[i].lane : members[i].drop & (show->scene.kernel->lanes > 1);
    free(members);
    return ok;
}

bool show_give_lanes(struct show *show, struct diag *diag)
{
    struct shots shots;
    shots_of(show->segments, show->segment_count, &shots);
    bool ok = true;
    for (int i = 0; ok && i < shots.count; i++)
        ok = give_shot_lanes(show, &shots.items[i], diag);
    shots_free(&shots);
    return ok;
}
