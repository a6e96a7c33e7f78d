#include "spritec/listing.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

#define OPEN_CODE "\n        section code\n"
#define CLOSE_CODE "        endsection\n"

enum { INSTRUCTION_COLUMNS = 24 };

static void add_erase_rules(const struct routine_options *options, struct buffer *text)
{
    switch (options->erase) {
    case ERASE_SAVED:
        buffer_add_text(
            text,
            "; Draw:       Leaves the background on the S stack: S comes back lower, by at most\n"
            ";             NAME_stack bytes.\n"
            "; Erase:      Takes the background off the stack and puts it back. It needs no X, but "
            "S\n"
            ";             must be as its draw left it. So erase in the reverse order of drawing, "
            "each\n"
            ";             sprite once, with the erase of the same parity.\n");
        break;
    case ERASE_COPY:
        buffer_format(
            text, "; Erase:      Copies each byte from the clean picture at its address + $%04X.\n",
            options->clean_offset & UINT16_MAX);
        break;
    case ERASE_FLAT:
        buffer_format(
            text, "; Erase:      Paints each byte that the draw touches, whole, in colour %d.\n",
            options->flat_color);
        break;
    case ERASE_BUFFER:
        buffer_format(
            text,
            "; Draw:       Takes in Y a buffer of NAME_buffer bytes, and saves the background "
            "there.\n"
            "; Erase:      Takes the same Y, and no X. One routine serves both parities. Erase "
            "each\n"
            ";             sprite once, and those that overlap in the reverse order of drawing.\n"
            "; Stack:      While they run, S is in the buffer, with %d bytes free for "
            "interrupts.\n",
            options->stack_room);
        break;
    case ERASE_NONE:
        break;
    }
}

void listing_add_preamble(const struct routine_options *options, const struct screen_colors *colors,
                          struct buffer *text)
{
    buffer_add_text(
        text, "; Compiled by spritec, for 16 colours and a screen 256 bytes wide.\n"
              ";\n"
              "; Call:       JSR, with X = screen + 256 * y + x / 2 for the sprite's hotspot.\n");
    buffer_add_text(text, options->byte_aligned
                              ? ";             x must be even. Nothing is clipped.\n"
                              : ";             Call _even or _odd as x is. Nothing is clipped.\n");
    if (options->unmasked)
        buffer_format(text, "; Edges:      A draw paints the free half of a byte in colour %d.\n",
                      options->flat_color);
    add_erase_rules(options, text);
    buffer_add_text(
        text,
        "; Changes:    A, B, X, Y, U and the flags N, Z, V and C.\n"
        "; Interrupts: Safe. S is only ever a stack; DP and the interrupt masks are left alone.\n"
        "; The code is position-independent, and runs from ROM.\n"
        "; Columns: an instruction's cycles, the total so far, and the row that it starts on.\n");
    if (!colors->given && colors->count > 0)
        buffer_add_text(text, ";\n; Colours, numbered in the order in which they appear:\n");
    for (int nth = 0; !colors->given && nth < colors->count; nth++)
        buffer_format(text, ";   %2d  #%06x\n", screen_colors_index_of_met(nth),
                      (unsigned)colors->rgb[nth]);
}

static void add_picture(const struct sprite_pixels *sprite, struct buffer *text)
{
    const uint8_t *pixel = sprite->pixels;

    for (int y = 0; y < sprite->height; y++) {
        buffer_format(text, ";   %2d  ", y);
        for (int x = 0; x < sprite->width; x++, pixel++)
            buffer_add_byte(text, *pixel == STENCIL_CLEAR ? '.' : "0123456789ABCDEF"[*pixel]);
        buffer_add_byte(text, '\n');
    }
}

static void add_instructions(const struct routine *routine, struct buffer *text)
{
    int total = 0, after_branch = 0;

    for (int i = 0; i < routine->line_count; i++) {
        const struct routine_line *line = &routine->lines[i];
        struct buffer words = {0};
        struct m6809_code code;

        m6809_format(&line->instruction, &words);
        m6809_encode(&line->instruction, &code);
        total += code.cycles;
        buffer_format(text, "        %-*s; %2d %5d", INSTRUCTION_COLUMNS, buffer_text(&words),
                      code.cycles, total);
        if (line->row >= 0 && (i == 0 || line->row != line[-1].row))
            buffer_format(text, "  row %d", line->row);
        buffer_add_byte(text, '\n');
        buffer_free(&words);
        if (line->instruction.mnemonic == M6809_LBNE)
            after_branch = total - code.cycles + code.most_cycles;
        if (line->instruction.mnemonic == M6809_RTS)
            total = after_branch;
    }
}

