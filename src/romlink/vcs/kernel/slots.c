#include "romlink/vcs/kernel/slots.h"

#include "lib/base/numbers.h"
#include "romlink/vcs/link/vcs_code.h"

/* A launch counts from power-on, through every pass of a loop. */
static int entry_of(const struct script *script, int launch)
{
    return launch % script->count;
}

static int start_of(const struct script *script, int launch)
{
    return script->entries[entry_of(script, launch)].start +
           launch / script->count * script->length;
}

static const struct segment *segment_of(const struct show *show, int launch)
{
    return &show->segments[show->script.entries[entry_of(&show->script, launch)].segment];
}

static int end_of(const struct show *show, int launch)
{
    return start_of(&show->script, launch) + segment_of(show, launch)->length;
}

/* Its lit rows are [top, bottom). */
struct sighting {
    int launch, top, bottom;
};

static bool is_seen(const struct show *show, int launch, int frame, struct sighting *sighting)
{
    const struct segment *segment = segment_of(show, launch);
    int age = frame - start_of(&show->script, launch);
    if (age >= segment->length)
        return false;
    const struct placement *place = &segment->frames[age];
    const struct extent *lit = &show->sprites[segment->body].extents[place->frame];
    *sighting = (struct sighting){launch, place->y + lit->top, place->y + lit->bottom};
    return sighting->bottom > 0 && sighting->top < show->scene.field.height;
}

static bool refuse(const struct show *show, int earlier, int later, int frame, const char *fault,
                   struct diag *diag)
{
    int entry = entry_of(&show->script, later);
    diag_error(diag, AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), entry),
               "at frame %d, entries %d and %d %s", frame, entry_of(&show->script, earlier), entry,
               fault);
    return diag_hint(diag, "give entry %d a longer wait, or run sepmatrix | shuffle again", entry);
}

static bool check_rows(const struct show *show, int oldest, int newest, int frame,
                       struct diag *diag)
{
    struct sighting below = {.launch = -1}, above;
    for (int launch = oldest; launch <= newest; launch++) {
        if (!is_seen(show, launch, frame, &above))
            continue;
        if (below.launch >= 0 && above.bottom + show->scene.kernel->gap > below.top)
            return refuse(show, below.launch, launch, frame,
                          above.top >= below.bottom
                              ? "have changed places, but a later body must stay above"
                              : "are too close: the kernel needs a free row between two bodies",
                          diag);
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
        longest = int_max(longest, segment_of(show, i)->length);
    return show->script.length + (show->script.loop ? longest + show->script.entries[0].start : 0);
}

int slots_needed(const struct show *show, struct diag *diag)
{
    const struct script *script = &show->script;
    int oldest = 0, newest = -1, slots = 1, frames = frames_to_check(show);
    for (int frame = 0; frame <= frames; frame++) {
        for (int started = 0;
             (script->loop || newest + 1 < script->count) && start_of(script, newest + 1) == frame;
             newest++)
            if (++started > 1)
                return refuse(show, newest, newest + 1, frame,
                              "start together, but the kernel launches one body a frame", diag);
        while (oldest <= newest && end_of(show, oldest) <= frame)
            oldest++;
        slots = int_max(slots, newest - oldest + 1);
        if (slots > MOST_SLOTS)
            return refuse(show, oldest, newest, frame,
                          "need the same slot: the kernel holds 5 bodies at most", diag);
        if (!check_rows(show, oldest, newest, frame, diag))
            return 0;
    }
    return slots;
}
