/* The moves that paint the rightmost unpainted bytes of the open row. */
#include "spritec/search/draw_facts.h"

enum { WHOLE = 0xFF };
/* Below this many bytes, stores beat a push that U must first be moved for. */
enum { LEAST_BYTES_TO_AIM_FOR = 4 };

static const enum m6809_mnemonic ands[] = {[REG_A] = M6809_ANDA, [REG_B] = M6809_ANDB};
static const enum m6809_mnemonic ors[] = {[REG_A] = M6809_ORA, [REG_B] = M6809_ORB};

static uint64_t rows_with(const struct draw_facts *facts, enum reg reg, int value)
{
    return reg <= REG_B ? facts->rows_with_byte[value] : facts->rows_with_word[value];
}

static void want_constant(const struct draw_facts *facts, struct step *step, enum reg reg,
                          int value)
{
    int before = step->cost;

    step_load_constant(step, reg, value);
    if (facts->estimating) {
        int sharers = __builtin_popcountll(rows_with(facts, reg, value));
        step->cost = before + (step->cost - before) * 2 / (1 + (sharers ? sharers : 1));
    }
}

static bool needs_clearing(struct stencil_byte byte)
{
    return byte.paint != byte.cover;
}

/* The accumulator holds the background. */
static void mask_in_place(struct step *step, enum reg reg, struct stencil_byte byte)
{
    if (needs_clearing(byte))
        step_add_immediate(step, ands[reg], byte.cover ^ WHOLE);
    if (byte.paint)
        step_add_immediate(step, ors[reg], byte.paint);
}

/*
 * Loading the mask and then combining it with the screen costs what the usual order does, but the
 * load can be half of an LDD. Starting from $F0 where possible lets ABX use the same constant.
 */
static void mask_from_screen(const struct draw_facts *facts, struct step *step, enum reg reg,
                             struct stencil_byte byte, int address)
{
    bool sets_first = !needs_clearing(byte) || (byte.paint && byte.cover == HIGH_NIBBLE);

    want_constant(facts, step, reg, sets_first ? byte.cover : byte.cover ^ WHOLE);
    step_add_indexed(step, sets_first ? ors[reg] : ands[reg], address);
    if (sets_first && needs_clearing(byte))
        step_add_immediate(step, ands[reg], (byte.cover ^ WHOLE) | byte.paint);
    else if (!sets_first && byte.paint)
        step_add_immediate(step, ors[reg], byte.paint);
}

static void fill_accumulator(const struct draw_facts *facts, struct step *step, enum reg reg,
                             int column)
{
    struct stencil_byte byte = facts->stencil->at[step->machine.row][column];

    if (byte.cover == WHOLE) {
        want_constant(facts, step, reg, byte.paint);
        return;
    }
    if (step->machine.holds[reg] == BACKGROUND + column)
        mask_in_place(step, reg, byte);
    else
        mask_from_screen(facts, step, reg, byte, cell_address(step->machine.row, column));
    step_forget(step, 1u << reg);
}

/* Gives the registers what belongs at the columns from `column` on. */
static void fill_registers(const struct draw_facts *facts, struct step *step, unsigned set,
                           int column)
{
    const struct stencil_byte *bytes = facts->stencil->at[step->machine.row];

    if ((set & SET_D) == SET_D && bytes[column].cover != WHOLE &&
        bytes[column + 1].cover != WHOLE) {
        if (step->machine.holds[REG_A] != BACKGROUND + column ||
            step->machine.holds[REG_B] != BACKGROUND + column + 1)
            step_load(step, SET_D, cell_address(step->machine.row, column));
        mask_in_place(step, REG_A, bytes[column++]);
        mask_in_place(step, REG_B, bytes[column++]);
        step_forget(step, SET_D);
        set ^= SET_D;
    }
    FOR_EACH_REG (reg, set) {
        if (reg <= REG_B)
            fill_accumulator(facts, step, reg, column);
        else
            want_constant(facts, step, reg, bytes[column].paint << 8 | bytes[column + 1].paint);
        column += reg_bytes(reg);
    }
}

