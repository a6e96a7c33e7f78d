/*
 * Compiles a stencil into straight-line 6809 code for the 256-byte-wide screen.
 *
 * Calling rules: JSR, with X at the stencil's top left byte. A routine changes A, B, X, Y, U and
 * the flags N, Z, V and C. It is position-independent, runs from ROM, leaves DP alone, writes only
 * the stencil's bytes, and takes the same cycles every time. Interrupts may stay on: S is never
 * anything but a stack. The same input gives the same code on every machine.
 */
#ifndef SPRITEC_COMPILER_H
#define SPRITEC_COMPILER_H

#include "lib/asm/m6809/encoder.h"
#include "lib/base/buffer.h"
#include "spritec/stencil.h"

enum { SCREEN_STRIDE = 256 };
enum { EFFORT_LEAST = 1, EFFORT_QUICK = 2, EFFORT_DEFAULT = 6, EFFORT_MOST = 9 };

struct compile_options {
    int effort; /* each step about doubles the time */
    /* Instead of X, the caller passes U = the top left byte + routine.entry_offset. */
    bool free_entry;
    int origin; /* without it, X = the top left byte + this */
};

struct routine_line {
    struct m6809_instruction instruction;
    int row; /* that it works on; -1 for none */
};

struct routine {
    struct buffer code; /* ends with RTS, but for a draw that saves */
    int cycles;         /* from the first instruction through the return */
    int odd_cycles;   /* of an erase that serves both parities by a branch: when it is taken; else 0
                       */
    int entry_offset; /* with free_entry */
    int stack_bytes;  /* how far it lowers S for good; negative if it raises it */
    struct routine_line *lines;
    int line_count;
};

void compile_draw(const struct stencil *stencil, const struct compile_options *options,
                  struct routine *draw);

/* Copies each touched byte from the address `clean_offset` above it (modulo 65536). */
void compile_copy(const struct stencil *stencil, int clean_offset,
                  const struct compile_options *options, struct routine *erase);

/*
 * The draw leaves the background that it covers on the S stack, and the erase takes it off again.
 * So erase in the reverse order of drawing, each with S as its draw left it. The erase needs no X:
 * the stack holds the address too.
 */
void compile_saving(const struct stencil *stencil, const struct compile_options *options,
                    struct routine *draw, struct routine *erase);

/*
 * The same for a caller that passes a buffer in Y: a draw for each of `count` parities, and one
 * erase for them all. They move S into the buffer and back, since only a stack moves six bytes in
 * one instruction, so the buffer has `stack_room` bytes for interrupts. Returns its size.
 */
int compile_buffered(const struct stencil *stencils, const struct compile_options *options,
                     int count, int stack_room, struct routine *draws, struct routine *erase);

void routine_free(struct routine *routine);

#endif
