#include "romlink/vcs/shots/shot_plan.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/show/lanes.h"
#include "sepmatrix/group_lanes.h"
#include "sepmatrix/sepmatrix.h"

static bool check_count(const struct shots *shots, struct diag *diag)
{
    return (shots->count > 0 && shots->count <= MOST_SHOTS) ||
           diag_error(diag, AT_KEY(NULL, "segments"),
                      "they make %d shots, but an export on demand takes 1 to %d", shots->count,
                      MOST_SHOTS);
}

static void write_script(struct shot_plan *plan)
{
    struct script *script = &plan->show.script;
    script->entries = NEW_ARRAY(struct entry, plan->show.segment_count);
    for (const struct shot *shot = plan->shots.items; shot < plan->shots.items + plan->shots.count;
         shot++) {
        for (int i = 0; i < shot->count; i++)
            script->entries[script->count++] = (struct entry){
                script->length + shot->members[i].offset, shot->members[i].segment, NO_COLOR};
        script->length += shot->length;
    }
    script_color_entries(&plan->show, script);
}

/* A held body shows its first frame over and over, and a hit there would be heard each time. */
static void silence_first_frames(struct shot_plan *plan)
{
    for (int i = 0; i < plan->show.segment_count; i++) {
        struct segment *segment = &plan->show.segments[i];
        for (; !plan->shots.offset_of[i] && segment->hit_count && segment->hits->frame == 0;
             segment->hit_count--)
            segment->hits++;
    }
}

/* The delays must be those of the lanes that the kernel will use. */
static void take_script_lanes(struct show *show)
{
    int *lanes = NEW_ARRAY(int, show->script.count);
    struct lane_clash clash;
    lanes_give_to_script(show, lanes, &clash);
    for (int i = 0; i < show->script.count; i++)
        show->segments[show->script.entries[i].segment].lane = lanes[i];
    free(lanes);
}

static void raise_delays(struct shot_plan *plan, const struct separation *segments)
{
    struct separation shots = shots_separation(&plan->shots, segments);
    for (int leader = 0; leader < shots.count; leader++)
        for (int follower = 0; follower < shots.count; follower++)
            plan->delays[leader] =
                int_max(plan->delays[leader], separation_delay(&shots, leader, follower));
    separation_free(&shots);
}

/* One shot launches at a time, and no two end together, or pfDone would miss one. */
static void keep_shots_in_order(struct shot_plan *plan)
{
    const struct shot *shots = plan->shots.items;
    int shortest = shots[0].length;
    for (int i = 0; i < plan->shots.count; i++)
        shortest = int_min(shortest, shots[i].length);
    for (int i = 0; i < plan->shots.count; i++)
        plan->delays[i] = int_max(shots[i].span, shots[i].length - shortest) + 1;
}

/* How many shots the delays let into the air together, at most. */
static int count_flights(const struct shot_plan *plan)
{
    int least = plan->delays[0], open = 0;
    for (int i = 0; i < plan->shots.count; i++) {
        least = int_min(least, plan->delays[i]);
        open = int_max(open, plan->shots.items[i].length - plan->delays[i]);
    }
    return 1 + (int)ceil_div(open, least);
}

bool shot_plan_make(const struct show *show, struct shot_plan *plan, struct diag *diag)
{
    *plan = (struct shot_plan){.source = show, .show = *show};
    plan->show.script = (struct script){0};
    plan->show.segments = NEW_ARRAY(struct segment, show->segment_count);
    for (int i = 0; i < show->segment_count; i++)
        plan->show.segments[i] = show->segments[i];
    shots_of(show->segments, show->segment_count, &plan->shots);
    if (!check_count(&plan->shots, diag) || !show_give_lanes(&plan->show, diag))
        return false;
    write_script(plan);
    silence_first_frames(plan);
    take_script_lanes(&plan->show);

    plan->delays = NEW_ARRAY(int, plan->shots.count);
    keep_shots_in_order(plan);
    struct separation measured;
    const bool ok = sepmatrix_measure(&plan->show, 1, &measured, diag);
    raise_delays(plan, &measured);
    separation_free(&measured);
    if (show->sections & SECTION_SEPARATION)
        raise_delays(plan, &show->separation);
    plan->flights = count_flights(plan);
    return ok;
}

void shot_plan_free(struct shot_plan *plan)
{
    free(plan->show.segments);
    script_free(&plan->show.script);
    shots_free(&plan->shots);
    free(plan->delays);
}