/* Forgetting constants that no row will want lets steps merge. */
static void close_row(const struct draw_facts *facts, struct step *step)
{
    struct machine *machine = &step->machine;

    for (enum reg reg = REG_A; reg < REG_COUNT; reg++) {
        int value = machine->holds[reg];
        bool feeds_abx = reg == REG_B && machine->pointer_reg == REG_X && value >= HIGH_NIBBLE;

        if (value >= BACKGROUND || (value != UNKNOWN && !feeds_abx &&
                                    !(rows_with(facts, reg, value) & machine->rows_left)))
            machine->holds[reg] = UNKNOWN;
    }
    machine->row = NO_ROW;
    machine->unsaved_from = machine->unpainted_until = 0;
    step->level--;
}

static void offer_painted(const struct draw_facts *facts, struct step *step, int column)
{
    const struct stencil_byte *bytes = facts->stencil->at[step->machine.row];

    step->level += 2 * (step->machine.unpainted_until - column);
    if (column == facts->rows[step->machine.row].first) {
        close_row(facts, step);
    } else {
        while (!bytes[column - 1].cover)
            column--;
        step->machine.unpainted_until = (int8_t)column;
    }
    step_offer(step);
}

/* What lies to the left of a column, without a gap. */
struct run {
    int until;
    int touched, whole; /* how many bytes */
};

static struct run run_before(const struct stencil_byte *bytes, int until)
{
    struct run run = {until, 0, 0};

    while (run.touched < MOST_SET_BYTES && run.touched < until &&
           bytes[until - 1 - run.touched].cover)
        run.touched++;
    while (run.whole < run.touched && bytes[until - 1 - run.whole].cover == WHOLE)
        run.whole++;
    return run;
}

/* Only the accumulators can mask. */
static bool fits(unsigned set, const struct run *run)
{
    return set_bytes(set) <= run->touched && set_bytes(set & ~(unsigned)SET_D) <= run->whole;
}

static void offer_store(const struct draw_facts *facts, const struct step *from, unsigned set,
                        int until)
{
    struct step step = *from;
    int column = until - set_bytes(set);

    set = step_free_set(&step, set);
    fill_registers(facts, &step, set, column);
    step_store(&step, set, cell_address(step.machine.row, column));
    offer_painted(facts, &step, column);
}

static void offer_push(const struct draw_facts *facts, const struct step *from, unsigned set,
                       int until)
{
    struct step step = *from;
    int column = until - set_bytes(set);

    step_aim(&step, REG_U, cell_address(step.machine.row, until));
    fill_registers(facts, &step, set, column);
    step_push(&step, set, cell_address(step.machine.row, column));
    offer_painted(facts, &step, column);
}

/* A write that ends at `until` repaints `overlap` bytes, which is free if a register fits so. */
static void offer_writes(const struct draw_facts *facts, const struct step *from, int overlap)
{
    const struct machine *machine = &from->machine;
    int until = machine->unpainted_until + overlap;
    struct run run = run_before(facts->stencil->at[machine->row], until);
    int distance = step_distance(from, cell_address(machine->row, until));
    bool aimed = machine->pointer_reg == REG_U && distance == 0;
    bool may_aim = overlap == 0 && machine->pointer_reg == REG_U && distance >= INT8_MIN &&
                   distance <= INT8_MAX;

    for (unsigned set = 1; set <= SET_PUSHABLE; set++) {
        if (!fits(set, &run) || set_bytes(set) <= overlap)
            continue;
        if (set == SET_D || !(set & (set - 1)))
            offer_store(facts, from, set, until);
        if (aimed || (may_aim && set_bytes(set) >= LEAST_BYTES_TO_AIM_FOR))
            offer_push(facts, from, set, until);
    }
}

void paint_bytes(const struct draw_facts *facts, const struct step *from)
{
    int row = from->machine.row, until = from->machine.unpainted_until;

    offer_writes(facts, from, 0);
    if (until < facts->rows[row].until && facts->stencil->at[row][until].cover == WHOLE)
        offer_writes(facts, from, 1);
}