static void add_export(const struct listing_form *form, const char *label, struct buffer *text)
{
    if (form->is_object)
        buffer_format(text, "        export %s\n", label);
}

/* In any other section, the linker would take a constant for an address and move it. */
static void add_constant(const struct listing_form *form, const char *name, const char *suffix,
                         int value, struct buffer *text)
{
    char *label = memory_format("%s_%s", name, suffix);
    buffer_add_text(text, form->is_object ? "\n        section _constants\n" : "\n");
    add_export(form, label, text);
    buffer_format(text, "%s equ %d\n%s", label, value,
                  form->is_object ? "        endsection\n" : "");
    free(label);
}

static void add_label(const struct routine_set *set, const struct listing_form *form, bool erases,
                      int parity, struct buffer *text)
{
    char *label = routine_set_label(set, erases, parity);
    add_export(form, label, text);
    buffer_format(text, "%s\n", label);
    free(label);
}

static void add_routine(const struct routine_set *set, const struct set_entry *entry,
                        const struct listing_form *form, struct buffer *text)
{
    const struct routine *routine = &entry->routine;
    buffer_format(text, "\n; %d cycles", routine->cycles);
    if (routine->odd_cycles)
        buffer_format(text, " for even x and %d for odd", routine->odd_cycles);
    buffer_format(text, ", %zu bytes, safe with interrupts on", routine->code.size);
    if (routine->stack_bytes)
        buffer_format(text, "; %s S by %d", entry->erases ? "raises" : "lowers",
                      abs(routine->stack_bytes));
    buffer_add_text(text, ".\n");
    add_label(set, form, entry->erases, entry->parity, text);
    /* A caller should not have to know that one routine serves both. */
    for (int parity = 0; entry->parity == BOTH_PARITIES && parity < PARITIES; parity++)
        add_label(set, form, entry->erases, parity, text);
    add_instructions(routine, text);
}

void listing_add_source(const struct routine_set *set, const struct listing_form *form,
                        struct buffer *text)
{
    const struct sprite_pixels *sprite = set->sprite;
    size_t code_bytes = 0;
    int stack_bytes = 0;
    for (int i = 0; i < set->count; i++) {
        code_bytes += set->entries[i].routine.code.size;
        stack_bytes = int_max(stack_bytes, set->entries[i].routine.stack_bytes);
    }
    buffer_format(text, "\n; %s: %dx%d pixels, hotspot (%d, %d), %zu bytes of code\n;\n",
                  sprite->name, sprite->width, sprite->height, sprite->hotspot.x, sprite->hotspot.y,
                  code_bytes);
    add_picture(sprite, text);
    if (stack_bytes)
        add_constant(form, sprite->name, "stack", stack_bytes, text);
    if (set->buffer_bytes)
        add_constant(form, sprite->name, "buffer", set->buffer_bytes, text);
    buffer_add_text(text, form->is_object ? OPEN_CODE : "");
    for (int i = 0; i < set->count; i++)
        add_routine(set, &set->entries[i], form, text);
    buffer_add_text(text, form->is_object ? CLOSE_CODE : "");
}

void listing_add_table(const struct sprite_pixels *sprites, int count,
                       const struct routine_options *options, const struct listing_form *form,
                       struct buffer *text)
{
    buffer_add_text(text, form->is_object ? OPEN_CODE : "");
    buffer_add_text(
        text,
        "\n; For each sprite: its draws for even and odd x, its erase, and its buffer's size.\n");
    add_export(form, form->table, text);
    buffer_format(text, "%s\n", form->table);
    for (int i = 0; i < count; i++) {
        const struct routine_set set = {.sprite = &sprites[i], .options = options};
        char *even = routine_set_label(&set, false, 0), *odd = routine_set_label(&set, false, 1);
        buffer_format(text, "        fdb   %s,%s,%s_erase,%s_buffer ; %d\n", even, odd,
                      sprites[i].name, sprites[i].name, i);
        free(even);
        free(odd);
    }
    buffer_add_text(text, form->is_object ? CLOSE_CODE : "");
}
