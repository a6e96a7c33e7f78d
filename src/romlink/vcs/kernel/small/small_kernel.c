/* The smallest kernel: a repeated or mirrored playfield, and bodies of one colour each. */
#include "romlink/vcs/kernel/slots.h"
#include "romlink/vcs/kernel/tia_graphics.h"
#include "romlink/vcs/motion/arc_stream.h"

enum { PF0_ADDRESS = 0x0D, PF2_ADDRESS = 0x0F, PF0_COLUMN = 0, PF2_COLUMN = 3 };

/* The key goes into bits that the TIA ignores, and one of every two neighbouring bytes has some. */
static void add_peg_row(struct buffer *table, const uint8_t *playfield, int color, int key)
{
    buffer_add_byte(table, playfield[0] | (key & 0x0F));
    buffer_add_byte(table, playfield[1]);
    buffer_add_byte(table, color | (key >> 4 & 1));
    buffer_add_byte(table, playfield[2]);
}

static void link_pegs(const struct scene *scene, int key, struct linkage *linkage)
{
    static const uint8_t curtain[PLAYFIELD_REGISTERS] = {0xF0, 0xFF, 0xFF};
    struct buffer *table =
        linkage_bytes(linkage, linkage_add_table(linkage, "pfPegs", "pegs", HOME_KERNEL, true));
    for (int row = scene->pegs.rows - 1; row >= 0; row--) {
        uint8_t playfield[PLAYFIELD_REGISTERS];
        playfield_bytes(scene, row, playfield);
        add_peg_row(table, playfield, scene_peg_color(scene, row), key);
    }
    add_peg_row(table, curtain, 0, key);

    /* The beam leaves PF0 first and PF2 last, or in a mirrored right half the other way round. */
    bool mirrored = scene->mirrored;
    linkage_define(linkage, "pfRows", scene->field.height);
    linkage_define(linkage, "pfBackground", scene->background);
    linkage_define(linkage, "pfMirrored", mirrored);
    linkage_define(linkage, "pfEarlyRegister", mirrored ? PF2_ADDRESS : PF0_ADDRESS);
    linkage_define(linkage, "pfEarlyColumn", mirrored ? PF2_COLUMN : PF0_COLUMN);
    linkage_define(linkage, "pfLateRegister", mirrored ? PF0_ADDRESS : PF2_ADDRESS);
    linkage_define(linkage, "pfLateColumn", mirrored ? PF0_COLUMN : PF2_COLUMN);
}

static bool link_small_kernel(const struct module_job *job)
{
    link_pegs(job->scene, job->key, job->linkage);
    link_sprites(job);
    link_motion(job);
    return true;
}

const struct vcs_kernel small_kernel = {
    .sources = {"motion/slots.asm", "motion/read.asm", "motion/update.asm",
                "kernel/small/draw.asm"},
    .count_slots = slots_needed,
    .link = link_small_kernel,
    .segment_cost = motion_segment_cost,
};
