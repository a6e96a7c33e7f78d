#include "lib/asm/m6502/mnemonics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/base/memory.h"

enum addressing {
    IMPLIED,
    IMMEDIATE,
    ZERO_PAGE,
    ZERO_PAGE_X,
    ZERO_PAGE_Y,
    ABSOLUTE,
    ABSOLUTE_X,
    ABSOLUTE_Y,
    INDIRECT,
    INDIRECT_X,
    INDIRECT_Y,
    RELATIVE,
    ADDRESSINGS
};
enum { MNEMONIC_LENGTH = 3, INDEX_X = 1, INDEX_Y = 2 };

/* The two regular families of opcodes. */
#define ALU(base)                                                                                  \
    [INDIRECT_X] = base + 1, [ZERO_PAGE] = base + 5, [ABSOLUTE] = base + 13,                       \
    [INDIRECT_Y] = base + 17, [ZERO_PAGE_X] = base + 21, [ABSOLUTE_Y] = base + 25,                 \
    [ABSOLUTE_X] = base + 29
#define MODIFY(base)                                                                               \
    [ZERO_PAGE] = base + 6, [ABSOLUTE] = base + 14, [ZERO_PAGE_X] = base + 22,                     \
    [ABSOLUTE_X] = base + 30

/* In alphabetical order. An opcode of 0 is a mode that it lacks, so there is no BRK. */
static const struct mnemonic {
    char name[MNEMONIC_LENGTH + 1];
    uint8_t opcodes[ADDRESSINGS];
} mnemonics[] = {
    {"adc", {ALU(0x60), [IMMEDIATE] = 0x69}},
    {"and", {ALU(0x20), [IMMEDIATE] = 0x29}},
    {"asl", {MODIFY(0x00), [IMPLIED] = 0x0A}},
    {"bcc", {[RELATIVE] = 0x90}},
    {"bcs", {[RELATIVE] = 0xB0}},
    {"beq", {[RELATIVE] = 0xF0}},
    {"bit", {[ZERO_PAGE] = 0x24, [ABSOLUTE] = 0x2C}},
    {"bmi", {[RELATIVE] = 0x30}},
    {"bne", {[RELATIVE] = 0xD0}},
    {"bpl", {[RELATIVE] = 0x10}},
    {"bvc", {[RELATIVE] = 0x50}},
    {"bvs", {[RELATIVE] = 0x70}},
    {"clc", {[IMPLIED] = 0x18}},
    {"cld", {[IMPLIED] = 0xD8}},
    {"cli", {[IMPLIED] = 0x58}},
    {"clv", {[IMPLIED] = 0xB8}},
    {"cmp", {ALU(0xC0), [IMMEDIATE] = 0xC9}},
    {"cpx", {[IMMEDIATE] = 0xE0, [ZERO_PAGE] = 0xE4, [ABSOLUTE] = 0xEC}},
    {"cpy", {[IMMEDIATE] = 0xC0, [ZERO_PAGE] = 0xC4, [ABSOLUTE] = 0xCC}},
    {"dec", {MODIFY(0xC0)}},
    {"dex", {[IMPLIED] = 0xCA}},
    {"dey", {[IMPLIED] = 0x88}},
    {"eor", {ALU(0x40), [IMMEDIATE] = 0x49}},
    {"inc", {MODIFY(0xE0)}},
    {"inx", {[IMPLIED] = 0xE8}},
    {"iny", {[IMPLIED] = 0xC8}},
    {"jmp", {[ABSOLUTE] = 0x4C, [INDIRECT] = 0x6C}},
    {"jsr", {[ABSOLUTE] = 0x20}},
    {"lda", {ALU(0xA0), [IMMEDIATE] = 0xA9}},
    {"ldx",
     {[IMMEDIATE] = 0xA2,
      [ZERO_PAGE] = 0xA6,
      [ZERO_PAGE_Y] = 0xB6,
      [ABSOLUTE] = 0xAE,
      [ABSOLUTE_Y] = 0xBE}},
    {"ldy",
     {[IMMEDIATE] = 0xA0,
      [ZERO_PAGE] = 0xA4,
      [ZERO_PAGE_X] = 0xB4,
      [ABSOLUTE] = 0xAC,
      [ABSOLUTE_X] = 0xBC}},
    {"lsr", {MODIFY(0x40), [IMPLIED] = 0x4A}},
    {"nop", {[IMPLIED] = 0xEA}},
    {"ora", {ALU(0x00), [IMMEDIATE] = 0x09}},
    {"pha", {[IMPLIED] = 0x48}},
    {"php", {[IMPLIED] = 0x08}},
    {"pla", {[IMPLIED] = 0x68}},
    {"plp", {[IMPLIED] = 0x28}},
    {"rol", {MODIFY(0x20), [IMPLIED] = 0x2A}},
    {"ror", {MODIFY(0x60), [IMPLIED] = 0x6A}},
    {"rti", {[IMPLIED] = 0x40}},
    {"rts", {[IMPLIED] = 0x60}},
    {"sbc", {ALU(0xE0), [IMMEDIATE] = 0xE9}},
    {"sec", {[IMPLIED] = 0x38}},
    {"sed", {[IMPLIED] = 0xF8}},
    {"sei", {[IMPLIED] = 0x78}},
    {"sta", {ALU(0x80)}},
    {"stx", {[ZERO_PAGE] = 0x86, [ZERO_PAGE_Y] = 0x96, [ABSOLUTE] = 0x8E}},
    {"sty", {[ZERO_PAGE] = 0x84, [ZERO_PAGE_X] = 0x94, [ABSOLUTE] = 0x8C}},
    {"tax", {[IMPLIED] = 0xAA}},
    {"tay", {[IMPLIED] = 0xA8}},
    {"tsx", {[IMPLIED] = 0xBA}},
    {"txa", {[IMPLIED] = 0x8A}},
    {"txs", {[IMPLIED] = 0x9A}},
    {"tya", {[IMPLIED] = 0x98}},
};

