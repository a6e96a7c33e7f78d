/* Reads an instruction's operand, and chooses its addressing mode. */
#include <string.h>
#include <strings.h>

#include "lib/asm/m6809/encoder.h"
#include "lib/asm/m6809/statements.h"

enum { NO_REGISTER = -1 };

static bool accept_name(const char **cursor, const char *name)
{
    size_t length = symbol_length(*cursor);
    if (!name || length != strlen(name) || strncasecmp(*cursor, name, length) != 0)
        return false;
    *cursor += length;
    return true;
}

static int accept_register(const char **cursor)
{
    for (int name = 0; name < M6809_REGISTER_LIMIT; name++)
        if (accept_name(cursor, m6809_register_name(name)))
            return name;
    return NO_REGISTER;
}

static enum m6809_register read_register(struct pass *pass, const char **cursor)
{
    int name = accept_register(cursor);
    if (name != NO_REGISTER)
        return name;
    pass_error(pass, "expected a register, found \"%s\"", *cursor);
    return M6809_X;
}

static int read_pair(struct pass *pass, const char **cursor)
{
    int from = read_register(pass, cursor);
    text_accept(cursor, ",");
    return from << 4 | (int)read_register(pass, cursor);
}

static int read_stacked(struct pass *pass, const char **cursor, enum m6809_mnemonic mnemonic)
{
    static const int bits[M6809_REGISTER_LIMIT] = {
        [M6809_D] = STACKED_D,           [M6809_X] = STACKED_X,           [M6809_Y] = STACKED_Y,
        [M6809_U] = STACKED_OTHER_STACK, [M6809_S] = STACKED_OTHER_STACK, [M6809_PC] = STACKED_PC,
        [M6809_A] = STACKED_A,           [M6809_B] = STACKED_B,           [M6809_CC] = STACKED_CC,
        [M6809_DP] = STACKED_DP,
    };
    enum m6809_register own = mnemonic == M6809_PSHU || mnemonic == M6809_PULU ? M6809_U : M6809_S;
    int postbyte = 0;

    if (text_accept(cursor, "#"))
        return expression_read(pass, cursor);
    do {
        enum m6809_register name = read_register(pass, cursor);
        if (name == own)
            pass_error(pass, "a stack cannot hold its own pointer");
        postbyte |= bits[name];
    } while (text_accept(cursor, ","));
    return postbyte;
}

/* Addresses wrap, so $FFFF and -1 are one offset. */
static int wrapped(int64_t offset)
{
    return (int16_t)(uint16_t)offset;
}

/* Turns the address in `in` into its distance from the instruction's end. */
static void make_relative(const struct pass *pass, struct m6809_instruction *in, int address)
{
    struct m6809_code code;
    m6809_encode(in, &code);
    in->value = wrapped((int64_t)address - pass->address - code.size);
}

/* After the comma of ",x", ",x+" or ",--x". */
static void read_stepping(struct pass *pass, const char **cursor, struct m6809_instruction *in)
{
    in->mode = text_accept(cursor, "--")  ? MODE_DECREMENT2
               : text_accept(cursor, "-") ? MODE_DECREMENT1
                                          : MODE_OFFSET0;
    in->base = read_register(pass, cursor);
    if (in->mode == MODE_OFFSET0 && text_accept(cursor, "+"))
        in->mode = text_accept(cursor, "+") ? MODE_INCREMENT2 : MODE_INCREMENT1;
}

static bool accept_accumulator_offset(const char **cursor, struct m6809_instruction *in)
{
    const char *rest = *cursor;
    int name = accept_register(&rest);

    if ((name != M6809_A && name != M6809_B && name != M6809_D) || !text_accept(&rest, ","))
        return false;
    in->mode = name == M6809_A ? MODE_OFFSET_A : name == M6809_B ? MODE_OFFSET_B : MODE_OFFSET_D;
    *cursor = rest;
    return true;
}

