/* An instruction as LWASM source. */
#include <ctype.h>
#include <string.h>

#include "lib/asm/m6809/encoder.h"

enum { MNEMONIC_COLUMNS = 6 };

static void format_stacked(const struct m6809_instruction *in, struct buffer *text)
{
    bool on_u = in->mnemonic == M6809_PSHU || in->mnemonic == M6809_PULU;
    bool has_d = (in->value & STACKED_D) == STACKED_D;
    const char *const names[] = {"cc", has_d ? "d" : "a", "b", "dp", "x",
                                 "y",  on_u ? "s" : "u",  "pc"};
    int postbyte = has_d ? in->value & ~STACKED_B : in->value;
    const char *comma = "";

    for (int bit = 0; bit < 8; bit++) {
        if (postbyte >> bit & 1) {
            buffer_format(text, "%s%s", comma, names[bit]);
            comma = ",";
        }
    }
    if (in->value == 0)
        buffer_add_text(text, "#0");
}

/* What makes an assembler choose this mode where a shorter one would hold the offset. */
static const char *size_prefix(const struct m6809_instruction *in)
{
    if (in->mode == m6809_offset_mode(in->value, in->indirect))
        return "";
    return in->mode == MODE_OFFSET5 ? "<<" : in->mode == MODE_OFFSET8 ? "<" : ">";
}

static void format_indexed(const struct m6809_instruction *in, struct buffer *text)
{
    static const char *const around[MODE_COUNT][2] = {
        [MODE_OFFSET0] = {",", ""},     [MODE_OFFSET_A] = {"a,", ""},
        [MODE_OFFSET_B] = {"b,", ""},   [MODE_OFFSET_D] = {"d,", ""},
        [MODE_INCREMENT1] = {",", "+"}, [MODE_INCREMENT2] = {",", "++"},
        [MODE_DECREMENT1] = {",-", ""}, [MODE_DECREMENT2] = {",--", ""},
    };
    const char *base = m6809_register_name(in->base);

    if (around[in->mode][0])
        buffer_format(text, "%s%s%s", around[in->mode][0], base, around[in->mode][1]);
    else if (in->mode == MODE_POINTER)
        buffer_format(text, "$%04X", in->value & UINT16_MAX);
    else if (in->mode == MODE_PC8 || in->mode == MODE_PC16)
        buffer_format(text, "%s%d,pc", in->mode == MODE_PC8 ? "<" : ">", in->value);
    else
        buffer_format(text, "%s%d,%s", size_prefix(in), in->value, base);
}

static void format_operand(const struct m6809_instruction *in, struct buffer *text)
{
    enum m6809_family family = m6809_family(in->mnemonic);
    bool indirect = in->indirect || in->mode == MODE_POINTER;
    struct m6809_code code;

    if (family == FAMILY_STACK) {
        format_stacked(in, text);
    } else if (family == FAMILY_PAIR) {
        buffer_format(text, "%s,%s", m6809_register_name(in->value >> 4),
                      m6809_register_name(in->value & 0xF));
    } else if (in->mode == MODE_RELATIVE) {
        m6809_encode(in, &code);
        buffer_format(text, "*%+d", in->value + code.size);
    } else if (in->mode == MODE_IMMEDIATE && family == FAMILY_READ16) {
        buffer_format(text, "#$%04X", in->value & UINT16_MAX);
    } else if (in->mode == MODE_IMMEDIATE || in->mode == MODE_DIRECT) {
        buffer_format(text, "%c$%02X", in->mode == MODE_DIRECT ? '<' : '#', in->value & UINT8_MAX);
    } else if (in->mode == MODE_EXTENDED) {
        buffer_format(text, ">$%04X", in->value & UINT16_MAX);
    } else {
        buffer_add_text(text, indirect ? "[" : "");
        format_indexed(in, text);
        buffer_add_text(text, indirect ? "]" : "");
    }
}

void m6809_format(const struct m6809_instruction *instruction, struct buffer *text)
{
    const char *name = m6809_mnemonic_name(instruction->mnemonic);

    for (const char *letter = name; *letter; letter++)
        buffer_add_byte(text, tolower((unsigned char)*letter));
    if (instruction->mode == MODE_INHERENT)
        return;
    buffer_format(text, "%*s", MNEMONIC_COLUMNS - (int)strlen(name), "");
    format_operand(instruction, text);
}
