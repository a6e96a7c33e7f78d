/*
 * The moves of a draw. Those that begin a row differ in how the pointer gets there.
 *
 * LEAU takes 8 cycles, and allows pushes. ABX takes 3, but reaches only the next row, ties up B,
 * and allows only stores. Staying away costs 3 more for each access.
 */
#include "spritec/search/moves.h"
#include "lib/base/numbers.h"

/* An access at the pointer itself saves a cycle, so each of a row's last columns is tried. */
enum { COLUMNS_FOR_U = 2, COLUMNS_FOR_X = 5 };

static void offer_aim(const struct step *from, enum reg reg, int column)
{
    struct step step = *from;
    step_aim(&step, reg, cell_address(step.machine.row, column));
    step_offer(&step);
}

static void offer_advance(const struct step *from, int distance)
{
    struct step step = *from;
    step_advance(&step, distance);
    step_offer(&step);
}

static void offer_advances(const struct step *from, int first, int until)
{
    int to_row = step_distance(from, cell_address(from->machine.row, 0));
    int held = from->machine.holds[REG_B];

    if (to_row + first <= INT8_MAX || to_row + until > LONGEST_ABX + INT8_MAX)
        return;
    offer_advance(from, LONGEST_ABX);
    offer_advance(from, HIGH_NIBBLE);
    if (held > HIGH_NIBBLE && held < LONGEST_ABX)
        offer_advance(from, held);
    for (int column = first; column < until && to_row + column < LONGEST_ABX; column++)
        offer_advance(from, to_row + column);
}

int row_cost_among(const struct draw_facts *facts, int row, uint64_t others)
{
    int cost = facts->rows[row].cost;

    if (others << 1 >> row & 1)
        cost -= facts->rows[row].abx_saving;
    if (others >> 1 >> row & 1)
        cost -= facts->rows[row + 1].abx_saving;
    return cost;
}

static void open_row(const struct draw_facts *facts, const struct step *from, int row)
{
    const struct row_facts *extent = &facts->rows[row];
    int first_for_u = int_max(extent->first, extent->until - COLUMNS_FOR_U);
    int first_for_x = int_max(extent->first, extent->until - COLUMNS_FOR_X);
    struct step step = *from;

    step.machine.rows_left &= ~(UINT64_C(1) << row);
    step.machine.rows_left_cost -= row_cost_among(facts, row, step.machine.rows_left);
    step.machine.row = (int8_t)row;
    step.machine.unsaved_from = (int8_t)(facts->saves ? extent->first : extent->until);
    step.machine.unpainted_until = (int8_t)extent->until;
    step.level++;

    for (int column = extent->until; column >= first_for_u; column--)
        offer_aim(&step, REG_U, column);
    if (facts->saves)
        for (int column = extent->first;
             column < int_min(first_for_u, extent->first + COLUMNS_FOR_U + 1); column++)
            offer_aim(&step, REG_U, column);
    if (step.machine.pointer_reg == REG_U)
        step_offer(&step);
    if (facts->saves && !step.machine.rows_left && !facts->estimating)
        return; /* the last row must leave U on the stack */
    for (int column = first_for_x; column < extent->until; column++)
        offer_aim(&step, REG_X, column);
    if (step.machine.pointer_reg == REG_X) {
        offer_advances(&step, first_for_x, extent->until);
        step_offer(&step);
    }
}

void offer_moves(void *context, const struct step *from)
{
    const struct draw_facts *facts = context;
    const struct machine *machine = &from->machine;

    if (machine->row == NO_ROW) {
        uint64_t rows = machine->rows_left;
        for (int i = 0; rows && i < facts->row_choices; i++, rows &= rows - 1)
            open_row(facts, from, __builtin_ctzll(rows));
    } else if (machine->unsaved_from < facts->rows[machine->row].until) {
        save_bytes(facts, from);
    } else {
        paint_bytes(facts, from);
    }
}
