/*
 * Enough of a 6507 to run an export's three calls, so that its stated costs are measured ones.
 * It knows the kinds of instruction that the kernel uses, without decimal mode or overflow.
 */
#ifndef ROMLINK_VCS_CPU_H
#define ROMLINK_VCS_CPU_H

#include <stdbool.h>
#include <stdint.h>

enum { CYCLES_PER_LINE = 76, TIA_REGISTERS = 64, RETURN_ADDRESS_BYTES = 2 };

/* Start from {.rom = one bank}. */
struct cpu {
    const uint8_t *rom;
    uint8_t ram[128];
    uint8_t a, x, y;
    bool carry, zero, negative;
    int pc;
    int cycles;           /* of the latest call, from the start of its JSR; a line starts at 0 */
    uint64_t tia_written; /* a bit for each register */
};

/* It has no stack, so a call that returns has used only the bytes of its return address. */
void cpu_call(struct cpu *cpu, int address);

#endif
