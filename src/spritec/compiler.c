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
enum { MOST_FRAME_LINES = 12 }; /* before and after a draft */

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
    struct machine entry = machine_at_entry(options->free_entry ? REG_NONE : REG_X);
    if (!options->free_entry)
        entry.pointer = (int16_t)options->origin;
    return entry;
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

struct saving_drafts {
    struct draft draw, erase;
    int saved; /* bytes on the stack between them */
};

static struct saving_drafts draft_saving(const struct stencil *stencil,
                                         const struct compile_options *options)
{
    const int width = beam_width(stencil, options);
    struct saving_drafts drafts = {.draw = draft_draw(stencil, true, entry_of(options), width / 2)};
    drafts.erase =
        draft_restore(stencil, &drafts.draw, int_min(width, WIDEST_FOR_ERASE), &drafts.saved);
    return drafts;
}

/*
 * The draw returns through its return address, and leaves that under the saved bytes. The erase
 * moves its own into that place, so that it can pull the bytes and then return.
 */
void compile_saving(const struct stencil *stencil, const struct compile_options *options,
                    struct routine *draw, struct routine *erase)
{
    struct saving_drafts drafts = draft_saving(stencil, options);
    const int saved = drafts.saved;

    start_routine(draw, &drafts.draw);
    take_draft(draw, &drafts.draw);
    finish_routine(draw, on_stack(M6809_JMP, saved, true));
    draw->stack_bytes = saved + (int)sizeof(uint16_t);

    start_routine(erase, &drafts.erase);
    add_line(erase, (struct m6809_instruction){M6809_PULS, MODE_REGISTERS, .value = STACKED_D});
    add_line(erase, on_stack(M6809_STD, saved, false));
    take_draft(erase, &drafts.erase);
    finish_routine(erase, plain_return);
    erase->stack_bytes = -draw->stack_bytes;
}

static struct m6809_instruction in_buffer(enum m6809_mnemonic mnemonic, int offset)
{
    return (struct m6809_instruction){mnemonic, m6809_offset_mode(offset, false), M6809_Y, false,
                                      offset};
}

/* A buffer holds the room for interrupts, the saved bytes, at `top` the caller's S, and the parity.
 */
enum { PARITY_PLACE = 2, BUFFER_END = 3 };

static void make_buffered_draw(struct routine *draw, struct saving_drafts *drafts, int parity,
                               int top)
{
    start_routine(draw, &drafts->draw);
    add_line(draw, (struct m6809_instruction){M6809_LDA, MODE_IMMEDIATE, .value = parity});
    add_line(draw, in_buffer(M6809_STA, top + PARITY_PLACE));
    add_line(draw, in_buffer(M6809_STS, top));
    add_line(draw, in_buffer(M6809_LEAS, top));
    take_draft(draw, &drafts->draw);
    add_line(draw, on_stack(M6809_LDS, drafts->saved, false));
    finish_routine(draw, plain_return);
}

/* Returns those lines as a routine of their own, which tells their cycles and bytes. */
static struct routine add_restore(struct routine *erase, struct saving_drafts *drafts, int top)
{
    struct routine path;
    start_routine(&path, &drafts->erase);
    add_line(&path, in_buffer(M6809_LEAS, top - drafts->saved));
    take_draft(&path, &drafts->erase);
    add_line(&path, on_stack(M6809_LDS, 0, false));
    finish_routine(&path, plain_return);
    for (int i = 0; i < path.line_count; i++)
        erase->lines[erase->line_count++] = path.lines[i];
    return path;
}

static void make_buffered_erase(struct routine *erase, struct saving_drafts *drafts, int count,
                                int top)
{
    start_routine(erase, &(struct draft){.line_count = drafts[0].erase.line_count +
                                                       drafts[count - 1].erase.line_count});
    add_line(erase, in_buffer(M6809_STS, top));
    if (count > 1) {
        add_line(erase, in_buffer(M6809_LDA, top + PARITY_PLACE));
        add_line(erase, (struct m6809_instruction){M6809_LBNE, MODE_RELATIVE, .value = 0});
    }
    struct m6809_instruction *branch = &erase->lines[erase->line_count - 1].instruction;
    struct routine even = add_restore(erase, &drafts[0], top), odd = {0};
    if (count > 1) {
        odd = add_restore(erase, &drafts[1], top);
        branch->value = (int)even.code.size;
    }
    finish_routine(erase, erase->lines[--erase->line_count].instruction);
    erase->cycles -= odd.cycles;
    if (count > 1) /* a long branch that is taken costs one more */
        erase->odd_cycles = erase->cycles - even.cycles + odd.cycles + 1;
    routine_free(&even);
    routine_free(&odd);
}

int compile_buffered(const struct stencil *stencils, const struct compile_options *options,
                     int count, int stack_room, struct routine *draws, struct routine *erase)
{
    struct saving_drafts drafts[2] = {0};
    int top = 0;
    for (int parity = 0; parity < count; parity++) {
        drafts[parity] = draft_saving(&stencils[parity], &options[parity]);
        top = int_max(top, stack_room + drafts[parity].saved);
    }
    for (int parity = 0; parity < count; parity++)
        make_buffered_draw(&draws[parity], &drafts[parity], parity, top);
    make_buffered_erase(erase, drafts, count, top);
    return top + BUFFER_END;
}

void routine_free(struct routine *routine)
{
    buffer_free(&routine->code);
    free(routine->lines);
    *routine = (struct routine){0};
}
