#include "romlink/vcs/export/cpu.h"

#include "lib/base/numbers.h"

enum { CARTRIDGE_BIT = 0x1000, TIMER_BIT = 0x200, RAM_BIT = 0x80, WSYNC = 2 };
enum { BANK_SIZE = 0x1000, INTIM = 0x284, TIM64T = 0x296, TIMER_TICK = 64 };
enum { STACK_PAGE = 0x100, STACK_TOP = 0xFF, BREAK_VECTOR = 0xFFFE };
enum { RTS = 0x60, CALL_CYCLES = 6, MOST_CYCLES = 1200000 };

/* clang-format off */
/* Each opcode's mode, 16 to a row; . is undocumented. */
static const char modes[] =
    "-(...zz.-#-..aa."  "r)...xx.-Y...XX."
    "-(..zzz.-#-.aaa."  "r)...xx.-Y...XX."
    "-(...zz.-#-.-aa."  "r)...xx.-Y...XX."
    "-(...zz.-#-.-aa."  "r)...xx.-Y...XX."
    ".(..zzz.-.-.aaa."  "r)..xxy.-Y-..X.."
    "#(#.zzz.-#-.aaa."  "r)..xxy.-Y-.XXY."
    "#(..zzz.-#-.aaa."  "r)...xx.-Y...XX."
    "#(..zzz.-#-.aaa."  "r)...xx.-Y...XX.";

enum {
    UNDOCUMENTED = '.', IMPLIED = '-', RELATIVE = 'r', IMMEDIATE = '#',
    ZERO_PAGE = 'z', ZERO_PAGE_X = 'x', ZERO_PAGE_Y = 'y', INDIRECT_X = '(', INDIRECT_Y = ')',
    ABSOLUTE = 'a', ABSOLUTE_X = 'X', ABSOLUTE_Y = 'Y',
};
/* clang-format on */

static bool is_ram(int address)
{
    return (address & (CARTRIDGE_BIT | TIMER_BIT | RAM_BIT)) == RAM_BIT;
}

static uint8_t peek(const struct cpu *cpu, int address)
{
    if (address & CARTRIDGE_BIT)
        return cpu->rom[cpu->bank * BANK_SIZE + address % BANK_SIZE];
    if (address == INTIM) { /* once it has run out, it counts every cycle */
        const int left = cpu->timer_end - cpu->cycles;
        return (uint8_t)(left >= 0 ? left / TIMER_TICK : left);
    }
    return is_ram(address) ? cpu->ram[address & 0x7F] : 0;
}

/* The second byte of a pointer comes from the same page as the first. */
static int peek_pointer(const struct cpu *cpu, int address)
{
    return peek(cpu, (address & 0xFF00) | ((address + 1) & 0xFF)) << 8 | peek(cpu, address);
}

/* Call it once the instruction's cycles are counted, as a write is always the last of them. */
static void poke(struct cpu *cpu, int address, int value)
{
    if (is_ram(address))
        cpu->ram[address & 0x7F] = (uint8_t)value;
    if (address == TIM64T)
        cpu->timer_end = cpu->cycles + value * TIMER_TICK;
    if (address & (CARTRIDGE_BIT | RAM_BIT))
        return;
    cpu->tia_written |= UINT64_C(1) << address % TIA_REGISTERS;
    if (address % TIA_REGISTERS == WSYNC)
        cpu->cycles = (int)ceil_div(cpu->cycles, CYCLES_PER_LINE) * CYCLES_PER_LINE;
}

/* The hotspots of F8, F6 and F4 start at $1FF8, $1FF6 and $1FF4. */
static void switch_bank(struct cpu *cpu, int address)
{
    const int first = cpu->banks == 2 ? 0x1FF8 : cpu->banks == 4 ? 0x1FF6 : 0x1FF4;
    const int bank = (address & 0x1FFF) - first;
    if (cpu->banks > 1 && bank >= 0 && bank < cpu->banks)
        cpu->bank = bank;
}

