#include "spritec/search/step.h"

static const struct {
    enum m6809_mnemonic load, store, load_address;
    enum m6809_register name;
    int stacked;
} regs[REG_COUNT] = {
    [REG_A] = {M6809_LDA, M6809_STA, M6809_NOP, M6809_A, STACKED_A},
    [REG_B] = {M6809_LDB, M6809_STB, M6809_NOP, M6809_B, STACKED_B},
    [REG_X] = {M6809_LDX, M6809_STX, M6809_LEAX, M6809_X, STACKED_X},
    [REG_Y] = {M6809_LDY, M6809_STY, M6809_LEAY, M6809_Y, STACKED_Y},
    [REG_U] = {M6809_LDU, M6809_STU, M6809_LEAU, M6809_U, STACKED_OTHER_STACK},
};

void prices_fill(struct prices *prices)
{
    for (int mnemonic = 0; mnemonic < M6809_MNEMONIC_COUNT; mnemonic++) {
        for (int mode = 0; mode < MODE_COUNT; mode++) {
            struct m6809_code code;
            m6809_encode(&(struct m6809_instruction){mnemonic, mode, M6809_X, false, 0}, &code);
            prices->of[mnemonic][mode] = (uint16_t)(code.cycles * CYCLE_COST + code.size);
        }
    }
}

static inline void write_line(struct step *step, struct m6809_instruction instruction, bool joins)
{
    if (step->sink->lines)
        step->sink->lines[step->line_count++] =
            (struct draft_line){{instruction, step->machine.row}, NO_POINTER, joins};
}

static inline void add(struct step *step, enum m6809_mnemonic mnemonic, enum m6809_mode mode,
                       enum m6809_register base, int value)
{
    step->cost += step->sink->prices->of[mnemonic][mode];
    write_line(step, (struct m6809_instruction){mnemonic, mode, base, false, value}, false);
}

void step_add_immediate(struct step *step, enum m6809_mnemonic mnemonic, int value)
{
    add(step, mnemonic, MODE_IMMEDIATE, M6809_X, value);
}

void step_add_indexed(struct step *step, enum m6809_mnemonic mnemonic, int address)
{
    if (step->machine.pointer_reg == REG_NONE)
        step_aim(step, REG_U, address);

    int offset = step_distance(step, address);
    add(step, mnemonic, m6809_offset_mode(offset, false), regs[step->machine.pointer_reg].name,
        offset);
}

void step_aim(struct step *step, enum reg pointer_reg, int address)
{
    struct machine *machine = &step->machine;

    if (machine->pointer_reg == REG_NONE) {
        machine->pointer_reg = REG_U;
        machine->pointer = (int16_t)(uint16_t)address;
        step->entry_offset = machine->pointer;
    }
    if (machine->pointer_reg == (int)pointer_reg && step_distance(step, address) == 0)
        return;
    step_add_indexed(step, regs[pointer_reg].load_address, address);
    machine->pointer_reg = (int8_t)pointer_reg;
    machine->pointer = (int16_t)(uint16_t)address;
    machine->holds[pointer_reg] = UNKNOWN;
}

void step_advance(struct step *step, int distance)
{
    step_load_constant(step, REG_B, distance);
    step_use(step, SET_B);
    add(step, M6809_ABX, MODE_INHERENT, M6809_X, 0);
    step->machine.pointer = (int16_t)(uint16_t)(step->machine.pointer + distance);
}

void step_load_constant(struct step *step, enum reg reg, int value)
{
    struct machine *machine = &step->machine;
    enum m6809_mnemonic load = regs[reg].load;

    if (machine->holds[reg] == value)
        return;
    machine->holds[reg] = value;
    if (machine->spare == (int)reg) {
        const struct prices *prices = step->sink->prices;
        step->cost += prices->of[M6809_LDD][MODE_IMMEDIATE] - prices->of[load][MODE_IMMEDIATE];
        write_line(step, (struct m6809_instruction){load, MODE_IMMEDIATE, .value = value}, true);
        machine->spare = REG_NONE;
        return;
    }
    step_add_immediate(step, load, value);
    if (reg <= REG_B)
        machine->spare = reg == REG_A ? REG_B : REG_A;
}

void step_use(struct step *step, unsigned set)
{
    if (set >> step->machine.spare & 1)
        step->machine.spare = REG_NONE;
}

void step_forget(struct step *step, unsigned set)
{
    step_use(step, set);
    FOR_EACH_REG (reg, set)
        step->machine.holds[reg] = UNKNOWN;
}

static void move_each(struct step *step, unsigned set, int address, bool loading)
{
    if ((set & SET_D) == SET_D) {
        step_add_indexed(step, loading ? M6809_LDD : M6809_STD, address);
        set ^= SET_D;
        address += 2;
    }
    FOR_EACH_REG (reg, set) {
        step_add_indexed(step, loading ? regs[reg].load : regs[reg].store, address);
        address += reg_bytes(reg);
    }
}

void step_load(struct step *step, unsigned set, int address)
{
    move_each(step, set, address, true);
    step_forget(step, set);
}

void step_store(struct step *step, unsigned set, int address)
{
    move_each(step, set, address, false);
    step_use(step, set);
}

static void add_stacking(struct step *step, enum m6809_mnemonic mnemonic, unsigned set)
{
    int postbyte = 0;
    FOR_EACH_REG (reg, set)
        postbyte |= regs[reg].stacked;
    add(step, mnemonic, MODE_REGISTERS, M6809_X, postbyte);
    step->cost += set_bytes(set) * CYCLE_COST;
    step_use(step, set);
}

void step_pull(struct step *step, unsigned set, int address)
{
    step_aim(step, REG_U, address);
    add_stacking(step, M6809_PULU, set);
    step_forget(step, set);
    step->machine.pointer = (int16_t)(uint16_t)(address + set_bytes(set));
}

void step_push(struct step *step, unsigned set, int address)
{
    step_aim(step, REG_U, address + set_bytes(set));
    add_stacking(step, M6809_PSHU, set);
    step->machine.pointer = (int16_t)(uint16_t)address;
}

void step_pull_stack(struct step *step, unsigned set)
{
    add_stacking(step, M6809_PULS, set);
    step_forget(step, set);
}

void step_push_stack(struct step *step, unsigned set)
{
    add_stacking(step, M6809_PSHS, set);
    if (step->sink->lines && set & SET_U && step->machine.pointer_reg == REG_U)
        step->sink->lines[step->line_count - 1].pointer = step->machine.pointer;
}
