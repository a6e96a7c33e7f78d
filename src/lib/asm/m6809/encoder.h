/*
 * Turns one 6809 instruction into its bytes and its cycle count.
 *
 * Covers every instruction and addressing form that Motorola documents, and no other.
 */
#ifndef M6809_ENCODER_H
#define M6809_ENCODER_H

#include <stdbool.h>
#include <stdint.h>

#include "lib/base/buffer.h"

enum m6809_mnemonic {
#define OPCODE(name, family, code, cycles) M6809_##name,
#include "lib/asm/m6809/opcodes.def"
#undef OPCODE
    M6809_MNEMONIC_COUNT
};

/* Which operands a mnemonic takes. */
enum m6809_family {
    FAMILY_INHERENT,
    FAMILY_READ8,   /* immediate, direct, indexed or extended */
    FAMILY_READ16,  /* the same, with a two-byte immediate */
    FAMILY_WRITE,   /* direct, indexed or extended */
    FAMILY_MODIFY,  /* the same, in another part of the opcode map */
    FAMILY_ADDRESS, /* indexed */
    FAMILY_FLAGS,   /* immediate */
    FAMILY_PAIR,    /* two registers of one size */
    FAMILY_STACK,   /* a set of registers */
    FAMILY_BRANCH,
    FAMILY_LONG_BRANCH,
};

/* Numbered as in the postbyte of TFR and EXG. */
enum m6809_register {
    M6809_D,
    M6809_X,
    M6809_Y,
    M6809_U,
    M6809_S,
    M6809_PC,
    M6809_A = 8,
    M6809_B,
    M6809_CC,
    M6809_DP,
    M6809_REGISTER_LIMIT
};

/* The postbyte of a push or a pull. */
enum {
    STACKED_CC = 0x01,
    STACKED_A = 0x02,
    STACKED_B = 0x04,
    STACKED_DP = 0x08,
    STACKED_X = 0x10,
    STACKED_Y = 0x20,
    STACKED_OTHER_STACK = 0x40,
    STACKED_PC = 0x80,
    STACKED_D = STACKED_A | STACKED_B,
};

enum m6809_mode {
    MODE_INHERENT,
    MODE_IMMEDIATE,
    MODE_REGISTERS, /* the value is the postbyte */
    MODE_DIRECT,
    MODE_EXTENDED,
    MODE_RELATIVE, /* the value counts from the end of the instruction, as in MODE_PC8 and 16 */
    /* The indexed modes. */
    MODE_OFFSET0,
    MODE_OFFSET5,
    MODE_OFFSET8,
    MODE_OFFSET16,
    MODE_OFFSET_A,
    MODE_OFFSET_B,
    MODE_OFFSET_D,
    MODE_INCREMENT1,
    MODE_INCREMENT2,
    MODE_DECREMENT1,
    MODE_DECREMENT2,
    MODE_PC8,
    MODE_PC16,
    MODE_POINTER, /* [address]: always indirect */
    MODE_COUNT
};

struct m6809_instruction {
    enum m6809_mnemonic mnemonic;
    enum m6809_mode mode;
    enum m6809_register base; /* of an indexed mode: X, Y, U or S */
    bool indirect;
    int value;
};

enum { M6809_MOST_BYTES = 5 };

struct m6809_code {
    uint8_t bytes[M6809_MOST_BYTES];
    int size;
    int cycles;      /* the least, for SYNC and CWAI */
    int most_cycles; /* more only for a long branch that is taken, and for RTI after an IRQ */
};

/* Returns NULL, or why there is no such instruction. A value out of range still sets the size. */
const char *m6809_encode(const struct m6809_instruction *instruction, struct m6809_code *code);

/* The shortest mode that holds a constant offset. */
enum m6809_mode m6809_offset_mode(int offset, bool indirect);

int m6809_stacked_bytes(int postbyte);

enum m6809_family m6809_family(enum m6809_mnemonic mnemonic);
const char *m6809_mnemonic_name(enum m6809_mnemonic mnemonic); /* in upper case */
const char *m6809_register_name(enum m6809_register name);     /* NULL in the numbering's gaps */

/* Appends source text that assembles to this very form. */
void m6809_format(const struct m6809_instruction *instruction, struct buffer *text);

#endif
