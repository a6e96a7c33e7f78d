/*
 * A routine in the making: what the registers hold, what is left to do, and the cost so far.
 *
 * A move copies a step, adds instructions to the copy, and offers it. The same code prices a move
 * during the search and writes it out afterwards, so the two cannot disagree.
 * Addresses count from the stencil's top left byte.
 */
#ifndef SPRITEC_STEP_H
#define SPRITEC_STEP_H

#include "spritec/compiler.h"

/* In the order in which a push lays them out in memory. */
enum reg { REG_A, REG_B, REG_X, REG_Y, REG_U, REG_COUNT, REG_NONE = REG_COUNT };

/* Sets of registers, a bit each. */
enum {
    SET_A = 1 << REG_A,
    SET_B = 1 << REG_B,
    SET_X = 1 << REG_X,
    SET_Y = 1 << REG_Y,
    SET_U = 1 << REG_U,
    SET_D = SET_A | SET_B,
    SET_PUSHABLE = SET_D | SET_X | SET_Y,
    MOST_SET_BYTES = 6,
};

/* A cost is cycles times this, plus bytes of code: size decides between equally fast routines. */
enum { CYCLE_COST = 16 };

enum { UNKNOWN = -1, NO_ROW = -1, NO_POINTER = INT32_MIN, LONGEST_ABX = UINT8_MAX };

/* Without padding: it is hashed and compared as bytes. */
struct machine {
    uint64_t rows_left;
    int32_t holds[REG_COUNT]; /* a constant, UNKNOWN, or a mark that the rules gave */
    int32_t rows_left_cost;   /* an estimate */
    int16_t pointer;
    int8_t pointer_reg; /* X or U; none before a free entry */
    int8_t spare;       /* the accumulator that the latest LDA # or LDB # could load as well */
    int8_t row;
    int8_t unsaved_from, unpainted_until; /* columns of that row */
    int8_t unused;
};

struct draft_line {
    struct routine_line line;
    int pointer;        /* where it is, if the line pushes U as the pointer; else NO_POINTER */
    bool joins_earlier; /* a load that turns the other accumulator's latest into an LDD */
};

struct prices {
    uint16_t of[M6809_MNEMONIC_COUNT][MODE_COUNT];
};

struct step;

/* Where offers go. */
struct sink {
    void (*offer)(struct sink *sink, const struct step *step);
    const struct prices *prices;
    struct draft_line *lines; /* NULL unless the instructions are wanted */
};

struct step {
    struct machine machine;
    struct sink *sink;
    int cost;
    int level; /* how much is done; every move raises it */
    int line_count;
    int entry_offset;
};

void prices_fill(struct prices *prices);

static inline int reg_bytes(enum reg reg)
{
    return reg <= REG_B ? 1 : 2;
}

static inline int set_bytes(unsigned set)
{
    return (int)(!!(set & SET_A) + !!(set & SET_B) +
                 2 * (!!(set & SET_X) + !!(set & SET_Y) + !!(set & SET_U)));
}

#define FOR_EACH_REG(reg, set)                                                                     \
    for (enum reg reg = REG_A; reg < REG_COUNT; reg++)                                             \
        if ((set) >> reg & 1)

static inline int cell_address(int row, int column)
{
    return row * SCREEN_STRIDE + column;
}

/* How far an address is from the pointer, the short way round. */
static inline int step_distance(const struct step *step, int address)
{
    return (int16_t)(uint16_t)(address - step->machine.pointer);
}

/* Within an 8-bit offset. */
static inline bool step_is_near(const struct step *step, int address)
{
    int distance = step_distance(step, address);
    return distance >= INT8_MIN && distance <= INT8_MAX;
}

/* Turns a set of pushable registers into one that spares the pointer: U stands in for X. */
static inline unsigned step_free_set(const struct step *step, unsigned set)
{
    return step->machine.pointer_reg == REG_X && set & SET_X ? set ^ (SET_X | SET_U) : set;
}

static inline void step_offer(const struct step *step)
{
    step->sink->offer(step->sink, step);
}

void step_add_immediate(struct step *step, enum m6809_mnemonic mnemonic, int value);
void step_add_indexed(struct step *step, enum m6809_mnemonic mnemonic, int address);

/* Makes X or U the pointer, at `address`. Costs nothing if it is so already. */
void step_aim(struct step *step, enum reg pointer_reg, int address);
/* Moves the pointer, which is X, forward with ABX. */
void step_advance(struct step *step, int distance);

/* Costs nothing if the register holds the value already. */
void step_load_constant(struct step *step, enum reg reg, int value);
/* Says that an instruction reads or changes these registers. */
void step_use(struct step *step, unsigned set);
void step_forget(struct step *step, unsigned set);

/* Each moves a set between the registers and memory, laid out upwards from `address`. */
void step_load(struct step *step, unsigned set, int address);
void step_store(struct step *step, unsigned set, int address);
void step_pull(struct step *step, unsigned set, int address); /* aims U first */
void step_push(struct step *step, unsigned set, int address); /* likewise */

void step_pull_stack(struct step *step, unsigned set);
void step_push_stack(struct step *step, unsigned set);

#endif
