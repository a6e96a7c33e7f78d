/*
 * Runs the 4K cartridge on standard input in romlink's 6502, until an undocumented opcode.
 * Prints the cycle and the value of each STA GRP0, and then how many different opcodes it ran.
 */
#include <stdio.h>

#include "romlink/vcs/export/cpu.h"

enum { ROM_BYTES = 4096, START = 0xF000, GRP0 = 0x1B, MOST_CYCLES = 20000000 };

int main(void)
{
    static uint8_t rom[ROM_BYTES];
    if (fread(rom, 1, sizeof rom, stdin) != sizeof rom)
        return 1;
    struct cpu cpu = {.rom = rom, .pc = START};
    bool has_run[256] = {false};
    int opcodes = 0;
    while (cpu.cycles < MOST_CYCLES) {
        int opcode = rom[cpu.pc % ROM_BYTES];
        cpu.tia_written = 0;
        if (!cpu_step(&cpu))
            break;
        opcodes += !has_run[opcode];
        has_run[opcode] = true;
        if (cpu.tia_written >> GRP0 & 1)
            printf("%d %d\n", cpu.cycles, cpu.a);
    }
    printf("%d\n", opcodes);
    return 0;
}
