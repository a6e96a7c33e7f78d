/*
 * A 6507 in a 2600, to run an export's calls so that its stated costs are measured ones. It has
 * every documented opcode, with its flags and cycles. The TIA reads as 0, and of the timer it has
 * TIM64T and INTIM.
 */
#ifndef ROMLINK_VCS_EXPORT_CPU_H
#define ROMLINK_VCS_EXPORT_CPU_H

#include <stdbool.h>
#include <stdint.h>

enum { CYCLES_PER_LINE = 76, TIA_REGISTERS = 64, RETURN_ADDRESS_BYTES = 2 };

/* Start from {.rom = one bank}, or with `banks` too, for a cartridge of several. */
struct cpu {
    const uint8_t *rom;
    int banks, bank;
    uint8_t ram[128];
    uint8_t a, x, y, s;
    bool carry, zero, interrupts_off, decimal, overflow, negative;
    int pc;
    int cycles;           /* of the latest call, from the start of its JSR; a line starts at 0 */
    int stack_bytes;      /* the most that any call has used, with its return address */
    int timer_end;        /* the cycle from which INTIM is below 0 */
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
