/*
 * What the rest of a draw will cost, so that steps that have painted different rows can be
 * compared.
 *
 * A row's estimate is its cheapest run of moves when no register is known, and each constant costs
 * its share of one load among the rows that could use it.
 */
#include "spritec/search/estimate.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "spritec/search/beam.h"
#include "spritec/search/moves.h"

/* For an estimate, the pointer is at one of the columns, or one of these past the last. */
enum { PLACE_NEAR = 1, PLACE_FAR, PLACES_PAST_COLUMNS };
enum { NEAR_COLUMN = -1, FAR_COLUMN = -4 * SCREEN_STRIDE };

struct estimator {
    struct sink sink;
    struct draw_facts *facts;
    int least;
};

static int estimate_row(struct draw_facts *facts, const struct machine *machine);

static void keep_least(struct sink *sink, const struct step *step)
{
    struct estimator *estimator = (struct estimator *)sink;
    int rest = estimate_row(estimator->facts, &step->machine);
    estimator->least = int_min(estimator->least, step->cost + rest);
}

static int cheapest_finish(struct draw_facts *facts, struct machine machine)
{
    struct estimator estimator = {{keep_least, &facts->prices, NULL}, facts, INT32_MAX};
    bool was_estimating = facts->estimating;
    struct step from = {.machine = machine, .sink = &estimator.sink};

    step_forget(&from, SET_PUSHABLE | SET_U);
    facts->estimating = true;
    offer_moves(facts, &from);
    facts->estimating = was_estimating;
    return estimator.least;
}

/* One for each count of bytes left to save and paint, each place, and each pointer register. */
static int estimates_a_row(const struct draw_facts *facts)
{
    return 2 * facts->columns * (facts->columns + PLACES_PAST_COLUMNS) * 2;
}

/* What the open row still costs. */
static int estimate_row(struct draw_facts *facts, const struct machine *machine)
{
    if (machine->row == NO_ROW)
        return 0;

    int column = machine->pointer - cell_address(machine->row, 0), place = column;
    if (column < 0 || column > facts->columns) {
        bool near = column >= INT8_MIN + facts->columns && column <= INT8_MAX;
        place = facts->columns + (near ? PLACE_NEAR : PLACE_FAR);
        column = near ? NEAR_COLUMN : FAR_COLUMN;
    }
    int left = facts->rows[machine->row].until - machine->unsaved_from + machine->unpainted_until;
    int index = ((left - 1) * (facts->columns + PLACES_PAST_COLUMNS) + place) * 2;
    int *known = &facts->estimates[machine->row * estimates_a_row(facts) + index +
                                   (machine->pointer_reg == REG_U)];

    if (!*known) {
        struct machine typical = *machine;
        typical.pointer = (int16_t)cell_address(machine->row, column);
        *known = cheapest_finish(facts, typical);
    }
    return *known;
}

/* What ABX will save on the row below the pointer, unless the rows left have counted that. */
static int abx_saving(const struct draw_facts *facts, const struct machine *machine)
{
    int below = (machine->pointer + SCREEN_STRIDE / 2) / SCREEN_STRIDE + 1;
    uint64_t first_of_runs = machine->rows_left & ~(machine->rows_left << 1);

    if (machine->pointer_reg != REG_X || below >= STENCIL_MOST_ROWS ||
        !(first_of_runs >> below & 1))
        return 0;
    return facts->rows[below].abx_saving;
}

int estimate_rest(void *context, const struct machine *machine)
{
    return machine->rows_left_cost + estimate_row(context, machine) - abx_saving(context, machine);
}

static int cost_from(struct draw_facts *facts, int row, enum reg pointer_reg, int pointer)
{
    struct machine machine = machine_at_entry(pointer_reg);

    machine.rows_left = UINT64_C(1) << row;
    machine.pointer = (int16_t)pointer;
    return cheapest_finish(facts, machine);
}

void estimate_rows(struct draw_facts *facts, struct machine *start)
{
    prices_fill(&facts->prices);
    facts->estimates = memory_new(STENCIL_MOST_ROWS, (size_t)estimates_a_row(facts) * sizeof(int));
    for (int row = 0; row < STENCIL_MOST_ROWS; row++) {
        struct row_facts *extent = &facts->rows[row];
        if (extent->until == 0)
            continue;
        /* Within a run of ABX rows, B is often loaded already or as half of an LDD. */
        int by_abx =
            cost_from(facts, row, REG_X, cell_address(row - 1, extent->first)) - CYCLE_COST;

        extent->cost = cost_from(facts, row, REG_U, FAR_COLUMN);
        extent->abx_saving = int_max(0, extent->cost - by_abx);
        start->rows_left_cost += row_cost_among(facts, row, start->rows_left);
        start->rows_left |= UINT64_C(1) << row;
    }
}
