#include "romlink/vcs/kernel/lanes/lane_slots.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/show/lanes.h"
#include "lib/show/launches.h"

enum { MOST_LAUNCHES_A_FRAME = 2, MOST_FLIGHTS = 16 };

static const struct segment *segment_of(const struct show *show, struct flight flight)
{
    return &show->segments[show->script.entries[flight.entry].segment];
}

/* By then a loop has met every body that can be left over from earlier passes. */
static int frames_to_check(const struct show *show)
{
    const struct script *script = &show->script;
    int last = 0;
    for (int launch = 0; launch < script->count; launch++)
        last = int_max(last, launch_end(show, launch));
    return script->loop ? last + script->length : last;
}

static bool refuse(int entry, struct diag *diag)
{
    return diag_hint(diag, "give entry %d a longer wait, or run sepmatrix | shuffle again", entry);
}

#define AT_ENTRY(entry) AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), entry)

/* Returns the bodies in flight from that launch's frame on, or 0 after an error. */
static int count_at_launch(const struct show *show, int launch, struct diag *diag)
{
    const struct script *script = &show->script;
    const int frame = launch_start(script, launch), entry = launch_entry(script, launch);
    const int most = show->scene.most_on_screen;
    const int count = script_flights(show, frame, NULL, 0);
    const int first = launch - MOST_LAUNCHES_A_FRAME;
    if (first >= 0 && launch_start(script, first) == frame)
        diag_error(diag, AT_ENTRY(entry),
                   "at frame %d, entries %d to %d start together, but the kernel launches %d "
                   "bodies a frame",
                   frame, launch_entry(script, first), entry, MOST_LAUNCHES_A_FRAME);
    else if (count > most)
        diag_error(diag, AT_ENTRY(entry),
                   "at frame %d, %d bodies are in flight, but with this scene's features the "
                   "kernel holds %d at most",
                   frame, count, most);
    else
        return count;
    return refuse(entry, diag);
}

static bool check_lanes(const struct show *show, struct diag *diag)
{
    int *lanes = NEW_ARRAY(int, show->script.count);
    struct lane_clash clash;
    const bool ok = lanes_give_to_script(show, lanes, &clash);
    free(lanes);
    if (ok)
        return true;
    struct buffer entries = {0};
    for (int i = 0; i < clash.count; i++)
        buffer_format(&entries, "%s%d", lane_clash_joint(&clash, i), clash.bodies[i]);
    const int last = clash.bodies[clash.count - 1];
    diag_error(diag, AT_ENTRY(last),
               "by frame %d, entries %s need a third lane: within one, a later body must stay "
               "above an earlier one, with %d free rows between them",
               clash.frame, buffer_text(&entries), show->scene.kernel->gap);
    buffer_free(&entries);
    return refuse(last, diag);
}

int lane_slots_needed(const struct show *show, struct diag *diag)
{
    int slots = 1;
    const int launches = launches_until(&show->script, frames_to_check(show));
    for (int launch = 0; launch < launches; launch++) {
        const int count = count_at_launch(show, launch, diag);
        if (count == 0)
            return 0;
        slots = int_max(slots, count);
    }
    return check_lanes(show, diag) ? slots : 0;
}

int lane_most_hidden(const struct show *show)
{
    int *lanes = NEW_ARRAY(int, show->script.count);
    struct lane_clash clash;
    lanes_give_to_script(show, lanes, &clash);
    const struct extent rows = lane_rows(&show->scene, show->sprites);
    struct flight flights[MOST_FLIGHTS];
    int most = 0;
    for (int frame = 0, end = frames_to_check(show); frame < end; frame++) {
        int hidden[2] = {0};
        for (int i = script_flights(show, frame, flights, MOST_FLIGHTS) - 1; i >= 0; i--) {
            const int y = segment_of(show, flights[i])->frames[flights[i].age].y;
            if (y + rows.bottom <= 0 || y >= show->scene.field.height)
                most = int_max(most, ++hidden[lanes[flights[i].entry]]);
        }
    }
    free(lanes);
    return most;
}