struct operand_6502 {
    enum addressing mode;
    int value;
};

static int compare_name(const void *name, const void *mnemonic)
{
    return strncasecmp(name, ((const struct mnemonic *)mnemonic)->name, MNEMONIC_LENGTH);
}

static bool accept(const char **cursor, char expected)
{
    const char *next = *cursor + strspn(*cursor, ASM_BLANKS);
    if (tolower((unsigned char)*next) != expected)
        return false;
    *cursor = next + 1;
    return true;
}

/* 0 if there is none. */
static int read_index(struct pass *pass, const char **cursor)
{
    if (!accept(cursor, ','))
        return 0;
    return accept(cursor, 'x')   ? INDEX_X
           : accept(cursor, 'y') ? INDEX_Y
                                 : pass_error(pass, "expected x or y, found \"%s\"", *cursor);
}

static struct operand_6502 read_indirect(struct pass *pass, const char **cursor)
{
    int value = expression_read(pass, cursor), inner = read_index(pass, cursor);
    bool closes = accept(cursor, ')');
    int outer = read_index(pass, cursor);
    if (!closes || inner == INDEX_Y || outer == INDEX_X || (inner && outer))
        pass_error(pass, "expected (address), (address,x) or (address),y; group with [ ]");
    return (struct operand_6502){inner ? INDIRECT_X : outer ? INDIRECT_Y : INDIRECT, value};
}

/* `size` is the letter after the mnemonic's dot, or 0. */
static struct operand_6502 read_direct(struct pass *pass, const char **cursor,
                                       const struct mnemonic *mnemonic, int size)
{
    pass->met_unknown = false;
    int value = expression_read(pass, cursor), index = read_index(pass, cursor);
    enum addressing narrow = ZERO_PAGE + index, wide = ABSOLUTE + index;
    bool reaches = !pass->met_unknown && value >= 0 && value <= UINT8_MAX;
    bool is_narrow =
        size ? size == 'z' : !mnemonic->opcodes[wide] || (reaches && mnemonic->opcodes[narrow]);
    return (struct operand_6502){is_narrow ? narrow : wide, value};
}

static struct operand_6502 read_operand(struct pass *pass, const char **cursor,
                                        const struct mnemonic *mnemonic, int size)
{
    if (operand_ends(*cursor))
        return (struct operand_6502){IMPLIED, 0};
    if (mnemonic->opcodes[RELATIVE])
        return (struct operand_6502){
            RELATIVE, (int)((unsigned)expression_read(pass, cursor) - (unsigned)pass->address - 2)};
    if (accept(cursor, '#'))
        return (struct operand_6502){IMMEDIATE, expression_read(pass, cursor)};
    return accept(cursor, '(') ? read_indirect(pass, cursor)
                               : read_direct(pass, cursor, mnemonic, size);
}

static void emit(struct pass *pass, const struct mnemonic *mnemonic, struct operand_6502 operand)
{
    enum addressing mode = operand.mode;
    int size = mode == IMPLIED ? 1 : mode >= ABSOLUTE && mode <= INDIRECT ? 3 : 2;
    int least = mode == RELATIVE || mode == IMMEDIATE ? INT8_MIN : 0;
    int most = mode == RELATIVE ? INT8_MAX : size == 3 ? UINT16_MAX : UINT8_MAX;
    const uint8_t bytes[] = {mnemonic->opcodes[mode], (uint8_t)operand.value,
                             (uint8_t)((unsigned)operand.value >> 8)};
    if (!bytes[0])
        pass_error(pass, "\"%s\" has no such addressing mode", mnemonic->name);
    if (operand.value < least || operand.value > most)
        pass_error(pass, "found %d, but the %s must be from %d to %d", operand.value,
                   mode == RELATIVE ? "branch's distance" : "operand", least, most);
    pass_emit(pass, bytes, size, 0, 0);
}

bool mnemonic_assemble(struct pass *pass, const struct fields *fields)
{
    const struct mnemonic *mnemonic =
        bsearch(fields->operation, mnemonics, COUNT_OF(mnemonics), sizeof *mnemonics, compare_name);
    if (!mnemonic)
        return false;
    const char *suffix = fields->operation + MNEMONIC_LENGTH, *cursor = fields->operand;
    if (*suffix && strcasecmp(suffix, ".z") != 0 && strcasecmp(suffix, ".w") != 0)
        return false;
    struct operand_6502 operand =
        read_operand(pass, &cursor, mnemonic, *suffix ? tolower((unsigned char)suffix[1]) : 0);
    operand_finish(pass, cursor + strspn(cursor, ASM_BLANKS));
    emit(pass, mnemonic, operand);
    return true;
}
