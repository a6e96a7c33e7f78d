#include "spritec/compiler.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "spritec/search/drafts.h"

enum { WIDTH_AT_LEAST_EFFORT = 16, LEAST_WIDTH = 8 };
/* An erase that copies or restores has few different states, so more width would find nothing. */
enum { WIDEST_FOR_ERASE = 32 };
/* Beyond a 16x16 sprite's bytes the beam narrows, to keep time and memory in bounds. */
enum { FULL_WIDTH_BYTES = 144 };
enum { MOST_FRAME_LINES = 3 }; /* before and after a draft */

static int touched_bytes(const struct stencil *stencil)
{
    int count = 0;
    for (int row = 0; row < STENCIL_MOST_ROWS; row++)
        for (int column = 0; column < STENCIL_MOST_COLUMNS; column++)
            count += stencil->at[row][column].cover != 0;
    return count;
}

static int beam_width(const struct stencil *stencil, const struct compile_options *options)
{
    int width = WIDTH_AT_LEAST_EFFORT << (options->effort - EFFORT_LEAST);
    int bytes = int_max(touched_bytes(stencil), FULL_WIDTH_BYTES);
    return int_max(width * FULL_WIDTH_BYTES / bytes, LEAST_WIDTH);
}

static struct machine entry_of(const struct compile_options *options)
{
    return machine_at_entry(options->free_entry ? REG_NONE : REG_X);
}

static void add_line(struct routine *routine, struct m6809_instruction instruction)
{
    routine->lines[routine->line_count++] = (struct routine_line){instruction, NO_ROW};
}

static struct m6809_instruction on_stack(enum m6809_mnemonic mnemonic, int offset, bool indirect)
{
    return (struct m6809_instruction){mnemonic, m6809_offset_mode(offset, indirect), M6809_S,
                                      indirect, offset};
}

/* Turns the other accumulator's latest immediate load into an LDD that does this one's too. */
static void join_load(struct routine *routine, const struct m6809_instruction *load)
{
    bool loads_a = load->mnemonic == M6809_LDA;
    struct routine_line *line = &routine->lines[routine->line_count - 1];

    while (line->instruction.mnemonic != (loads_a ? M6809_LDB : M6809_LDA) ||
           line->instruction.mode != MODE_IMMEDIATE)
        line--;
    int other = line->instruction.value;
    line->instruction.mnemonic = M6809_LDD;
    line->instruction.value = loads_a ? load->value << 8 | other : other << 8 | load->value;
}

static void start_routine(struct routine *routine, const struct draft *draft)
{
    *routine = (struct routine){
        .lines = NEW_ARRAY(struct routine_line, draft->line_count + MOST_FRAME_LINES),
        .entry_offset = draft->entry_offset,
    };
}

static void take_draft(struct routine *routine, struct draft *draft)
{
    for (int i = 0; i < draft->line_count; i++) {
        if (draft->lines[i].joins_earlier)
            join_load(routine, &draft->lines[i].line.instruction);
        else
            routine->lines[routine->line_count++] = draft->lines[i].line;
    }
    free(draft->lines);
}

static void finish_routine(struct routine *routine, struct m6809_instruction last)
{
    add_line(routine, last);
    for (int i = 0; i < routine->line_count; i++) {
        struct m6809_code code;
        m6809_encode(&routine->lines[i].instruction, &code);
        buffer_add(&routine->code, code.bytes, (size_t)code.size);
        routine->cycles += code.cycles;
    }
}

static const struct m6809_instruction plain_return = {.mnemonic = M6809_RTS};

static void make_subroutine(struct routine *routine, struct draft draft)
{
    start_routine(routine, &draft);
    take_draft(routine, &draft);
    finish_routine(routine, plain_return);
}

void compile_draw(const struct stencil *stencil, const struct compile_options *options,
                  struct routine *draw)
{
    int width = beam_width(stencil, options);
    make_subroutine(draw, draft_draw(stencil, false, entry_of(options), width));
}

void compile_copy(const struct stencil *stencil, int clean_offset,
                  const struct compile_options *options, struct routine *erase)
{
    int width = int_min(beam_width(stencil, options), WIDEST_FOR_ERASE);
    make_subroutine(erase, draft_copy(stencil, clean_offset, entry_of(options), width));
}

/*
 * The draw returns through its return address, and leaves that under the saved bytes. The erase
 * moves its own into that place, so that it can pull the bytes and then return.
 */
void compile_saving(const struct stencil *stencil, const struct compile_options *options,
                    struct routine *draw, struct routine *erase)
{
    int width = beam_width(stencil, options), saved;
    struct draft drawing = draft_draw(stencil, true, entry_of(options), width / 2);
    struct draft erasing =
        draft_restore(stencil, &drawing, int_min(width, WIDEST_FOR_ERASE), &saved);

    start_routine(draw, &drawing);
    take_draft(draw, &drawing);
    finish_routine(draw, on_stack(M6809_JMP, saved, true));
    draw->stack_bytes = saved + (int)sizeof(uint16_t);

    start_routine(erase, &erasing);
    add_line(erase, (struct m6809_instruction){M6809_PULS, MODE_REGISTERS, .value = STACKED_D});
    add_line(erase, on_stack(M6809_STD, saved, false));
    take_draft(erase, &erasing);
    finish_routine(erase, plain_return);
    erase->stack_bytes = -draw->stack_bytes;
}

void routine_free(struct routine *routine)
{
    buffer_free(&routine->code);
    free(routine->lines);
    *routine = (struct routine){0};
}
