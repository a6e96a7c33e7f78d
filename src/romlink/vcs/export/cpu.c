#include "romlink/vcs/export/cpu.h"

#include <stdlib.h>

#include "lib/base/numbers.h"

enum { CARTRIDGE_BIT = 0x1000, RAM_BIT = 0x80, WSYNC = 2 };
enum { JMP = 0x4C, RTS = 0x60, CALL_CYCLES = 6 };

enum mode { IMMEDIATE, ZERO_PAGE, ZERO_PAGE_X, ABSOLUTE, ABSOLUTE_X, ABSOLUTE_Y, INDIRECT_Y, NONE };

/* An opcode is aaabbbcc: cc picks a group, aaa the operation, and bbb the mode. */
static const enum mode modes[3][8] = {
    {IMMEDIATE, ZERO_PAGE, NONE, ABSOLUTE, NONE, ZERO_PAGE_X, NONE, ABSOLUTE_X},
    {NONE, ZERO_PAGE, IMMEDIATE, ABSOLUTE, INDIRECT_Y, ZERO_PAGE_X, ABSOLUTE_Y, ABSOLUTE_X},
    {IMMEDIATE, ZERO_PAGE, NONE, ABSOLUTE, NONE, ZERO_PAGE_X, NONE, ABSOLUTE_X},
};

static uint8_t peek(const struct cpu *cpu, int address)
{
    return address & CARTRIDGE_BIT ? cpu->rom[address & 0xFFF] : cpu->ram[address & 0x7F];
}

static void poke(struct cpu *cpu, int address, uint8_t value)
{
    if (address & RAM_BIT) {
        cpu->ram[address & 0x7F] = value;
        return;
    }
    cpu->tia_written |= UINT64_C(1) << address % TIA_REGISTERS;
    if (address == WSYNC)
        cpu->cycles = (int)ceil_div(cpu->cycles, CYCLES_PER_LINE) * CYCLES_PER_LINE;
}

static int fetch(struct cpu *cpu)
{
    return peek(cpu, cpu->pc++);
}

static int fetch_word(struct cpu *cpu)
{
    int low = fetch(cpu);
    return fetch(cpu) << 8 | low;
}

static uint8_t flagged(struct cpu *cpu, int value)
{
    uint8_t byte = (uint8_t)value;
    cpu->zero = byte == 0;
    cpu->negative = byte & 0x80;
    return byte;
}

/* A read pays for the carry into the next page only if there is one. */
static int indexed(struct cpu *cpu, int base, int index, bool is_store)
{
    cpu->cycles += is_store || (base + index) >> 8 != base >> 8;
    return base + index;
}

static int operand_address(struct cpu *cpu, enum mode mode, bool is_store)
{
    static const int cycles[] = {2, 3, 4, 4, 4, 4, 5, 0};
    cpu->cycles += cycles[mode];
    switch (mode) {
    case IMMEDIATE:
        return cpu->pc++;
    case ZERO_PAGE:
    case ZERO_PAGE_X:
        return (fetch(cpu) + (mode == ZERO_PAGE_X ? cpu->x : 0)) & 0xFF;
    case ABSOLUTE:
        return fetch_word(cpu);
    case ABSOLUTE_X:
    case ABSOLUTE_Y:
        return indexed(cpu, fetch_word(cpu), mode == ABSOLUTE_X ? cpu->x : cpu->y, is_store);
    case INDIRECT_Y: {
        int pointer = fetch(cpu);
        return indexed(cpu, peek(cpu, pointer + 1) << 8 | peek(cpu, pointer), cpu->y, is_store);
    }
    default:
        abort();
    }
}

static uint8_t add(struct cpu *cpu, int a, int b, bool carry)
{
    cpu->carry = a + b + carry > 0xFF;
    return flagged(cpu, a + b + carry);
}

static uint8_t shift(struct cpu *cpu, int value, bool left)
{
    cpu->carry = value & (left ? 0x80 : 1);
    return flagged(cpu, left ? value << 1 : value >> 1);
}

