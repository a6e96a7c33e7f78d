#include "romlink/vcs/shots/shot_part.h"

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/show/launches.h"
#include "romlink/vcs/export/costs.h"
#include "romlink/vcs/export/cpu.h"
#include "romlink/vcs/image/key_search.h"

/* A game cannot do with less than a stack and a few variables. */
enum { RAM_BYTES = 128, HOST_RAM_BYTES = 16 };

/* What an update loses by watching the timer, and by stopping a step early for the VSYNC. */
enum { SYNC_WAIT_CYCLES = 750 };

static bool check_bodies(const struct shot_plan *plan, int most, struct diag *diag)
{
    const struct script *script = &plan->show.script;
    for (const struct entry *entry = script->entries; entry < script->entries + script->count;
         entry++) {
        const int count = script_flights(&plan->show, entry->start, NULL, 0);
        if (count > most) {
            diag_error(diag, AT_ITEM("segments", entry->segment),
                       "with it, shot %d has %d bodies at once, but the scene has room for %d",
                       plan->shots.shot_of[entry->segment], count, most);
            return diag_hint(diag, "give its drop a longer \"delay\", or raise \"max_on_screen\"");
        }
    }
    return true;
}

/* With two lanes the update may run the VSYNC, and go on above the field. */
static int cycles_for_update(const struct vcs_image *image, const struct costs *costs)
{
    const struct scene *scene = &image->plan->show.scene;
    const int cycles = costs->bottom_lines * CYCLES_PER_LINE - EXAMPLE_CYCLES;
    return scene->kernel->lanes > 1 ? cycles + costs->top_lines * CYCLES_PER_LINE - SYNC_WAIT_CYCLES
                                    : cycles;
}

/* Whether the least host has the RAM and the time. */
static bool suits_a_host(const struct shot_plan *plan, const struct vcs_show *whole)
{
    struct vcs_image image = vcs_image_for_export(whole);
    image.plan = plan;
    bool suits = false;
    if (link_with_best_key(&image, &(struct diag){0})) {
        struct costs costs = costs_measure(&image);
        suits = costs.ram_bytes <= RAM_BYTES - HOST_RAM_BYTES &&
                costs.update_cycles <= cycles_for_update(&image, &costs);
        buffer_free(&costs.registers);
    }
    vcs_image_free(&image);
    return suits;
}

/* Effects keep the scene's own time, from pfInit on. */
static bool make_part(const struct shot_plan *plan, int slots, struct vcs_part *part,
                      struct diag *diag)
{
    struct show timed = plan->show;
    timed.script.loop = timed.scene.loop;
    timed.script.length = timed.scene.show_frames ? timed.scene.show_frames : timed.script.length;
    const bool ok = vcs_part_make(&timed, slots, part, diag);
    part->show = &plan->show;
    part->effects.effects.scene = &plan->show.scene;
    part->is_last = true;
    return ok;
}

bool shot_part_make(struct shot_plan *plan, struct vcs_show *whole, struct diag *diag)
{
    const struct scene *scene = &plan->show.scene;
    const int most = int_min(scene->max_on_screen, scene->most_on_screen);
    if (!check_bodies(plan, most, diag))
        return false;
    const int shot_slots = modules_kernel(scene)->count_slots(&plan->show, diag);
    *whole = (struct vcs_show){NEW_ARRAY(struct vcs_part, 1), .part_count = 1};
    if (!make_part(plan, shot_slots, whole->parts, diag))
        return false;
    for (plan->flights = int_clamp(most / shot_slots, 1, plan->flights);; plan->flights--) {
        whole->parts[0].slots = plan->flights * shot_slots;
        if (plan->flights == 1 || suits_a_host(plan, whole))
            return true;
    }
}
