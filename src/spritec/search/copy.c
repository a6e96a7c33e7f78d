/*
 * The search for an erase that copies from a clean background. A level is a byte copied.
 *
 * One pointer serves both pictures. It hops between them to pull and push long runs, and stays by
 * one of them for short runs.
 */
#include <stdlib.h>

#include "lib/base/memory.h"
#include "spritec/search/drafts.h"

struct copy_list {
    int *addresses; /* in the order of copying: each row from right to left */
    int count;
    int clean_offset;
};

static void offer_copies(const struct copy_list *list, const struct step *from, unsigned set,
                         int address)
{
    int source = address + list->clean_offset;
    bool loads_spare_pointer = !(set & SET_X) || from->machine.pointer_reg != REG_X;

    for (int pulls = !loads_spare_pointer; pulls <= 1; pulls++) {
        struct step read = *from;
        (pulls ? step_pull : step_load)(&read, set, source);

        struct step stored = read;
        step_store(&stored, set, address);
        step_offer(&stored);
        step_push(&read, set, address);
        step_offer(&read);
    }
}

/* One register's worth, with the pointer where it is. */
static void offer_single(const struct copy_list *list, struct step step, unsigned set, int address)
{
    set = step_free_set(&step, set);
    step_load(&step, set, address + list->clean_offset);
    step_store(&step, set, address);
    step_offer(&step);
}

static void offer_singles(const struct copy_list *list, const struct step *from, unsigned set,
                          int address)
{
    if (from->machine.pointer_reg == REG_X) {
        struct step advanced = *from;
        offer_single(list, advanced, set, address);
        step_advance(&advanced, LONGEST_ABX);
        offer_single(list, advanced, set, address);
    }
    for (int side = 0; side <= 1; side++) {
        for (int past = 0; past <= 2; past++) {
            struct step by_x = *from, by_u = *from;
            int target = address + side * list->clean_offset;

            step_aim(&by_x, REG_X, target + past - 1);
            offer_single(list, by_x, set, address);
            step_aim(&by_u, REG_U, target - (side ? MOST_SET_BYTES - past : past));
            offer_single(list, by_u, set, address);
        }
    }
}

static void expand(void *context, const struct step *from)
{
    static const unsigned sets[MOST_SET_BYTES + 1] = {
        0, SET_A, SET_X, SET_A | SET_X, SET_D | SET_X, SET_A | SET_X | SET_Y, SET_PUSHABLE};
    const struct copy_list *list = context;
    const int *addresses = list->addresses + from->level;

    for (int bytes = 1; bytes <= MOST_SET_BYTES && from->level + bytes <= list->count; bytes++) {
        int address = addresses[bytes - 1];
        struct step step = *from;

        if (address != addresses[0] - (bytes - 1))
            break;
        step.machine.row = (int8_t)(address / SCREEN_STRIDE);
        step.level += bytes;
        offer_copies(list, &step, sets[bytes], address);
        if (bytes <= 2)
            offer_singles(list, &step, sets[bytes], address);
    }
}

static struct draft draft_in_order(const struct stencil *stencil, int clean_offset, bool upwards,
                                   struct machine start, int width)
{
    struct copy_list list = {NEW_ARRAY(int, STENCIL_MOST_ROWS *STENCIL_MOST_COLUMNS), 0,
                             clean_offset};

    for (int i = 0; i < STENCIL_MOST_ROWS; i++) {
        int row = upwards ? STENCIL_MOST_ROWS - 1 - i : i;
        for (int column = STENCIL_MOST_COLUMNS - 1; column >= 0; column--)
            if (stencil->at[row][column].cover)
                list.addresses[list.count++] = cell_address(row, column);
    }
    struct draft draft =
        beam_search(&(struct rules){&list, expand, NULL, start, list.count, width});
    free(list.addresses);
    return draft;
}

/* ABX moves only down, but a clean copy close by may be nearer on the way up. */
struct draft draft_copy(const struct stencil *stencil, int clean_offset, struct machine start,
                        int width)
{
    struct draft down = draft_in_order(stencil, clean_offset, false, start, width);
    struct draft up = draft_in_order(stencil, clean_offset, true, start, width);

    free(up.cost < down.cost ? down.lines : up.lines);
    return up.cost < down.cost ? up : down;
}