static int fetch(struct cpu *cpu)
{
    int byte = peek(cpu, cpu->pc);
    cpu->pc = (cpu->pc + 1) & 0xFFFF;
    return byte;
}

static int fetch_word(struct cpu *cpu)
{
    int low = fetch(cpu);
    return fetch(cpu) << 8 | low;
}

static void push(struct cpu *cpu, int value)
{
    if (is_ram(cpu->s)) /* a kernel may aim the stack at the TIA */
        cpu->stack_bytes = int_max(cpu->stack_bytes, STACK_TOP + 1 - cpu->s);
    cpu->cycles++;
    poke(cpu, STACK_PAGE + cpu->s--, value);
}

static int pull(struct cpu *cpu)
{
    cpu->cycles++;
    return peek(cpu, STACK_PAGE + ++cpu->s);
}

static int pull_word(struct cpu *cpu)
{
    int low = pull(cpu);
    return pull(cpu) << 8 | low;
}

static void push_flags(struct cpu *cpu)
{
    push(cpu, cpu->negative << 7 | cpu->overflow << 6 | 0x30 | cpu->decimal << 3 |
                  cpu->interrupts_off << 2 | cpu->zero << 1 | cpu->carry);
}

static void pull_flags(struct cpu *cpu)
{
    int flags = pull(cpu);
    cpu->negative = flags & 0x80;
    cpu->overflow = flags & 0x40;
    cpu->decimal = flags & 8;
    cpu->interrupts_off = flags & 4;
    cpu->zero = flags & 2;
    cpu->carry = flags & 1;
}

/* Pushes the address of the byte that is `ahead` of the next. */
static void push_return(struct cpu *cpu, int ahead)
{
    push(cpu, (cpu->pc + ahead) >> 8);
    push(cpu, cpu->pc + ahead);
}

static uint8_t flagged(struct cpu *cpu, int value)
{
    uint8_t byte = (uint8_t)value;
    cpu->zero = byte == 0;
    cpu->negative = byte & 0x80;
    return byte;
}

/* A read pays for the carry into another page only if there is one. A write always does. */
static int indexed(struct cpu *cpu, int base, int index, bool writes)
{
    int address = (base + index) & 0xFFFF;
    cpu->cycles += writes || address >> 8 != base >> 8;
    return address;
}

static void compare(struct cpu *cpu, int a, int b)
{
    cpu->carry = a >= b;
    flagged(cpu, a - b);
}

static bool overflows(int a, int b, int sum)
{
    return ~(a ^ b) & (a ^ sum) & 0x80;
}

/* In decimal mode Z is still the binary sum's, and N and V precede the high digit's correction. */
static void add(struct cpu *cpu, int value)
{
    int sum = cpu->a + value + cpu->carry, low = (cpu->a & 15) + (value & 15) + cpu->carry;
    cpu->zero = (uint8_t)sum == 0;
    if (cpu->decimal && low > 9)
        sum = (cpu->a & 0xF0) + (value & 0xF0) + 0x10 + ((low + 6) & 15);
    cpu->negative = sum & 0x80;
    cpu->overflow = overflows(cpu->a, value, sum);
    if (cpu->decimal && sum >= 0xA0)
        sum += 0x60;
    cpu->carry = sum > 0xFF;
    cpu->a = (uint8_t)sum;
}

/* The flags are the binary difference's in decimal mode too. */
static void subtract(struct cpu *cpu, int value)
{
    int difference = cpu->a - value - !cpu->carry, low = (cpu->a & 15) - (value & 15) - !cpu->carry;
    cpu->overflow = overflows(cpu->a, value ^ 0xFF, difference);
    cpu->carry = difference >= 0;
    flagged(cpu, difference);
    if (cpu->decimal && low < 0)
        difference = (cpu->a & 0xF0) - (value & 0xF0) - 0x10 + ((low - 6) & 15);
    cpu->a = (uint8_t)(cpu->decimal && difference < 0 ? difference - 0x60 : difference);
}

