#include "unit.h"

#include <string.h>

#include "lib/asm/m6809/assembler.h"
#include "lib/asm/m6809/encoder.h"
#include "lib/base/memory.h"

static bool assemble_text(const char *source, struct assembly *assembly, struct diag *diag)
{
    static const char part[] = "two equ 2\n fcb two\n";
    const struct asm_file files[] = {
        {"main.asm", source, strlen(source)},
        {"part.asm", part, sizeof part - 1},
        {"data.bin", "\0\xFF", 2},
        {"bad.asm", "\n lda #256", 10},
    };
    const struct asm_symbol symbols[] = {{"GIVEN", 7}};
    return assemble(&(struct asm_input){files, COUNT_OF(files), symbols, 1}, assembly, diag);
}

static void assert_gives(const char *source, const char *hex)
{
    struct assembly assembly;
    struct diag diag = {0};
    struct buffer found = {0};

    if (!assemble_text(source, &assembly, &diag))
        fail_msg("%s: %s", diag.where, diag.message);
    for (size_t i = 0; i < assembly.bytes.size; i++)
        buffer_format(&found, "%02X", assembly.bytes.data[i]);
    assert_string_equal(buffer_text(&found), hex);
    buffer_free(&found);
    assembly_free(&assembly);
}

static void assert_refuses(const char *source, const char *where, const char *words)
{
    struct assembly assembly;
    struct diag diag = {0};

    assert_false(assemble_text(source, &assembly, &diag));
    if (!strstr(diag.where, where) || !strstr(diag.message, words))
        fail_msg("%s: %s", diag.where, diag.message);
    assert_int_equal(assembly.bytes.size, 0);
}

TEST(the_shortest_offset_is_chosen_unless_one_is_forced)
{
    assert_gives(" lda 0,x\n lda 15,x\n lda 16,x\n lda 128,x", "A684A60FA68810A6890080");
    assert_gives(" lda <<0,x\n lda <0,x\n lda >0,x\n lda $FFFF,x", "A600A68800A6890000A61F");
    assert_gives(" ldd [2,y]", "ECB802");
}

TEST(the_direct_page_follows_setdp)
{
    assert_gives(" lda $12\n lda >$12\n setdp $FF\n lda $12\n lda $FF90", "9612B60012B600129690");
    assert_gives(" setdp -1\n lda $12\n lda <$3412", "B600129612");
}

TEST(forward_references_settle_at_their_shortest)
{
    assert_gives(" org $100\ntop bra on\n lda SMALL,x\non bra top\nSMALL equ 1", "2002A60120FA");
    assert_gives(" leax end,pcr\n rmb 127\nend", "308C7F");
    assert_gives(" leax end,pcr\n rmb 128\nend", "308D0080");
}

TEST(operators_bind_as_documented)
{
    assert_gives(" fcb 1+2*3,(1+2)*3,-7/2,7%4,1|2+4,~0&$F,6^3", "0709FD03070F05");
    assert_gives(" fcb 1<2,2<2,2<=2,2>2,2>=2,1==1&&2!=2,0||5", "01000100010001");
    assert_gives(" org 5\n fcb *,**2,%101,'A,GIVEN", "050A054107");
}

TEST(data_directives_lay_out_bytes)
{
    assert_gives(" fdb $1234,-1 words\n fcc /a; b/\n fcn \"c\"", "1234FFFF613B20626300");
    assert_gives(" zmb 1\n fill 9,2\n align 4,$EE\n align 4\n end\n fcb 1", "000909EE");
    assert_gives(" include part.asm\n includebin \"data.bin\"\n fcb two", "0200FF02");
}

TEST(comments_colons_and_line_ends_are_ignored)
{
    assert_gives("* one\n ; two\nhere: NOP three\r\n\tLdB\t#here;four\r\nlast;five", "12C600");
}

TEST(local_labels_end_at_a_blank_line_or_with_their_macro)
{
    assert_gives("a@ bra a@\n\n nop\na@ bra a@", "20FE1220FE");
    assert_gives(
        "wait macro\nw@ \\1\n bne w@\n fcb \\2\n endm\nw@ wait deca,1\n wait decb,2\n bra w@",
        "4A26FD015A26FD0220F6");
}

TEST(conditionals_nest)
{
    assert_gives(" if 0\n if 1\n fcb 1\n else\n fcb 2\n endc\n else\n fcb 3\n endc", "03");
    assert_gives(" ifdef GIVEN\n fcb 1\n endc\n ifndef GIVEN\n nonsense\n endc", "01");
    assert_gives("n set -1\n iflt n\nn set n+1\n endc\n ifge n\n fcb n\n endc", "00");
}

