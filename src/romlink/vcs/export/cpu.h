/*
 * A 6507 in a 2600, to run an export's calls so that its stated costs are measured ones. It has
 * every documented opcode, with its flags and cycles. The TIA and the timer read as 0.
 */
#ifndef ROMLINK_VCS_EXPORT_CPU_H
#define ROMLINK_VCS_EXPORT_CPU_H

#include <stdbool.h>
#include <stdint.h>

enum { CYCLES_PER_LINE = 76, TIA_REGISTERS = 64, RETURN_ADDRESS_BYTES = 2 };

/* Start from {.rom = one bank}. */
struct cpu {
    const uint8_t *rom;
    uint8_t ram[128];
    uint8_t a, x, y, s;
    bool carry, zero, interrupts_off, decimal, overflow, negative;
    int pc;
    int cycles;           /* of the latest call, from the start of its JSR; a line starts at 0 */
    int stack_bytes;      /* the most that any call has used, with its return address */
    uint64_t tia_written; /* a bit for each register */
};

/* Runs one instruction. False, with nothing run, if its opcode is not a documented one. */
bool cpu_step(struct cpu *cpu);

/*
 * Calls a routine with the stack at the top of RAM; the return address is counted but not stored.
 * False if it meets an undocumented opcode, or has not returned after a second.
 */
bool cpu_call(struct cpu *cpu, int address);

#endif
