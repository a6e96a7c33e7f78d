/* The search for a draw. */
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "spritec/search/drafts.h"
#include "spritec/search/estimate.h"
#include "spritec/search/moves.h"

/* A narrow beam does best with few rows to choose from. */
enum { WIDTH_A_ROW_CHOICE = 8, LEAST_ROW_CHOICES = 2, MOST_ROW_CHOICES = 16 };

static void survey_row(struct draw_facts *facts, int row)
{
    const struct stencil_byte *bytes = facts->stencil->at[row];
    struct row_facts *extent = &facts->rows[row];
    uint64_t bit = UINT64_C(1) << row;

    for (int column = 0; column < STENCIL_MOST_COLUMNS; column++) {
        if (!bytes[column].cover)
            continue;
        if (extent->until == 0)
            extent->first = column;
        extent->until = column + 1;
        facts->byte_count++;
        if (bytes[column].cover != UINT8_MAX) {
            facts->rows_with_byte[HIGH_NIBBLE] |= bit;
            facts->rows_with_byte[LOW_NIBBLE] |= bit;
            continue;
        }
        facts->rows_with_byte[bytes[column].paint] |= bit;
        if (column > 0 && bytes[column - 1].cover == UINT8_MAX)
            facts->rows_with_word[bytes[column - 1].paint << 8 | bytes[column].paint] |= bit;
    }
    facts->columns = int_max(facts->columns, extent->until);
}

struct draft draft_draw(const struct stencil *stencil, bool saves, struct machine start, int width)
{
    struct draw_facts facts = {.stencil = stencil, .saves = saves};

    facts.row_choices = int_clamp(width / WIDTH_A_ROW_CHOICE, LEAST_ROW_CHOICES, MOST_ROW_CHOICES);
    facts.rows_with_word = NEW_ARRAY(uint64_t, UINT16_MAX + 1);
    for (int row = 0; row < STENCIL_MOST_ROWS; row++)
        survey_row(&facts, row);
    estimate_rows(&facts, &start);

    int last_level = 2 * facts.byte_count * (saves ? 2 : 1);
    struct draft draft =
        beam_search(&(struct rules){&facts, offer_moves, estimate_rest, start, last_level, width});
    free(facts.estimates);
    free(facts.rows_with_word);
    return draft;
}
