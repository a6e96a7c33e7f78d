#include "shuffle/shot_script.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

static int kept_color(const struct script *kept, int index, int start, int segment)
{
    const bool is_kept = index < kept->count && kept->entries[index].start == start &&
                         kept->entries[index].segment == segment;
    return is_kept ? kept->entries[index].color : NO_COLOR;
}

void script_from_schedule(const struct schedule *schedule, bool closes, int length,
                          const struct script *kept, struct script *script)
{
    const struct schedule_limits *limits = schedule->limits;
    int count = 0;
    for (int i = 0; i < schedule->count; i++)
        count += limits_shot(limits, schedule->launches[i].entry.shot)->count;
    *script = (struct script){limits->show->scene.loop, length, NEW_ARRAY(struct entry, count), 0};
    for (int i = closes; i < schedule->count + closes; i++) {
        const struct shot_entry *launch = &schedule->launches[i % schedule->count].entry;
        const struct shot *shot = limits_shot(limits, launch->shot);
        for (int j = 0; j < shot->count; j++, script->count++) {
            const int start =
                launch->start + shot->members[j].offset + (i == schedule->count) * length;
            const int segment = shot->members[j].segment;
            script->entries[script->count] =
                (struct entry){start, segment, kept_color(kept, script->count, start, segment)};
        }
    }
    script_color_entries(limits->show, script);
}

/* As if the shot were launched on frame 0. */
static bool is_on_screen(const struct schedule_limits *limits, const struct shot_member *member,
                         int frame)
{
    const struct segment *segment = &limits->show->segments[member->segment];
    const int age = frame - member->offset;
    return age >= 0 && age < segment->length && schedule_sees(limits, frame, segment, age);
}

static int count_on_screen(const struct schedule_limits *limits, const struct shot *shot, int frame)
{
    int count = 0;
    for (int i = 0; i < shot->count; i++)
        count += is_on_screen(limits, &shot->members[i], frame);
    return count;
}

static bool refuse_crowd(const struct schedule_limits *limits, const struct shot *shot, int frame,
                         struct diag *diag)
{
    const struct show *show = limits->show;
    const struct scene *scene = &show->scene;
    const int count = count_on_screen(limits, shot, frame);
    const struct segment *first = &show->segments[shot->members[0].segment];
    int drops[2] = {NO_DROP, NO_DROP}; /* the first and the last of them */
    for (int i = 0; i < shot->count; i++)
        if (is_on_screen(limits, &shot->members[i], frame))
            drops[drops[0] != NO_DROP] = show->segments[shot->members[i].segment].drop;
    char *from = scene_drop_label(scene, drops[0]), *to = scene_drop_label(scene, drops[1]);
    diag_error(diag, AT_INDEX(AT_SCENE("drops"), drops[1]),
               "on frame %d of the group \"%s\", %d bodies from %s to %s are on screen, but "
               "\"max_on_screen\" is %d",
               frame + segment_group_frame(first), scene->drops[drops[1]].group_name, count, from,
               to, scene->max_on_screen);
    free(from);
    free(to);
    const int most = kernel_most_on_screen(scene->kernel, scene->json);
    if (count <= most)
        return diag_hint(diag, "raise \"max_on_screen\" to %d, or give them longer delays", count);
    return diag_hint(diag, "give them longer delays: the kernel shows %d at most", most);
}

bool groups_fit_the_screen(const struct schedule_limits *limits, struct diag *diag)
{
    const int most = limits->show->scene.max_on_screen;
    for (int i = 0; i < limits->shots.count; i++) {
        const struct shot *shot = limits_shot(limits, i);
        int fullest = 0, peak = 0;
        for (int frame = 0; shot->count > most && frame < shot->length; frame++) {
            const int count = count_on_screen(limits, shot, frame);
            fullest = count > peak ? frame : fullest;
            peak = int_max(peak, count);
        }
        if (peak > most)
            return refuse_crowd(limits, shot, fullest, diag);
    }
    return true;
}