/* After the comma of "5,x", "5,pc" or "label,pcr". `forced` is an offset mode, or MODE_COUNT. */
static void read_base(struct pass *pass, const char **cursor, enum m6809_mode forced,
                      struct m6809_instruction *in)
{
    bool to_address = accept_name(cursor, "pcr");
    int value = in->value;

    in->base = to_address ? M6809_PC : read_register(pass, cursor);
    if (value > INT16_MAX && value <= UINT16_MAX)
        in->value = wrapped(value);
    if (in->base != M6809_PC) {
        in->mode = forced != MODE_COUNT ? forced : m6809_offset_mode(in->value, in->indirect);
        return;
    }
    in->mode = MODE_PC8;
    if (to_address)
        make_relative(pass, in, value);
    if ((forced != MODE_COUNT ? forced : m6809_offset_mode(in->value, false)) == MODE_OFFSET16)
        in->mode = MODE_PC16;
    if (to_address)
        make_relative(pass, in, value);
}

static void read_address(struct pass *pass, const char **cursor, struct m6809_instruction *in)
{
    enum m6809_mode forced = text_accept(cursor, "<<")  ? MODE_OFFSET5
                             : text_accept(cursor, "<") ? MODE_OFFSET8
                             : text_accept(cursor, ">") ? MODE_OFFSET16
                                                        : MODE_COUNT;
    in->value = expression_read(pass, cursor);
    if (text_accept(cursor, ","))
        read_base(pass, cursor, forced, in);
    else if (in->indirect)
        in->mode = MODE_POINTER;
    else if (forced == MODE_COUNT)
        in->mode =
            in->value >= 0 && in->value >> 8 == pass->direct_page ? MODE_DIRECT : MODE_EXTENDED;
    else
        in->mode = forced == MODE_OFFSET16 ? MODE_EXTENDED : MODE_DIRECT;
}

static void read_general(struct pass *pass, const char **cursor, struct m6809_instruction *in)
{
    if (text_accept(cursor, "#")) {
        in->mode = MODE_IMMEDIATE;
        in->value = expression_read(pass, cursor);
        return;
    }
    in->indirect = text_accept(cursor, "[");
    if (text_accept(cursor, ","))
        read_stepping(pass, cursor, in);
    else if (accept_accumulator_offset(cursor, in))
        in->base = read_register(pass, cursor);
    else
        read_address(pass, cursor, in);
    if (in->indirect && !text_accept(cursor, "]"))
        pass_error(pass, "a \"]\" is missing");
}

static void read_operand(struct pass *pass, const char *text, struct m6809_instruction *in)
{
    switch (m6809_family(in->mnemonic)) {
    case FAMILY_INHERENT:
        return;
    case FAMILY_PAIR:
        in->mode = MODE_REGISTERS;
        in->value = read_pair(pass, &text);
        break;
    case FAMILY_STACK:
        in->mode = MODE_REGISTERS;
        in->value = read_stacked(pass, &text, in->mnemonic);
        break;
    case FAMILY_BRANCH:
    case FAMILY_LONG_BRANCH:
        in->mode = MODE_RELATIVE;
        make_relative(pass, in, expression_read(pass, &text));
        break;
    default:
        read_general(pass, &text, in);
    }
    operand_finish(pass, text);
}

bool instruction_assemble(struct pass *pass, const struct fields *fields)
{
    struct m6809_instruction instruction = {0};
    struct m6809_code code;

    while (strcasecmp(fields->operation, m6809_mnemonic_name(instruction.mnemonic)) != 0)
        if (++instruction.mnemonic == M6809_MNEMONIC_COUNT)
            return false;
    read_operand(pass, fields->operand, &instruction);

    const char *problem = m6809_encode(&instruction, &code);
    if (problem)
        pass_error(pass, "%s %.*s: %s", fields->operation, (int)strcspn(fields->operand, " \t;"),
                   fields->operand, problem);
    pass_emit(pass, code.bytes, code.size, code.cycles, code.most_cycles);
    return true;
}
