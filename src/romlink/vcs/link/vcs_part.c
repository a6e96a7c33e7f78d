#include "romlink/vcs/link/vcs_part.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "quantize/quantize.h"
#include "romlink/vcs/kernel/slots.h"
#include "romlink/vcs/kernel/tia_graphics.h"
#include "romlink/vcs/link/vcs_code.h"
#include "romlink/vcs/motion/arc_stream.h"

enum { MOST_FRAME_NUMBERS = 256 - 2 * TURN_MARGIN };

static bool number_frames(struct plan *plan, const bool *is_played, struct diag *diag)
{
    const struct show *show = plan->show;
    int next = 0;
    for (int body = 0; body < show->scene.body_count; body++) {
        plan->first_frames[body] = is_played[body] ? next : NOT_PLAYED;
        if (is_played[body]) {
            plan->frame_numbers = next + show->sprites[body].frame_count;
            next = plan->frame_numbers + 2 * TURN_MARGIN;
        }
    }
    if (plan->frame_numbers <= MOST_FRAME_NUMBERS)
        return true;
    diag_error(diag, AT_KEY(NULL, "sprites"),
               "the bodies take %d frame numbers, with %d between each two, but the kernel has %d",
               plan->frame_numbers, 2 * TURN_MARGIN, MOST_FRAME_NUMBERS);
    return diag_hint(diag, "give the bodies fewer \"angles\"");
}

bool plan_make(const struct show *show, struct plan *plan, struct diag *diag)
{
    *plan = (struct plan){show, slots_needed(show, diag),
                          .arcs = NEW_ARRAY(struct arcs, show->segment_count)};
    bool is_played[MAX_BODIES] = {false};
    for (int i = 0; plan->slots && i < show->script.count; i++) {
        int index = show->script.entries[i].segment;
        const struct segment *segment = &show->segments[index];
        if (plan->arcs[index].count == 0)
            plan->arcs[index] = quantize_arcs(&show->scene, &show->sprites[segment->body], segment);
        is_played[segment->body] = true;
    }
    return plan->slots && number_frames(plan, is_played, diag);
}

void plan_free(struct plan *plan)
{
    for (int i = 0; plan->arcs && i < plan->show->segment_count; i++)
        arcs_free(&plan->arcs[i]);
    free(plan->arcs);
    *plan = (struct plan){0};
}

void plan_link(const struct plan *plan, const struct flavor *flavor, struct linkage *linkage)
{
    linkage_define(linkage, "pfKey", flavor->key);
    linkage_define(linkage, "pfLastSlot",
                   (plan->slots - 1) * kernel_symbol(&export_kernel, "pfSlotSize"));
    link_pegs(&plan->show->scene, flavor->key, linkage);
    link_sprites(plan, flavor->key, linkage);
    link_motion(plan, flavor, linkage);
}
