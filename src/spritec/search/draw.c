/*
 * The search for a draw.
 *
 * Steps that have painted different rows can be compared only with a good estimate of the rest.
 * That of a row is its cheapest run of moves when no register is known, and each constant costs
 * its share of one load among the rows that could use it.
 */
#include <stdlib.h>

#include "common/memory.h"
#include "common/numbers.h"
#include "spritec/search/canvas.h"
#include "spritec/search/drafts.h"

/* A narrow beam does best with few rows to choose from. */
enum { WIDTH_A_ROW_CHOICE = 8, LEAST_ROW_CHOICES = 2, MOST_ROW_CHOICES = 16 };

/* For an estimate, the pointer is at one of the columns, or one of these past the last. */
enum { PLACE_NEAR = 1, PLACE_FAR, PLACES_PAST_COLUMNS };
enum { NEAR_COLUMN = -1, FAR_COLUMN = -4 * SCREEN_STRIDE };

struct estimator {
    struct sink sink;
    struct canvas *canvas;
    int least;
};

struct painter {
    struct canvas canvas;
    struct prices prices;
};

static int estimate_row(struct painter *painter, const struct machine *machine);

static void expand(void *context, const struct step *from)
{
    const struct canvas *canvas = context;
    const struct machine *machine = &from->machine;

    if (machine->row == NO_ROW) {
        uint64_t rows = machine->rows_left;
        for (int i = 0; rows && i < canvas->row_choices; i++, rows &= rows - 1)
            open_row(canvas, from, __builtin_ctzll(rows));
    } else if (machine->unsaved_from < canvas->rows[machine->row].until) {
        save_bytes(canvas, from);
    } else {
        paint_bytes(canvas, from);
    }
}

static void keep_least(struct sink *sink, const struct step *step)
{
    struct estimator *estimator = (struct estimator *)sink;
    int rest = estimate_row((struct painter *)estimator->canvas, &step->machine);
    estimator->least = int_min(estimator->least, step->cost + rest);
}

static int cheapest_finish(struct painter *painter, struct machine machine)
{
    struct estimator estimator = {
        {keep_least, &painter->prices, NULL}, &painter->canvas, INT32_MAX};
    bool was_estimating = painter->canvas.estimating;
    struct step from = {.machine = machine, .sink = &estimator.sink};

    step_forget(&from, SET_PUSHABLE | SET_U);
    painter->canvas.estimating = true;
    expand(&painter->canvas, &from);
    painter->canvas.estimating = was_estimating;
    return estimator.least;
}

static int estimates_a_row(const struct canvas *canvas)
{
    return 2 * canvas->columns * (canvas->columns + PLACES_PAST_COLUMNS) * 2;
}

/* What the open row still costs. */
static int estimate_row(struct painter *painter, const struct machine *machine)
{
    const struct canvas *canvas = &painter->canvas;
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
        *known = cheapest_finish(painter, typical);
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

static int estimate(void *context, const struct machine *machine)
{
    return machine->rows_left_cost + estimate_row(context, machine) - abx_saving(context, machine);
}

static void survey_row(struct canvas *canvas, int row)
{
    const struct stencil_byte *bytes = canvas->stencil->at[row];
    struct canvas_row *extent = &canvas->rows[row];
    uint64_t bit = UINT64_C(1) << row;

    for (int column = 0; column < STENCIL_MOST_COLUMNS; column++) {
        if (!bytes[column].cover)
            continue;
        if (extent->until == 0)
            extent->first = column;
        extent->until = column + 1;
        canvas->byte_count++;
        if (bytes[column].cover != UINT8_MAX) {
            canvas->rows_with_byte[HIGH_NIBBLE] |= bit;
            canvas->rows_with_byte[LOW_NIBBLE] |= bit;
            continue;
        }
        canvas->rows_with_byte[bytes[column].paint] |= bit;
        if (column > 0 && bytes[column - 1].cover == UINT8_MAX)
            canvas->rows_with_word[bytes[column - 1].paint << 8 | bytes[column].paint] |= bit;
    }
    canvas->columns = int_max(canvas->columns, extent->until);
}

static int cost_from(struct painter *painter, int row, enum reg pointer_reg, int pointer)
{
    struct machine machine = machine_at_entry(pointer_reg);

    machine.rows_left = UINT64_C(1) << row;
    machine.pointer = (int16_t)pointer;
    return cheapest_finish(painter, machine);
}

/* Fills in the rows' estimates, and what `start` has left to do. */
static void price_rows(struct painter *painter, struct machine *start)
{
    for (int row = 0; row < STENCIL_MOST_ROWS; row++) {
        struct canvas_row *extent = &painter->canvas.rows[row];
        if (extent->until == 0)
            continue;
        /* Within a run of ABX rows, B is often loaded already or as half of an LDD. */
        int by_abx =
            cost_from(painter, row, REG_X, cell_address(row - 1, extent->first)) - CYCLE_COST;

        extent->cost = cost_from(painter, row, REG_U, FAR_COLUMN);
        extent->abx_saving = int_max(0, extent->cost - by_abx);
        start->rows_left_cost += row_cost_among(&painter->canvas, row, start->rows_left);
        start->rows_left |= UINT64_C(1) << row;
    }
}

struct draft draft_draw(const struct stencil *stencil, bool saves, struct machine start, int width)
{
    struct painter painter = {.canvas = {.stencil = stencil, .saves = saves}};
    struct canvas *canvas = &painter.canvas;

    canvas->row_choices =
        int_clamp(width / WIDTH_A_ROW_CHOICE, LEAST_ROW_CHOICES, MOST_ROW_CHOICES);
    prices_fill(&painter.prices);
    canvas->rows_with_word = NEW_ARRAY(uint64_t, UINT16_MAX + 1);
    for (int row = 0; row < STENCIL_MOST_ROWS; row++)
        survey_row(canvas, row);
    canvas->estimates = NEW_ARRAY(int, STENCIL_MOST_ROWS *estimates_a_row(canvas));
    price_rows(&painter, &start);

    int last_level = 2 * canvas->byte_count * (saves ? 2 : 1);
    struct draft draft =
        beam_search(&(struct rules){&painter, expand, estimate, start, last_level, width});
    free(canvas->estimates);
    free(canvas->rows_with_word);
    return draft;
}
