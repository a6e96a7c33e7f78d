/* The moves that put the leftmost unsaved bytes of the open row on the S stack. */
#include "common/numbers.h"
#include "spritec/search/canvas.h"

/* About what the erase will spend on a group of bytes: a pull, then a push or a store. */
static int erase_cost(const struct prices *prices, int bytes)
{
    int write = prices->of[M6809_PSHU][MODE_REGISTERS] + bytes * CYCLE_COST;
    if (bytes <= 2)
        write = prices->of[bytes == 1 ? M6809_STA : M6809_STD][MODE_OFFSET5];
    return prices->of[M6809_PULS][MODE_REGISTERS] + bytes * CYCLE_COST + write;
}

static int skip_gap(const struct canvas *canvas, int row, int column)
{
    while (column < canvas->rows[row].until && !canvas->stencil->at[row][column].cover)
        column++;
    return column;
}

static bool has_run(const struct canvas *canvas, int row, int column, int bytes)
{
    for (int i = column; i < column + bytes; i++)
        if (i >= canvas->rows[row].until || !canvas->stencil->at[row][i].cover)
            return false;
    return true;
}

/* The registers have just been read from the first unsaved column on. */
static void note_read(const struct canvas *canvas, struct step *step, unsigned set)
{
    struct machine *machine = &step->machine;
    int column = machine->unsaved_from;

    FOR_EACH_REG (reg, set) {
        if (reg <= REG_B && canvas->stencil->at[machine->row][column].cover != UINT8_MAX)
            machine->holds[reg] = BACKGROUND + column;
        column += reg_bytes(reg);
    }
    machine->unsaved_from = (int8_t)skip_gap(canvas, machine->row, column);
}

static void offer_stacked(struct step *step, unsigned set)
{
    step_push_stack(step, set);
    step->cost += erase_cost(step->sink->prices, set_bytes(set));
    step->level += 2 * set_bytes(set);
    step_offer(step);
}

static void offer_pull(const struct canvas *canvas, const struct step *from, unsigned set)
{
    struct step step = *from;

    if (!has_run(canvas, step.machine.row, step.machine.unsaved_from, set_bytes(set)))
        return;
    step_pull(&step, set, cell_address(step.machine.row, step.machine.unsaved_from));
    note_read(canvas, &step, set);
    offer_stacked(&step, set);
}

/* Loads, unlike a pull, can step over gaps. */
static void offer_loads(const struct canvas *canvas, const struct step *from, unsigned set)
{
    struct step step = *from;
    const struct machine *machine = &step.machine;

    for (unsigned left = set, part; left; left ^= part) {
        part = left & -left;
        if ((left & SET_D) == SET_D && has_run(canvas, machine->row, machine->unsaved_from, 2))
            part = SET_D;
        if (!has_run(canvas, machine->row, machine->unsaved_from, set_bytes(part)))
            return;
        step_load(&step, part, cell_address(machine->row, machine->unsaved_from));
        note_read(canvas, &step, part);
    }
    offer_stacked(&step, set);
}

void save_bytes(const struct canvas *canvas, const struct step *from)
{
    for (unsigned set = 1; set <= SET_PUSHABLE; set++) {
        if (from->machine.pointer_reg == REG_U)
            offer_pull(canvas, from, set);
        offer_loads(canvas, from, step_free_set(from, set));
    }
}
