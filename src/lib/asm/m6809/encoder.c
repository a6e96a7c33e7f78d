#include "lib/asm/m6809/encoder.h"

static const struct opcode {
    const char *name;
    enum m6809_family family;
    int code, cycles;
} opcodes[] = {
#define OPCODE(name, family, code, cycles) {#name, FAMILY_##family, code, cycles},
#include "lib/asm/m6809/opcodes.def"
#undef OPCODE
};

static const struct indexing {
    int postbyte, operand_bytes, cycles;
} indexings[MODE_COUNT] = {
    [MODE_OFFSET0] = {0x84, 0, 0},    [MODE_OFFSET5] = {0x00, 0, 1},
    [MODE_OFFSET8] = {0x88, 1, 1},    [MODE_OFFSET16] = {0x89, 2, 4},
    [MODE_OFFSET_A] = {0x86, 0, 1},   [MODE_OFFSET_B] = {0x85, 0, 1},
    [MODE_OFFSET_D] = {0x8B, 0, 4},   [MODE_INCREMENT1] = {0x80, 0, 2},
    [MODE_INCREMENT2] = {0x81, 0, 3}, [MODE_DECREMENT1] = {0x82, 0, 2},
    [MODE_DECREMENT2] = {0x83, 0, 3}, [MODE_PC8] = {0x8C, 1, 1},
    [MODE_PC16] = {0x8D, 2, 5},       [MODE_POINTER] = {0x8F, 2, 2},
};

enum { INDIRECT_BIT = 0x10, INDIRECT_CYCLES = 3, BASE_SHIFT = 5, FULL_RTI_CYCLES = 15 };
/* The opcode map has a column for each mode. */
enum { COLUMN = 0x10, MODIFY_INDEXED = 0x60 };

static const char no_such_mode[] = "this instruction has no such addressing mode";

static bool within(int value, int least, int most)
{
    return value >= least && value <= most;
}

static void put(struct m6809_code *code, int value, int bytes)
{
    while (bytes-- > 0)
        code->bytes[code->size++] = (uint8_t)((unsigned)value >> 8 * bytes);
}

static void start(struct m6809_code *code, int opcode, int cycles)
{
    put(code, opcode, opcode > UINT8_MAX ? 2 : 1);
    code->cycles = cycles;
}

/* Takes a signed or an unsigned value. */
static const char *put_value(struct m6809_code *code, int value, int bytes)
{
    put(code, value, bytes);
    if (bytes == 1)
        return within(value, INT8_MIN, UINT8_MAX) ? NULL : "the value does not fit in a byte";
    return within(value, -UINT16_MAX, UINT16_MAX) ? NULL : "the value does not fit in 16 bits";
}

static const char *put_offset(struct m6809_code *code, int offset, int bytes)
{
    if (bytes != 1)
        return put_value(code, offset, bytes);
    put(code, offset, 1);
    return within(offset, INT8_MIN, INT8_MAX) ? NULL : "the distance is not from -128 to 127";
}

static const char *put_indexing(struct m6809_code *code, const struct m6809_instruction *in)
{
    const struct indexing *indexing = &indexings[in->mode];
    bool indirect = in->indirect || in->mode == MODE_POINTER;
    int postbyte = indexing->postbyte | (indirect ? INDIRECT_BIT : 0);

    if (in->mode < MODE_PC8) {
        if (in->base < M6809_X || in->base > M6809_S)
            return "only X, Y, U and S can index";
        postbyte |= (int)(in->base - M6809_X) << BASE_SHIFT;
    }
    if (indirect &&
        (in->mode == MODE_OFFSET5 || in->mode == MODE_INCREMENT1 || in->mode == MODE_DECREMENT1))
        return "this addressing mode has no indirect form";

    code->cycles += indexing->cycles + (indirect ? INDIRECT_CYCLES : 0);
    if (in->mode == MODE_OFFSET5) {
        put(code, postbyte | (in->value & 0x1F), 1);
        return within(in->value, -16, 15) ? NULL : "the offset is not from -16 to 15";
    }
    put(code, postbyte, 1);
    return put_offset(code, in->value, indexing->operand_bytes);
}

static const char *encode_memory(const struct opcode *op, const struct m6809_instruction *in,
                                 struct m6809_code *code)
{
    int indexed = op->code + (op->family == FAMILY_MODIFY ? MODIFY_INDEXED : COLUMN);

