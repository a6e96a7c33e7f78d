/*
 * The search for an erase that takes saved bytes off the S stack. A level is a byte restored.
 * The pulls need not match the draw's pushes, but each pointer on the stack must land in U.
 */
#include <stdlib.h>

#include "lib/base/memory.h"
#include "spritec/search/drafts.h"

struct saved_byte {
    int address;
    int pointer; /* the one that lies under this byte, or NO_POINTER */
};

/* The top byte comes first. */
struct saved_stack {
    struct saved_byte *bytes;
    int count;
};

/* Registers that are pulled together, and where each belongs. */
struct pull_group {
    unsigned set;
    int addresses[REG_COUNT];
    int pointer;
};

static bool take_group(const struct saved_stack *stack, int top, unsigned set,
                       struct pull_group *group)
{
    const struct saved_byte *byte = stack->bytes + top;
    int count = set_bytes(set);

    if (top + count > stack->count)
        return false;
    for (int i = 0; i < count - 1; i++)
        if (byte[i].pointer != NO_POINTER)
            return false;
    group->set = set;
    group->pointer = byte[count - 1].pointer;
    FOR_EACH_REG (reg, set) {
        if (reg_bytes(reg) == 2 && byte[1].address != byte[0].address + 1)
            return false;
        group->addresses[reg] = byte->address;
        byte += reg_bytes(reg);
    }
    return true;
}

static int first_address(const struct pull_group *group, unsigned set)
{
    return group->addresses[__builtin_ctz(set)];
}

static bool lie_together(const struct pull_group *group, unsigned set)
{
    int address = first_address(group, set);
    FOR_EACH_REG (reg, set) {
        if (group->addresses[reg] != address)
            return false;
        address += reg_bytes(reg);
    }
    return true;
}

/* Returns those of `set` that it has not stored. */
static unsigned store_some(struct step *step, const struct pull_group *group, unsigned set,
                           bool only_near)
{
    unsigned kept = 0;

    for (unsigned part; set; set ^= part) {
        part = (set & SET_D) == SET_D && lie_together(group, SET_D) ? SET_D : set & -set;
        if (only_near && !step_is_near(step, first_address(group, part)))
            kept |= part;
        else
            step_store(step, part, first_address(group, part));
    }
    return kept;
}

/* Stores what is near, goes to `chosen` and pushes or stores that, and then stores the rest. */
static void offer_writes(const struct step *from, const struct pull_group *group, unsigned chosen,
                         bool pushes)
{
    struct step step = *from;
    int address = first_address(group, chosen);
    unsigned rest = store_some(&step, group, group->set ^ chosen, true);

    step.machine.row = (int8_t)(address / SCREEN_STRIDE);
    if (pushes) {
        step_push(&step, chosen, address);
    } else {
        step_aim(&step, REG_U, address);
        step_store(&step, chosen, address);
    }
    store_some(&step, group, rest, false);
    step_offer(&step);
}

static void offer_group(const struct step *from, const struct pull_group *group)
{
    struct step step = *from;

    step.machine.row = (int8_t)(first_address(group, group->set) / SCREEN_STRIDE);
    step.level += set_bytes(group->set);
    step_pull_stack(&step, group->set | (group->pointer == NO_POINTER ? 0 : SET_U));
    if (group->pointer != NO_POINTER) {
        step.machine.pointer_reg = REG_U;
        step.machine.pointer = (int16_t)group->pointer;
    }
    if (step.machine.pointer_reg == REG_NONE)
        return;

    for (unsigned chosen = group->set; chosen; chosen = (chosen - 1) & group->set) {
        if (!lie_together(group, chosen))
            continue;
        offer_writes(&step, group, chosen, true);
        if (set_bytes(chosen) <= 2)
            offer_writes(&step, group, chosen, false);
    }
    store_some(&step, group, group->set, false);
    step_offer(&step);
}

static void expand(void *context, const struct step *from)
{
    for (unsigned set = 1; set <= SET_PUSHABLE; set++) {
        struct pull_group group;
        if (take_group(context, from->level, set, &group))
            offer_group(from, &group);
    }
}

/* Each PSHS of a draw takes the next touched bytes of its row, from the left. Returns its size. */
static int replay_push(const struct stencil *stencil, const struct draft_line *push, int *column,
                       struct saved_stack *stack)
{
    int size = m6809_stacked_bytes(push->line.instruction.value), row = push->line.row;
    int count = size - (push->pointer == NO_POINTER ? 0 : reg_bytes(REG_U));

    stack->bytes -= count;
    stack->count += count;
    for (int i = 0; i < count; i++) {
        while (!stencil->at[row][*column].cover)
            ++*column;
        stack->bytes[i] = (struct saved_byte){cell_address(row, (*column)++), NO_POINTER};
    }
    stack->bytes[count - 1].pointer = push->pointer;
    return size;
}

struct draft draft_restore(const struct stencil *stencil, const struct draft *draw, int width,
                           int *stack_bytes)
{
    enum { ROOM = STENCIL_MOST_ROWS * STENCIL_MOST_COLUMNS };
    struct saved_byte *room = NEW_ARRAY(struct saved_byte, ROOM);
    struct saved_stack stack = {room + ROOM, 0};
    struct machine start = machine_at_entry(REG_NONE);
    int columns[STENCIL_MOST_ROWS] = {0};

    *stack_bytes = 0;
    for (int i = 0; i < draw->line_count; i++) {
        const struct draft_line *line = &draw->lines[i];
        if (line->line.instruction.mnemonic == M6809_PSHS)
            *stack_bytes += replay_push(stencil, line, &columns[line->line.row], &stack);
    }
    struct draft draft =
        beam_search(&(struct rules){&stack, expand, NULL, start, stack.count, width});
    free(room);
    return draft;
}