/* clang-format off */
static bool run_implied(struct cpu *cpu, int opcode)
{
    switch (opcode) {
    case 0x0A: cpu->a = shift(cpu, cpu->a, true); break;  /* asl */
    case 0x4A: cpu->a = shift(cpu, cpu->a, false); break; /* lsr */
    case 0x18: cpu->carry = false; break;                 /* clc */
    case 0x38: cpu->carry = true; break;                  /* sec */
    case 0x88: cpu->y = flagged(cpu, cpu->y - 1); break;  /* dey */
    case 0xC8: cpu->y = flagged(cpu, cpu->y + 1); break;  /* iny */
    case 0xCA: cpu->x = flagged(cpu, cpu->x - 1); break;  /* dex */
    case 0xE8: cpu->x = flagged(cpu, cpu->x + 1); break;  /* inx */
    case 0x8A: cpu->a = flagged(cpu, cpu->x); break;      /* txa */
    case 0x98: cpu->a = flagged(cpu, cpu->y); break;      /* tya */
    case 0xAA: cpu->x = flagged(cpu, cpu->a); break;      /* tax */
    case 0xA8: cpu->y = flagged(cpu, cpu->a); break;      /* tay */
    case 0xD8: case 0xEA: break;                          /* cld, nop */
    default: return false;
    }
    cpu->cycles += 2;
    return true;
}

static void run_addressed(struct cpu *cpu, int opcode)
{
    int address = operand_address(cpu, modes[opcode % 4 % 3][opcode >> 2 & 7], opcode >> 5 == 4);
    int value = peek(cpu, address);
    switch (opcode & 0xE3) {
    case 0x01: cpu->a = flagged(cpu, cpu->a | value); break;               /* ora */
    case 0x21: cpu->a = flagged(cpu, cpu->a & value); break;               /* and */
    case 0x41: cpu->a = flagged(cpu, cpu->a ^ value); break;               /* eor */
    case 0x61: cpu->a = add(cpu, cpu->a, value, cpu->carry); break;        /* adc */
    case 0xE1: cpu->a = add(cpu, cpu->a, value ^ 0xFF, cpu->carry); break; /* sbc */
    case 0xC1: add(cpu, cpu->a, value ^ 0xFF, true); break;                /* cmp */
    case 0xE0: add(cpu, cpu->x, value ^ 0xFF, true); break;                /* cpx */
    case 0xC0: add(cpu, cpu->y, value ^ 0xFF, true); break;                /* cpy */
    case 0xA1: cpu->a = flagged(cpu, value); break;                        /* lda */
    case 0xA2: cpu->x = flagged(cpu, value); break;                        /* ldx */
    case 0xA0: cpu->y = flagged(cpu, value); break;                        /* ldy */
    case 0x81: poke(cpu, address, cpu->a); break;                          /* sta */
    case 0x82: poke(cpu, address, cpu->x); break;                          /* stx */
    case 0x80: poke(cpu, address, cpu->y); break;                          /* sty */
    case 0x42: cpu->cycles += 2; poke(cpu, address, shift(cpu, value, false)); break; /* lsr */
    case 0xC2: cpu->cycles += 2; poke(cpu, address, flagged(cpu, value - 1)); break;  /* dec */
    case 0xE2: cpu->cycles += 2; poke(cpu, address, flagged(cpu, value + 1)); break;  /* inc */
    default: abort();
    }
}
/* clang-format on */

static void run_branch(struct cpu *cpu, int opcode)
{
    const bool flags[] = {cpu->negative, false, cpu->carry, cpu->zero};
    int offset = (fetch(cpu) ^ 0x80) - 0x80;
    cpu->cycles += 2;
    if (flags[opcode >> 6] == (opcode >> 5 & 1)) {
        cpu->cycles++;
        cpu->pc = indexed(cpu, cpu->pc, offset, false);
    }
}

void cpu_call(struct cpu *cpu, int address)
{
    cpu->pc = address;
    cpu->cycles = CALL_CYCLES;
    for (int opcode; (opcode = fetch(cpu)) != RTS;) {
        if (opcode == JMP) {
            cpu->pc = fetch_word(cpu);
            cpu->cycles += 3;
        } else if ((opcode & 0x1F) == 0x10) {
            run_branch(cpu, opcode);
        } else if (!run_implied(cpu, opcode)) {
            run_addressed(cpu, opcode);
        }
    }
    cpu->cycles += CALL_CYCLES;
}
