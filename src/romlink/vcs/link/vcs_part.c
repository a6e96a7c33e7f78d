#include "romlink/vcs/link/vcs_part.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "quantize/quantize.h"
#include "romlink/vcs/motion/entries.h"
#include "rotframes/auto_angles.h"

enum { MOST_FRAME_NUMBERS = 256 - 2 * TURN_MARGIN };

static int guess_motion_bytes(const struct vcs_part *part)
{
    const struct show *show = part->show;
    int bytes = show->script.count * ENTRY_BYTES;
    for (int i = 0; i < show->segment_count; i++)
        bytes += part->arcs[i].count ? (int)show->segments[i].packed.size : 0;
    return bytes;
}

/* The hint allows for the sprites' bytes too, which as a rule run out before the numbers do. */
static bool number_frames(struct vcs_part *part, const bool *is_played, struct diag *diag)
{
    const struct show *show = part->show;
    int next = 0;
    for (int body = 0; body < show->scene.body_count; body++) {
        part->first_frames[body] = is_played[body] ? next : NOT_PLAYED;
        if (is_played[body]) {
            part->frame_numbers = next + show->sprites[body].frame_count;
            next = part->frame_numbers + 2 * TURN_MARGIN;
        }
    }
    if (part->frame_numbers <= MOST_FRAME_NUMBERS)
        return true;
    diag_error(diag, AT_KEY(NULL, "sprites"),
               "the bodies take %d frame numbers, with %d between each two, but the kernel has %d",
               part->frame_numbers, 2 * TURN_MARGIN, MOST_FRAME_NUMBERS);
    const int angles = auto_angles_for_all(&show->scene, guess_motion_bytes(part));
    if (!angles)
        return diag_hint(diag, "no one change is enough: give the bodies fewer \"angles\", and the "
                               "show more room or less motion");
    return diag_hint(diag, "give the bodies at most %d \"angles\"", angles);
}

/* The segments decide, not the gravity: those of an earlier release are in the finest units. */
static int played_coarseness(const struct show *show)
{
    int coarseness = 0;
    for (int i = 0; i < show->script.count; i++) {
        const struct segment *segment = &show->segments[show->script.entries[i].segment];
        coarseness = int_max(coarseness, arcs_packed_coarseness(&segment->packed));
    }
    return coarseness;
}

bool vcs_part_make(const struct show *show, int slots, struct vcs_part *part, struct diag *diag)
{
    *part = (struct vcs_part){show, slots, .arcs = NEW_ARRAY(struct arcs, show->segment_count)};
    part->coarseness = played_coarseness(show);
    bool is_played[MAX_BODIES] = {false};
    for (int i = 0; part->slots && i < show->script.count; i++) {
        int index = show->script.entries[i].segment;
        const struct segment *segment = &show->segments[index];
        if (part->arcs[index].count == 0)
            part->arcs[index] = quantize_arcs(&show->scene, &show->sprites[segment->body], segment,
                                              part->coarseness);
        is_played[segment->body] = true;
    }
    return part->slots && number_frames(part, is_played, diag) &&
           effect_steps_make(show, &part->effects, diag);
}

static void free_part(struct vcs_part *part)
{
    for (int i = 0; part->arcs && i < part->show->segment_count; i++)
        arcs_free(&part->arcs[i]);
    free(part->arcs);
    effect_steps_free(&part->effects);
}

void vcs_show_free(struct vcs_show *whole)
{
    for (int i = 0; i < whole->part_count; i++)
        free_part(&whole->parts[i]);
    free(whole->parts);
}

void vcs_show_name_part(const struct vcs_show *whole, int part, struct diag *diag)
{
    if (whole->has_parts)
        diag->part = part + 1;
}
