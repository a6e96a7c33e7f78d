/* The search for a draw. */
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "spritec/search/canvas.h"
#include "spritec/search/drafts.h"

/* A narrow beam does best with few rows to choose from. */
enum { WIDTH_A_ROW_CHOICE = 8, LEAST_ROW_CHOICES = 2, MOST_ROW_CHOICES = 16 };

void offer_moves(void *context, const struct step *from)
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

struct draft draft_draw(const struct stencil *stencil, bool saves, struct machine start, int width)
{
    struct canvas canvas = {.stencil = stencil, .saves = saves};

    canvas.row_choices = int_clamp(width / WIDTH_A_ROW_CHOICE, LEAST_ROW_CHOICES, MOST_ROW_CHOICES);
    canvas.rows_with_word = NEW_ARRAY(uint64_t, UINT16_MAX + 1);
    for (int row = 0; row < STENCIL_MOST_ROWS; row++)
        survey_row(&canvas, row);
    estimate_rows(&canvas, &start);

    int last_level = 2 * canvas.byte_count * (saves ? 2 : 1);
    struct draft draft =
        beam_search(&(struct rules){&canvas, offer_moves, estimate_rest, start, last_level, width});
    free(canvas.estimates);
    free(canvas.rows_with_word);
    return draft;
}
