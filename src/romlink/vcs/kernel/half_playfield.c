#include "romlink/vcs/kernel/half_playfield.h"

#include "lib/base/memory.h"
#include "romlink/vcs/effects/row_colors.h"
#include "romlink/vcs/kernel/tia_graphics.h"

enum { PF0_ADDRESS = 0x0D, PF2_ADDRESS = 0x0F };
enum { CURTAIN_INDEX = 0x80 };
enum { PEG_PF0, PEG_PF1, PEG_PF2, PEG_COLOR, PEG_ROW_BYTES };

/*
 * The kernel has no time to undo a key on the pegs. So the key picks where in a row's four bytes
 * each register's stands, and fills the bits that the TIA ignores.
 */
static const int *peg_columns(int key)
{
    static const int orders[][PEG_ROW_BYTES] = {
        {0, 1, 3, 2}, {2, 0, 1, 3}, {2, 1, 0, 3}, {0, 3, 1, 2}};
    return orders[(key >> 5) % COUNT_OF(orders)];
}

static void add_peg_row(struct buffer *table, const uint8_t *playfield, int color, int key)
{
    const int *columns = peg_columns(key);
    uint8_t row[PEG_ROW_BYTES];
    row[columns[PEG_PF0]] = (uint8_t)(playfield[0] | (key & 0x0F));
    row[columns[PEG_PF1]] = playfield[1];
    row[columns[PEG_PF2]] = playfield[2];
    row[columns[PEG_COLOR]] = (uint8_t)color;
    buffer_add(table, row, sizeof row);
}

bool link_half_playfield(const struct module_job *job)
{
    const struct scene *scene = job->scene;
    struct linkage *linkage = job->linkage;
    const int key = job->key, color_key = key >> 4 & 1;
    const int indices = effects_are_used(scene->json) ? row_index_count(job) : 0;
    static const uint8_t curtain[PLAYFIELD_REGISTERS] = {0xF0, 0xFF, 0xFF};
    struct buffer *table =
        linkage_bytes(linkage, linkage_add_table(linkage, "pfPegs", "pegs", HOME_KERNEL, true));
    for (int row = scene->pegs.rows - 1; row >= 0; row--) {
        uint8_t playfield[PLAYFIELD_REGISTERS];
        playfield_bytes(scene, row, 0, playfield);
        add_peg_row(table, playfield,
                    indices ? (scene->pegs.rows - 1 - row) % indices
                            : scene_peg_color(scene, row) | color_key,
                    key);
    }
    add_peg_row(table, curtain, indices ? CURTAIN_INDEX : color_key, key);

    const int *columns = peg_columns(key);
    linkage_define(linkage, "pfColumnPF0", columns[PEG_PF0]);
    linkage_define(linkage, "pfColumnPF1", columns[PEG_PF1]);
    linkage_define(linkage, "pfColumnPF2", columns[PEG_PF2]);
    linkage_define(linkage, "pfColumnColor", columns[PEG_COLOR]);

    /* The beam leaves PF0 first and PF2 last, or in a mirrored right half the other way round. */
    bool mirrored = scene->mirrored;
    linkage_define(linkage, "pfRows", scene->field.height);
    linkage_define(linkage, "pfBackground", scene->background);
    linkage_define(linkage, "pfMirrored", mirrored);
    linkage_define(linkage, "pfEarlyRegister", mirrored ? PF2_ADDRESS : PF0_ADDRESS);
    linkage_define(linkage, "pfEarlyColumn", mirrored ? columns[PEG_PF2] : columns[PEG_PF0]);
    linkage_define(linkage, "pfLateRegister", mirrored ? PF0_ADDRESS : PF2_ADDRESS);
    linkage_define(linkage, "pfLateColumn", mirrored ? columns[PEG_PF0] : columns[PEG_PF2]);
    return !indices || link_row_colors(job, (struct row_index){0, indices});
}
