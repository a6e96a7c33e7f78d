/* The kernel with 40 independent columns, a background for each row of cells, and shaded bodies. */
#include <stdlib.h>

#include "lib/base/memory.h"
#include "romlink/vcs/effects/dimming.h"
#include "romlink/vcs/kernel/full/shades.h"
#include "romlink/vcs/kernel/slots.h"
#include "romlink/vcs/kernel/tia_graphics.h"
#include "romlink/vcs/motion/arc_stream.h"

/* A pfTop that no slot gives: a body that has left is nearer, and pfLaunchY is further. */
enum { NO_TOP = 28 };
enum { STROBE_PIXELS = 15, BLANK_STROBE_PLACES = 10 };
enum { PF0_BITS = 0xF0, INVERTING_BIT = 0x20 /* of the key */ };

static struct buffer *add_table(const struct module_job *job, const char *name, const char *purpose)
{
    return linkage_bytes(job->linkage,
                         linkage_add_table(job->linkage, name, purpose, HOME_KERNEL, true));
}

/* By cell, from the bottom one to the black one above the field. */
static void link_playfield(const struct module_job *job)
{
    static const char *const names[2][PLAYFIELD_REGISTERS] = {{"pfLeft0", "pfLeft1", "pfLeft2"},
                                                              {"pfRight0", "pfRight1", "pfRight2"}};
    const bool inverts = job->key & INVERTING_BIT;
    const int all = inverts ? 0xFF : 0, pf0_key = (all & PF0_BITS) | (job->key & ~PF0_BITS);
    linkage_define(job->linkage, "pfInvertsPegs", inverts);
    for (int half = 0; half < 2; half++)
        for (int index = 0; index < PLAYFIELD_REGISTERS; index++) {
            struct buffer *table = add_table(job, names[half][index], "pegs");
            for (int row = job->scene->pegs.rows - 1; row >= 0; row--) {
                uint8_t playfield[PLAYFIELD_REGISTERS];
                playfield_bytes(job->scene, row, half, playfield);
                buffer_add_byte(table, playfield[index] ^ (index == 0 ? pf0_key : all));
            }
            buffer_add_byte(table, 0);
        }
}

/* By the cell above. */
static void link_fixed_colors(const struct module_job *job, const char *name,
                              int (*color_of)(const struct scene *scene, int row))
{
    struct buffer *table = add_table(job, name, "colours");
    buffer_add_byte(table, 0);
    for (int row = job->scene->pegs.rows - 1; row >= 0; row--)
        buffer_add_byte(table, color_of(job->scene, row) | (job->key >> 4 & 1));
}

/* By cell: the pfTop of a body that starts with the next cell down. */
static void link_cell_tops(const struct module_job *job)
{
    struct buffer *table = add_table(job, "pfCellTops", "kernel");
    buffer_add_byte(table, NO_TOP);
    for (int cell = 1; cell <= job->scene->pegs.rows; cell++)
        buffer_add_byte(table, -cell * job->scene->field.cell & 0xFF);
}

/* What moves a player that far left, under an HMOVE on cycle 74. */
static int late_motion(int pixels)
{
    return (pixels + 8) % 16 << 4;
}

/*
 * By the complement of pfPosition's remainder. A strobe lands on the right end of its places, and
 * the right player one further. The last entries are for the strobe that falls in the blanking.
 */
static void link_motions(const struct module_job *job, const char *name, int first, int in_blank)
{
    struct buffer *table = add_table(job, name, "kernel");
    for (int i = 0; i < STROBE_PIXELS; i++)
        buffer_add_byte(table, late_motion(first + i));
    for (int i = 0; i < BLANK_STROBE_PLACES; i++)
        buffer_add_byte(table, late_motion(in_blank + i));
}

/* By a slot's offset: that of the one launched before it. */
static void link_slots_below(const struct module_job *job)
{
    struct buffer *table = add_table(job, "pfSlotsBelow", "kernel");
    const int size = SLOT_BYTES - job->is_ram_tight, last = (job->part->slots - 1) * size;
    for (int offset = 0; offset <= last; offset++)
        buffer_add_byte(table, offset == 0 ? last : offset % size ? 0 : offset - size);
}

/* Flat bodies are dimmed as shades too. */
static bool has_shading(const struct module_job *job)
{
    const struct vcs_part *part = job->part;
    for (int body = 0; body < part->show->scene.body_count; body++)
        if (part->first_frames[body] != NOT_PLAYED &&
            !shading_is_flat(&part->show->scene.bodies[body].shading))
            return true;
    return effects_dim(job);
}

/* The script then names shades where it has colours. */
static bool link_shaded_motion(const struct module_job *job)
{
    int *colors = NEW_ARRAY(int, job->part->show->script.count);
    const bool ok = link_shades(job, colors);
    if (ok)
        link_motion(job, colors);
    free(colors);
    return ok;
}

static bool link_full_kernel(const struct module_job *job)
{
    linkage_define(job->linkage, "pfRows", job->scene->field.height);
    linkage_define(job->linkage, "pfHasShading", has_shading(job));
    linkage_define(job->linkage, "pfDrawJumpsBack", job->is_ram_tight);
    link_cell_tops(job);
    link_motions(job, "pfLeftMotions", 0, 6);
    link_motions(job, "pfRightMotions", 1, 1);
    link_slots_below(job);
    link_playfield(job);
    if (!job->scene->has_effects) {
        link_fixed_colors(job, "pfPegColors", scene_peg_color);
        link_fixed_colors(job, "pfBackgrounds", scene_background);
    }
    link_sprites(job, FRAME_SIZES);
    if (has_shading(job))
        return link_shaded_motion(job);
    link_motion(job, NULL);
    return true;
}

const struct vcs_kernel full_kernel = {
    .sources = {"motion/slots.asm", "motion/read.asm", "motion/update.asm",
                "kernel/field_edges.asm", "kernel/full/steps.asm", "kernel/full/draw.asm",
                "kernel/full/rows.asm", "kernel/full/gaps.asm", "kernel/full/position.asm",
                "kernel/full/dimming.asm"},
    .count_slots = slots_needed,
    .link = link_full_kernel,
    .has_slot_ring = true,
    .segment_cost = motion_segment_cost,
};
