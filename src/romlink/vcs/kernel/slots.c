#include "romlink/vcs/kernel/slots.h"

#include <stdio.h>

#include "lib/base/numbers.h"
#include "lib/show/launches.h"
#include "romlink/vcs/kernel/tia_graphics.h"

/* The kernel draws it on the rows [top, bottom). */
struct body_rows {
    int launch, top, bottom;
};

static bool is_seen(const struct show *show, int launch, int frame, struct body_rows *rows)
{
    const struct segment *segment = launch_segment(show, launch);
    int age = frame - launch_start(&show->script, launch);
    if (age >= segment->length)
        return false;
    const struct placement *place = &segment->frames[age];
    const struct sprite *sprite = &show->sprites[segment->body];
    const int top = place->y + sprite->extents[place->frame].top;
    *rows = (struct body_rows){launch, top, top + frame_rows(&show->scene, sprite, place->frame)};
    return rows->bottom > 0 && rows->top < show->scene.field.height;
}

static bool refuse(const struct show *show, int earlier, int later, int frame, const char *fault,
                   struct diag *diag)
{
    int entry = launch_entry(&show->script, later);
    diag_error(diag, AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), entry),
               "at frame %d, entries %d and %d %s", frame, launch_entry(&show->script, earlier),
               entry, fault);
    return diag_hint(diag, "give entry %d a longer wait, or run sepmatrix | shuffle again", entry);
}

static bool refuse_slot(const struct show *show, int earlier, int later, int frame,
                        struct diag *diag)
{
    char fault[64];
    snprintf(fault, sizeof fault, "need the same slot: the kernel holds %d bodies at most",
             show->scene.kernel->most_on_screen);
    return refuse(show, earlier, later, frame, fault, diag);
}

static bool refuse_gap(const struct show *show, int earlier, int later, int frame,
                       struct diag *diag)
{
    const struct kernel *kernel = show->scene.kernel;
    char fault[96] = "are too close: the kernel needs a free row between two bodies";
    if (kernel->gap > 1)
        snprintf(fault, sizeof fault,
                 "are too close: the %s kernel needs %d free rows between two bodies", kernel->name,
                 kernel->gap);
    return refuse(show, earlier, later, frame, fault, diag);
}

static bool check_rows(const struct show *show, int oldest, int newest, int frame,
                       struct diag *diag)
{
    struct body_rows below = {.launch = -1}, above;
    for (int launch = oldest; launch <= newest; launch++) {
        if (!is_seen(show, launch, frame, &above))
            continue;
        if (below.launch >= 0 && above.top >= below.bottom)
            return refuse(show, below.launch, launch, frame,
                          "have changed places, but a later body must stay above", diag);
        if (below.launch >= 0 && above.bottom + show->scene.kernel->gap > below.top)
            return refuse_gap(show, below.launch, launch, frame, diag);
        if (below.launch >= 0 && launch != below.launch + 1)
            return refuse(show, below.launch, launch, frame,
                          "are on screen, but one launched between them is not", diag);
        below = above;
    }
    return true;
}

/* By then a loop has met every body that can be left over from earlier passes. */
static int frames_to_check(const struct show *show)
{
    int longest = 0;
    for (int i = 0; i < show->script.count; i++)
        longest = int_max(longest, launch_segment(show, i)->length);
    return show->script.length + (show->script.loop ? longest + show->script.entries[0].start : 0);
}

int slots_needed(const struct show *show, struct diag *diag)
{
    const struct script *script = &show->script;
    int oldest = 0, newest = -1, slots = 1, frames = frames_to_check(show);
    for (int frame = 0; frame <= frames; frame++) {
        const int started = launches_until(script, frame) - 1 - newest;
        if (started > 1)
            return refuse(show, newest + 1, newest + 2, frame,
                          "start together, but the kernel launches one body a frame", diag);
        newest += started;
        while (oldest <= newest && launch_end(show, oldest) <= frame)
            oldest++;
        slots = int_max(slots, newest - oldest + 1);
        if (slots > show->scene.kernel->most_on_screen)
            return refuse_slot(show, oldest, newest, frame, diag);
        if (!check_rows(show, oldest, newest, frame, diag))
            return 0;
    }
    return slots;
}
