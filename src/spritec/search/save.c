/* The moves that put the leftmost unsaved bytes of the open row on the S stack. */
#include "spritec/search/draw_facts.h"

/* About what the erase will spend on a group of bytes: a pull, then a push or a store. */
static int erase_cost(const struct prices *prices, int bytes)
{
    int write = prices->of[M6809_PSHU][MODE_REGISTERS] + bytes * CYCLE_COST;
    if (bytes <= 2)
        write = prices->of[bytes == 1 ? M6809_STA : M6809_STD][MODE_OFFSET5];
    return prices->of[M6809_PULS][MODE_REGISTERS] + bytes * CYCLE_COST + write;
}

static int skip_gap(const struct draw_facts *facts, int row, int column)
{
    while (column < facts->rows[row].until && !facts->stencil->at[row][column].cover)
        column++;
    return column;
}

static bool has_run(const struct draw_facts *facts, int row, int column, int bytes)
{
    for (int i = column; i < column + bytes; i++)
        if (i >= facts->rows[row].until || !facts->stencil->at[row][i].cover)
            return false;
    return true;
}

/* The registers have just been read from the first unsaved column on. */
static void note_read(const struct draw_facts *facts, struct step *step, unsigned set)
{
    struct machine *machine = &step->machine;
    int column = machine->unsaved_from;

    FOR_EACH_REG (reg, set) {
        if (reg <= REG_B && facts->stencil->at[machine->row][column].cover != UINT8_MAX)
            machine->holds[reg] = BACKGROUND + column;
        column += reg_bytes(reg);
    }
    machine->unsaved_from = (int8_t)skip_gap(facts, machine->row, column);
}

/* About what the erase will spend to reach a row whose address is not on the stack. */
static int reach_cost(const struct prices *prices, const struct row_facts *row)
{
    int far = prices->of[M6809_STD][MODE_OFFSET16] - prices->of[M6809_STD][MODE_OFFSET5];
    return row->until - row->first <= 2 ? far : prices->of[M6809_LEAU][MODE_OFFSET16];
}

/*
 * A row's last push may take U along: pushing and pulling it costs half of what LEAU does.
 * The last push of all always does, so that the erase needs no argument.
 */
static void offer_stacked(const struct draw_facts *facts, const struct step *from, unsigned set)
{
    const struct machine *machine = &from->machine;
    const struct row_facts *row = &facts->rows[machine->row];
    const struct prices *prices = from->sink->prices;
    bool ends_row = machine->unsaved_from == row->until;
    struct step step = *from;

    step.cost += erase_cost(prices, set_bytes(set));
    step.level += 2 * set_bytes(set);
    if (ends_row && machine->pointer_reg == REG_U) {
        struct step with_u = step;
        step_push_stack(&with_u, set | SET_U);
        with_u.cost += reg_bytes(REG_U) * CYCLE_COST;
        if (!step_is_near(from, cell_address(machine->row, row->first)))
            with_u.cost += reach_cost(prices, row);
        step_offer(&with_u);
        if (!machine->rows_left && !facts->estimating)
            return;
    }
    step_push_stack(&step, set);
    step.cost += ends_row ? reach_cost(prices, row) : 0;
    step_offer(&step);
}

static void offer_pull(const struct draw_facts *facts, const struct step *from, unsigned set)
{
    struct step step = *from;

    if (!has_run(facts, step.machine.row, step.machine.unsaved_from, set_bytes(set)))
        return;
    step_pull(&step, set, cell_address(step.machine.row, step.machine.unsaved_from));
    note_read(facts, &step, set);
    offer_stacked(facts, &step, set);
}

/* Loads, unlike a pull, can step over gaps. */
static void offer_loads(const struct draw_facts *facts, const struct step *from, unsigned set)
{
    struct step step = *from;
    const struct machine *machine = &step.machine;

    for (unsigned left = set, part; left; left ^= part) {
        part = left & -left;
        if ((left & SET_D) == SET_D && has_run(facts, machine->row, machine->unsaved_from, 2))
            part = SET_D;
        if (!has_run(facts, machine->row, machine->unsaved_from, set_bytes(part)))
            return;
        step_load(&step, part, cell_address(machine->row, machine->unsaved_from));
        note_read(facts, &step, part);
    }
    offer_stacked(facts, &step, set);
}

void save_bytes(const struct draw_facts *facts, const struct step *from)
{
    for (unsigned set = 1; set <= SET_PUSHABLE; set++) {
        if (from->machine.pointer_reg == REG_U)
            offer_pull(facts, from, set);
        offer_loads(facts, from, step_free_set(from, set));
    }
}