/* ASL, ROL, LSR or ROR, by the opcode's top bits. */
static uint8_t shift(struct cpu *cpu, int opcode, int value)
{
    bool is_right = opcode & 0x40, enters = opcode & 0x20 && cpu->carry;
    cpu->carry = value & (is_right ? 1 : 0x80);
    return flagged(cpu, is_right ? value >> 1 | enters << 7 : value << 1 | enters);
}

static void test_bits(struct cpu *cpu, int value)
{
    cpu->zero = !(cpu->a & value);
    cpu->negative = value & 0x80;
    cpu->overflow = value & 0x40;
}

static void run_branch(struct cpu *cpu, int opcode)
{
    const bool flags[] = {cpu->negative, cpu->overflow, cpu->carry, cpu->zero};
    int offset = (fetch(cpu) ^ 0x80) - 0x80;
    if (flags[opcode >> 6] == (opcode >> 5 & 1)) {
        cpu->cycles++;
        cpu->pc = indexed(cpu, cpu->pc, offset, false);
    }
}

/* clang-format off */
/* Each of these counts the cycles after an instruction's first two. */
static int operand_address(struct cpu *cpu, char mode, bool writes)
{
    switch (mode) {
    case ZERO_PAGE:   cpu->cycles += 1; return fetch(cpu);
    case ZERO_PAGE_X: cpu->cycles += 2; return (fetch(cpu) + cpu->x) & 0xFF;
    case ZERO_PAGE_Y: cpu->cycles += 2; return (fetch(cpu) + cpu->y) & 0xFF;
    case ABSOLUTE:    cpu->cycles += 2; return fetch_word(cpu);
    case ABSOLUTE_X:  cpu->cycles += 2; return indexed(cpu, fetch_word(cpu), cpu->x, writes);
    case ABSOLUTE_Y:  cpu->cycles += 2; return indexed(cpu, fetch_word(cpu), cpu->y, writes);
    case INDIRECT_X:  cpu->cycles += 4; return peek_pointer(cpu, (fetch(cpu) + cpu->x) & 0xFF);
    case INDIRECT_Y:  cpu->cycles += 3;
                      return indexed(cpu, peek_pointer(cpu, fetch(cpu)), cpu->y, writes);
    default:          return cpu->pc++;
    }
}

static void run_implied(struct cpu *cpu, int opcode)
{
    switch (opcode) {
    case 0x0A: case 0x2A: case 0x4A: case 0x6A: cpu->a = shift(cpu, opcode, cpu->a); break;
    case 0x18: case 0x38: cpu->carry = opcode & 0x20; break;          /* clc, sec */
    case 0x58: case 0x78: cpu->interrupts_off = opcode & 0x20; break; /* cli, sei */
    case 0xD8: case 0xF8: cpu->decimal = opcode & 0x20; break;        /* cld, sed */
    case 0xB8: cpu->overflow = false; break;                          /* clv */
    case 0x88: cpu->y = flagged(cpu, cpu->y - 1); break;              /* dey */
    case 0xC8: cpu->y = flagged(cpu, cpu->y + 1); break;              /* iny */
    case 0xCA: cpu->x = flagged(cpu, cpu->x - 1); break;              /* dex */
    case 0xE8: cpu->x = flagged(cpu, cpu->x + 1); break;              /* inx */
    case 0x8A: cpu->a = flagged(cpu, cpu->x); break;                  /* txa */
    case 0x98: cpu->a = flagged(cpu, cpu->y); break;                  /* tya */
    case 0xAA: cpu->x = flagged(cpu, cpu->a); break;                  /* tax */
    case 0xA8: cpu->y = flagged(cpu, cpu->a); break;                  /* tay */
    case 0xBA: cpu->x = flagged(cpu, cpu->s); break;                  /* tsx */
    case 0x9A: cpu->s = cpu->x; break;                                /* txs */
    case 0x48: push(cpu, cpu->a); break;                              /* pha */
    case 0x08: push_flags(cpu); break;                                /* php */
    case 0x68: cpu->cycles++; cpu->a = flagged(cpu, pull(cpu)); break;          /* pla */
    case 0x28: cpu->cycles++; pull_flags(cpu); break;                           /* plp */
    case 0x4C: cpu->cycles++; cpu->pc = fetch_word(cpu); break;                 /* jmp */
    case 0x6C: cpu->cycles += 3; cpu->pc = peek_pointer(cpu, fetch_word(cpu)); break; /* jmp () */
    case 0x20: cpu->cycles += 2; push_return(cpu, 1); cpu->pc = fetch_word(cpu); break; /* jsr */
    case RTS:  cpu->cycles += 2; cpu->pc = pull_word(cpu) + 1; break;
    case 0x40: cpu->cycles++; pull_flags(cpu); cpu->pc = pull_word(cpu); break; /* rti */
    case 0x00: /* brk */
        cpu->cycles += 2;
        push_return(cpu, 1);
        push_flags(cpu);
        cpu->interrupts_off = true;
        cpu->pc = peek_pointer(cpu, BREAK_VECTOR);
        break;
    default: break; /* nop */
    }
}

