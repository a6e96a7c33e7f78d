/*
 * What the rest of a draw will cost, so that steps that have painted different rows can be
 * compared.
 *
 * A row's estimate is its cheapest run of moves when no register is known, and each constant costs
 * its share of one load among the rows that could use it.
 */
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "spritec/search/beam.h"
#include "spritec/search/canvas.h"

/* For an estimate, the pointer is at one of the columns, or one of these past the last. */
enum { PLACE_NEAR = 1, PLACE_FAR, PLACES_PAST_COLUMNS };
enum { NEAR_COLUMN = -1, FAR_COLUMN = -4 * SCREEN_STRIDE };

struct estimator {
    struct sink sink;
    struct canvas *canvas;
    int least;
};

static int estimate_row(struct canvas *canvas, const struct machine *machine);

static void keep_least(struct sink *sink, const struct step *step)
{
    struct estimator *estimator = (struct estimator *)sink;
    int rest = estimate_row(estimator->canvas, &step->machine);
    estimator->least = int_min(estimator->least, step->cost + rest);
}

static int cheapest_finish(struct canvas *canvas, struct machine machine)
{
    struct estimator estimator = {{keep_least, &canvas->prices, NULL}, canvas, INT32_MAX};
    bool was_estimating = canvas->estimating;
    struct step from = {.machine = machine, .sink = &estimator.sink};

    step_forget(&from, SET_PUSHABLE | SET_U);
    canvas->estimating = true;
    offer_moves(canvas, &from);
    canvas->estimating = was_estimating;
    return estimator.least;
}

/* One for each count of bytes left to save and paint, each place, and each pointer register. */
static int estimates_a_row(const struct canvas *canvas)
{
    return 2 * canvas->columns * (canvas->columns + PLACES_PAST_COLUMNS) * 2;
}

/* What the open row still costs. */
static int estimate_row(struct canvas *canvas, const struct machine *machine)
{
    if (machine->row == NO_ROW)
        return 0;

    int column = machine->pointer - cell_address(machine->row, 0), place = column;
    if (column < 0 || column > canvas->columns) {
        bool near = column >= INT8_MIN + canvas->columns && column <= INT8_MAX;
        place = canvas->columns + (near ? PLACE_NEAR : PLACE_FAR);
        column = near ? NEAR_COLUMN : FAR_COLUMN;
    }
    int left = canvas->rows[machine->row].until - machine->unsaved_from + machine->unpainted_until;
    int index = ((left - 1) * (canvas->columns + PLACES_PAST_COLUMNS) + place) * 2;
    int *known = &canvas->estimates[machine->row * estimates_a_row(canvas) + index +
                                    (machine->pointer_reg == REG_U)];

    if (!*known) {
        struct machine typical = *machine;
        typical.pointer = (int16_t)cell_address(machine->row, column);
        *known = cheapest_finish(canvas, typical);
    }
    return *known;
}

/* What ABX will save on the row below the pointer, unless the rows left have counted that. */
static int abx_saving(const struct canvas *canvas, const struct machine *machine)
{
    int below = (machine->pointer + SCREEN_STRIDE / 2) / SCREEN_STRIDE + 1;
    uint64_t first_of_runs = machine->rows_left & ~(machine->rows_left << 1);

    if (machine->pointer_reg != REG_X || below >= STENCIL_MOST_ROWS ||
        !(first_of_runs >> below & 1))
        return 0;
    return canvas->rows[below].abx_saving;
}

int estimate_rest(void *context, const struct machine *machine)
{
    return machine->rows_left_cost + estimate_row(context, machine) - abx_saving(context, machine);
}

int row_cost_among(const struct canvas *canvas, int row, uint64_t others)
{
    int cost = canvas->rows[row].cost;

    if (others << 1 >> row & 1)
        cost -= canvas->rows[row].abx_saving;
    if (others >> 1 >> row & 1)
        cost -= canvas->rows[row + 1].abx_saving;
    return cost;
}

static int cost_from(struct canvas *canvas, int row, enum reg pointer_reg, int pointer)
{
    struct machine machine = machine_at_entry(pointer_reg);

    machine.rows_left = UINT64_C(1) << row;
    machine.pointer = (int16_t)pointer;
    return cheapest_finish(canvas, machine);
}

void estimate_rows(struct canvas *canvas, struct machine *start)
{
    prices_fill(&canvas->prices);
    canvas->estimates =
        memory_new(STENCIL_MOST_ROWS, (size_t)estimates_a_row(canvas) * sizeof(int));
    for (int row = 0; row < STENCIL_MOST_ROWS; row++) {
        struct canvas_row *extent = &canvas->rows[row];
        if (extent->until == 0)
            continue;
        /* Within a run of ABX rows, B is often loaded already or as half of an LDD. */
        int by_abx =
            cost_from(canvas, row, REG_X, cell_address(row - 1, extent->first)) - CYCLE_COST;

        extent->cost = cost_from(canvas, row, REG_U, FAR_COLUMN);
        extent->abx_saving = int_max(0, extent->cost - by_abx);
        start->rows_left_cost += row_cost_among(canvas, row, start->rows_left);
        start->rows_left |= UINT64_C(1) << row;
    }
}
