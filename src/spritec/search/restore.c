/* The search for an erase that takes saved bytes off the S stack. A level is a byte restored. */
#include "spritec/search/drafts.h"

struct stack {
    const int *addresses;
    int count;
};

/* Registers that were pulled together, and where each belongs. */
struct handful {
    unsigned set;
    int addresses[REG_COUNT];
};

/* False if the stack is too short, or a 16-bit register would hold bytes that are no neighbours. */
static bool take_handful(const struct stack *stack, int top, unsigned set, struct handful *handful)
{
    if (top + set_bytes(set) > stack->count)
        return false;
    handful->set = set;
    FOR_EACH_REG (reg, set) {
        int last = top + reg_bytes(reg) - 1;
        if (stack->addresses[last] - stack->addresses[top] != last - top)
            return false;
        handful->addresses[reg] = stack->addresses[top];
        top = last + 1;
    }
    return true;
}

static int first_address(const struct handful *handful, unsigned set)
{
    return handful->addresses[__builtin_ctz(set)];
}

static bool lie_together(const struct handful *handful, unsigned set)
{
    int address = first_address(handful, set);
    FOR_EACH_REG (reg, set) {
        if (handful->addresses[reg] != address)
            return false;
        address += reg_bytes(reg);
    }
    return true;
}

static bool is_near(const struct step *step, int address)
{
    int distance = step_distance(step, address);
    return distance >= INT8_MIN && distance <= INT8_MAX;
}

/* Returns those of `set` that it has not stored. */
static unsigned store_some(struct step *step, const struct handful *handful, unsigned set,
                           bool only_near)
{
    unsigned kept = 0;

    for (unsigned part; set; set ^= part) {
        part = (set & SET_D) == SET_D && lie_together(handful, SET_D) ? SET_D : set & -set;
        if (only_near && !is_near(step, first_address(handful, part)))
            kept |= part;
        else
            step_store(step, part, first_address(handful, part));
    }
    return kept;
}

/* Stores what is near, goes to `chosen` and pushes or stores that, and then stores the rest. */
static void offer_writes(const struct step *from, const struct handful *handful, unsigned chosen,
                         bool pushes)
{
    struct step step = *from;
    int address = first_address(handful, chosen);
    unsigned rest = store_some(&step, handful, handful->set ^ chosen, true);

    step.machine.row = (int8_t)(address / SCREEN_STRIDE);
    if (pushes) {
        step_push(&step, chosen, address);
    } else {
        step_aim(&step, REG_U, address);
        step_store(&step, chosen, address);
    }
    store_some(&step, handful, rest, false);
    step_offer(&step);
}

static void offer_handful(const struct step *from, const struct handful *handful)
{
    struct step step = *from;

    step.machine.row = (int8_t)(first_address(handful, handful->set) / SCREEN_STRIDE);
    step.level += set_bytes(handful->set);
    /* X is about to hold data. */
    if (handful->set & SET_X && step.machine.pointer_reg == REG_X) {
        unsigned chosen = lie_together(handful, handful->set) ? handful->set : SET_X;
        step_aim(&step, REG_U, first_address(handful, chosen) + set_bytes(chosen));
    }
    step_pull_stack(&step, handful->set);

    for (unsigned chosen = handful->set; chosen; chosen = (chosen - 1) & handful->set) {
        if (!lie_together(handful, chosen))
            continue;
        offer_writes(&step, handful, chosen, true);
        if (set_bytes(chosen) <= 2)
            offer_writes(&step, handful, chosen, false);
    }
    store_some(&step, handful, handful->set, false);
    step_offer(&step);
}

static void expand(void *context, const struct step *from)
{
    for (unsigned set = 1; set <= SET_PUSHABLE; set++) {
        struct handful handful;
        if (take_handful(context, from->level, set, &handful))
            offer_handful(from, &handful);
    }
}

struct draft draft_restore(const int *addresses, int count, struct machine start, int width)
{
    struct stack stack = {addresses, count};
    return beam_search(&(struct rules){&stack, expand, NULL, start, count, width});
}