/* An opcode is aaabbbcc: aaa and cc pick the operation, and bbb the mode. */
static void run_addressed(struct cpu *cpu, int opcode)
{
    int operation = opcode & 0xE3;
    bool modifies = operation & 2 && operation != 0x82 && operation != 0xA2;
    int address = operand_address(cpu, modes[opcode], modifies || opcode >> 5 == 4);
    int value = peek(cpu, address);
    switch_bank(cpu, address);
    cpu->cycles += 2 * modifies;
    switch (operation) {
    case 0x01: cpu->a = flagged(cpu, cpu->a | value); break;       /* ora */
    case 0x21: cpu->a = flagged(cpu, cpu->a & value); break;       /* and */
    case 0x41: cpu->a = flagged(cpu, cpu->a ^ value); break;       /* eor */
    case 0x20: test_bits(cpu, value); break;                       /* bit */
    case 0x61: add(cpu, value); break;                             /* adc */
    case 0xE1: subtract(cpu, value); break;                        /* sbc */
    case 0xC1: compare(cpu, cpu->a, value); break;                 /* cmp */
    case 0xE0: compare(cpu, cpu->x, value); break;                 /* cpx */
    case 0xC0: compare(cpu, cpu->y, value); break;                 /* cpy */
    case 0xA1: cpu->a = flagged(cpu, value); break;                /* lda */
    case 0xA2: cpu->x = flagged(cpu, value); break;                /* ldx */
    case 0xA0: cpu->y = flagged(cpu, value); break;                /* ldy */
    case 0x81: poke(cpu, address, cpu->a); break;                  /* sta */
    case 0x82: poke(cpu, address, cpu->x); break;                  /* stx */
    case 0x80: poke(cpu, address, cpu->y); break;                  /* sty */
    case 0xC2: poke(cpu, address, flagged(cpu, value - 1)); break; /* dec */
    case 0xE2: poke(cpu, address, flagged(cpu, value + 1)); break; /* inc */
    default:   poke(cpu, address, shift(cpu, opcode, value)); break;
    }
}
/* clang-format on */

bool cpu_step(struct cpu *cpu)
{
    char mode = modes[peek(cpu, cpu->pc)];
    if (mode == UNDOCUMENTED)
        return false;
    int opcode = fetch(cpu);
    cpu->cycles += 2;
    if (mode == IMPLIED)
        run_implied(cpu, opcode);
    else if (mode == RELATIVE)
        run_branch(cpu, opcode);
    else
        run_addressed(cpu, opcode);
    return true;
}

bool cpu_call(struct cpu *cpu, int address)
{
    const uint8_t inside = STACK_TOP - RETURN_ADDRESS_BYTES;
    cpu->pc = address;
    cpu->s = inside;
    cpu->cycles = CALL_CYCLES;
    cpu->stack_bytes = int_max(cpu->stack_bytes, RETURN_ADDRESS_BYTES);
    while (peek(cpu, cpu->pc) != RTS || cpu->s != inside)
        if (cpu->cycles > MOST_CYCLES || !cpu_step(cpu))
            return false;
    cpu->cycles += CALL_CYCLES;
    return true;
}