TEST(errors_name_the_file_and_line)
{
    assert_refuses(" nop\n lda missing", "main.asm:2", "\"missing\" is not defined");
    assert_refuses(" include bad.asm", "bad.asm:2", "does not fit in a byte");
    assert_refuses(" bra far\n rmb 128\nfar", "main.asm:1", "-128 to 127");
    assert_refuses("a nop\na nop", "main.asm:2", "defined twice");
    assert_refuses(" sta #1", "main.asm:1", "no such addressing mode");
    assert_refuses(" lda [,x+]", "main.asm:1", "no indirect form");
    assert_refuses(" lda 1,a", "main.asm:1", "only X, Y, U and S");
    assert_refuses(" tfr a,x", "main.asm:1", "one size");
    assert_refuses(" pshu u", "main.asm:1", "its own pointer");
    assert_refuses(" lda 1)", "main.asm:1", "end of the operand");
    assert_refuses(" fcb 1/0", "main.asm:1", "division by zero");
    assert_refuses(" frob", "main.asm:1", "no instruction");
    assert_refuses(" if 1", "main.asm:1", "no \"endc\"");
    assert_refuses(" org $FFFF\n fdb 0", "main.asm:2", "past $FFFF");
    assert_refuses(" ifgt GIVEN-6\n error too big\n endc", "main.asm:2", "too big");
}

TEST(endless_sources_are_refused)
{
    assert_refuses(" include main.asm", "main.asm", "nest more than");
    assert_refuses("m macro\n m\n m\n endm\n m", "main.asm:5", "nest more than");
    assert_refuses("a equ b+1\nb equ a", "main.asm", "still move");
}

TEST(symbols_cycles_and_addresses_come_out)
{
    struct assembly assembly;
    struct diag diag = {0};
    uint8_t image[] = {1, 1, 1, 1};

    assert_true(assemble_text(" org 10\na nop\n rmb 1\nb@ ldd ,x++\nc rts", &assembly, &diag));
    assert_int_equal(assembly_symbol(&assembly, "c"), 14);
    assert_int_equal(assembly_symbol(&assembly, "b@"), ASM_UNDEFINED);
    assert_int_equal(assembly_cycles(&assembly, "a", "c"), 2 + 8);
    assembly_place(&assembly, 9, sizeof image, image);
    assert_memory_equal(image, ((uint8_t[]){1, 0x12, 1, 0xEC}), sizeof image);
    assembly_free(&assembly);
}

/* Appends the instruction's source and its bytes, if there is such an instruction. */
static void add_form(const struct m6809_instruction *form, struct buffer *source,
                     struct buffer *hex)
{
    struct m6809_code code;

    if (m6809_encode(form, &code))
        return;
    buffer_add_text(source, " ");
    m6809_format(form, source);
    buffer_add_text(source, "\n");
    for (int i = 0; i < code.size; i++)
        buffer_format(hex, "%02X", code.bytes[i]);
}

TEST(every_form_survives_formatting_and_assembling)
{
    static const int values[] = {0, -16, 0x12, -129, 0x98};
    struct buffer source = {0}, hex = {0};

    for (int mnemonic = 0; mnemonic < M6809_MNEMONIC_COUNT; mnemonic++)
        for (int mode = 0; mode < MODE_COUNT; mode++)
            for (int i = 0; i < 2 * COUNT_OF(values); i++)
                add_form(&(struct m6809_instruction){mnemonic, mode, M6809_X + i % 4,
                                                     mode >= MODE_OFFSET0 && i % 2, values[i / 2]},
                         &source, &hex);
    assert_true(hex.size > 30000);
    assert_gives(buffer_text(&source), buffer_text(&hex));
    buffer_free(&source);
    buffer_free(&hex);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shortest_offset_is_chosen_unless_one_is_forced),
        cmocka_unit_test(the_direct_page_follows_setdp),
        cmocka_unit_test(forward_references_settle_at_their_shortest),
        cmocka_unit_test(operators_bind_as_documented),
        cmocka_unit_test(data_directives_lay_out_bytes),
        cmocka_unit_test(comments_colons_and_line_ends_are_ignored),
        cmocka_unit_test(local_labels_end_at_a_blank_line_or_with_their_macro),
        cmocka_unit_test(conditionals_nest),
        cmocka_unit_test(errors_name_the_file_and_line),
        cmocka_unit_test(endless_sources_are_refused),
        cmocka_unit_test(symbols_cycles_and_addresses_come_out),
        cmocka_unit_test(every_form_survives_formatting_and_assembling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
