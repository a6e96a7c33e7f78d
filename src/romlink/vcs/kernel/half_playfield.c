#include "romlink/vcs/kernel/half_playfield.h"

#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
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

/* Row 0 is the bottom one, and the row above the map is the curtain. */
static void spell_row(const struct module_job *job, int row, uint8_t *bytes)
{
    static const uint8_t curtain[PLAYFIELD_REGISTERS] = {0xF0, 0xFF, 0xFF};
    const struct scene *scene = job->scene;
    const int from_top = scene->pegs.rows - 1 - row, color_key = job->key >> 4 & 1;
    if (from_top < 0)
        memcpy(bytes, curtain, sizeof curtain);
    else
        playfield_bytes(scene, from_top, 0, bytes);
    bytes[PEG_PF0] |= job->key & 0x0F;
    if (scene->has_effects)
        bytes[PEG_COLOR] = (uint8_t)(from_top < 0 ? CURTAIN_INDEX : row % row_index_count(job));
    else
        bytes[PEG_COLOR] =
            (uint8_t)((from_top < 0 ? 0 : scene_peg_color(scene, from_top)) | color_key);
}

static void link_own_pegs(const struct module_job *job)
{
    static const char *const names[] = {"pfColumnPF0", "pfColumnPF1", "pfColumnPF2",
                                        "pfColumnColor"};
    struct linkage *linkage = job->linkage;
    const int *columns = peg_columns(job->key);
    const int table = linkage_add_table(linkage, "pfPegs", "pegs", HOME_KERNEL, true);
    for (int row = 0; row <= job->scene->pegs.rows; row++) {
        uint8_t bytes[PEG_ROW_BYTES], ordered[PEG_ROW_BYTES];
        spell_row(job, row, bytes);
        for (int i = 0; i < PEG_ROW_BYTES; i++)
            ordered[columns[i]] = bytes[i];
        buffer_add(linkage_bytes(linkage, table), ordered, sizeof ordered);
    }
    for (int i = 0; i < PEG_ROW_BYTES; i++)
        linkage_define(linkage, names[i], columns[i]);
    const bool mirrored = job->scene->mirrored;
    linkage_define(linkage, "pfEarlyColumn", columns[mirrored ? PEG_PF2 : PEG_PF0]);
    linkage_define(linkage, "pfLateColumn", columns[mirrored ? PEG_PF0 : PEG_PF2]);
}

/* The bits of an index that four times a row leaves free: the lowest two, and the top one. */
static int sharer_bits(int sharer, int key)
{
    return ((sharer ^ key >> 5) & 3) | (sharer >> 2) << 7;
}

/* A table for each register, in which the rows of all the sharers lie between each other. */
static void link_shared_pegs(const struct module_job *job, const struct peg_sharers *sharers)
{
    static const char *const names[] = {"pfSharedPF0", "pfSharedPF1", "pfSharedPF2",
                                        "pfSharedColor"};
    uint8_t tables[PEG_ROW_BYTES][PAGE_BYTES] = {{0}};
    int size = 0;
    for (int i = 0; i < sharers->count; i++) {
        struct module_job theirs = *job;
        theirs.part = sharers->parts[i];
        theirs.scene = &theirs.part->show->scene;
        for (int row = 0; row <= theirs.scene->pegs.rows; row++) {
            const int index = row * PEG_ROW_BYTES | sharer_bits(i, job->key);
            uint8_t bytes[PEG_ROW_BYTES];
            spell_row(&theirs, row, bytes);
            for (int column = 0; column < PEG_ROW_BYTES; column++)
                tables[column][index] = bytes[column];
            size = int_max(size, index + 1);
        }
        if (theirs.scene == job->scene)
            linkage_define(job->linkage, "pfOwnPegBits", sharer_bits(i, job->key));
    }
    for (int column = 0; column < PEG_ROW_BYTES; column++) {
        const int table = linkage_add_table(job->linkage, names[column], "pegs", HOME_KERNEL, true);
        buffer_add(linkage_bytes(job->linkage, table), tables[column], (size_t)size);
    }
}

void link_half_playfield(const struct module_job *job, const struct peg_sharers *sharers)
{
    const struct scene *scene = job->scene;
    struct linkage *linkage = job->linkage;
    const bool shares = sharers && sharers->count > 1;
    linkage_define(linkage, "pfSharesPegs", shares);
    if (shares)
        link_shared_pegs(job, sharers);
    else
        link_own_pegs(job);

    /* The beam leaves PF0 first and PF2 last, or in a mirrored right half the other way round. */
    linkage_define(linkage, "pfRows", scene->field.height);
    linkage_define(linkage, "pfBackground", scene->background);
    linkage_define(linkage, "pfMirrored", scene->mirrored);
    linkage_define(linkage, "pfEarlyRegister", scene->mirrored ? PF2_ADDRESS : PF0_ADDRESS);
    linkage_define(linkage, "pfLateRegister", scene->mirrored ? PF0_ADDRESS : PF2_ADDRESS);
}