    if (in->mode >= MODE_OFFSET0) {
        start(code, indexed, op->cycles);
        return put_indexing(code, in);
    }
    if (in->mode == MODE_DIRECT) {
        start(code, op->code, op->cycles);
        put(code, in->value, 1);
        return NULL;
    }
    if (in->mode == MODE_EXTENDED) {
        start(code, indexed + COLUMN, op->cycles + 1);
        return put_value(code, in->value, 2);
    }
    if (in->mode != MODE_IMMEDIATE || (op->family != FAMILY_READ8 && op->family != FAMILY_READ16))
        return no_such_mode;
    start(code, op->code - COLUMN, op->cycles - 2);
    return put_value(code, in->value, op->family == FAMILY_READ16 ? 2 : 1);
}

static const char *put_pair(struct m6809_code *code, int postbyte)
{
    enum m6809_register from = postbyte >> 4 & 0xF, to = postbyte & 0xF;

    put(code, postbyte, 1);
    if (!m6809_register_name(from) || !m6809_register_name(to) ||
        (from >= M6809_A) != (to >= M6809_A))
        return "the two registers must be of one size";
    return NULL;
}

int m6809_stacked_bytes(int postbyte)
{
    int bytes = 0;
    for (int bit = STACKED_CC; bit <= STACKED_PC; bit <<= 1)
        if (postbyte & bit)
            bytes += bit >= STACKED_X ? 2 : 1;
    return bytes;
}

/* For the families that have one opcode each. */
static const char *encode_operand(enum m6809_family family, const struct m6809_instruction *in,
                                  struct m6809_code *code)
{
    switch (family) {
    case FAMILY_ADDRESS:
        return in->mode >= MODE_OFFSET0 ? put_indexing(code, in) : no_such_mode;
    case FAMILY_FLAGS:
        return in->mode == MODE_IMMEDIATE ? put_value(code, in->value, 1) : no_such_mode;
    case FAMILY_PAIR:
        return in->mode == MODE_REGISTERS ? put_pair(code, in->value) : no_such_mode;
    case FAMILY_STACK:
        code->cycles += m6809_stacked_bytes(in->value);
        return in->mode == MODE_REGISTERS ? put_value(code, in->value, 1) : no_such_mode;
    case FAMILY_BRANCH:
        return in->mode == MODE_RELATIVE ? put_offset(code, in->value, 1) : no_such_mode;
    case FAMILY_LONG_BRANCH:
        return in->mode == MODE_RELATIVE ? put_offset(code, in->value, 2) : no_such_mode;
    default:
        return in->mode == MODE_INHERENT ? NULL : no_such_mode;
    }
}

const char *m6809_encode(const struct m6809_instruction *instruction, struct m6809_code *code)
{
    const struct opcode *op = &opcodes[instruction->mnemonic];
    const char *problem;

    *code = (struct m6809_code){0};
    if (op->family >= FAMILY_READ8 && op->family <= FAMILY_MODIFY) {
        problem = encode_memory(op, instruction, code);
    } else {
        start(code, op->code, op->cycles);
        problem = encode_operand(op->family, instruction, code);
    }

    bool may_branch = op->family == FAMILY_LONG_BRANCH && op->code > UINT8_MAX &&
                      instruction->mnemonic != M6809_LBRN;
    code->most_cycles =
        instruction->mnemonic == M6809_RTI ? FULL_RTI_CYCLES : code->cycles + may_branch;
    return problem;
}

enum m6809_mode m6809_offset_mode(int offset, bool indirect)
{
    if (offset == 0)
        return MODE_OFFSET0;
    if (!indirect && within(offset, -16, 15))
        return MODE_OFFSET5;
    return within(offset, INT8_MIN, INT8_MAX) ? MODE_OFFSET8 : MODE_OFFSET16;
}

enum m6809_family m6809_family(enum m6809_mnemonic mnemonic)
{
    return opcodes[mnemonic].family;
}

const char *m6809_mnemonic_name(enum m6809_mnemonic mnemonic)
{
    return opcodes[mnemonic].name;
}

const char *m6809_register_name(enum m6809_register name)
{
    static const char *const names[M6809_REGISTER_LIMIT] = {
        "d", "x", "y", "u", "s", "pc", [M6809_A] = "a", "b", "cc", "dp"};
    return name < M6809_REGISTER_LIMIT ? names[name] : NULL;
}
