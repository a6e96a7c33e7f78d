#include "unit.h"

#include <string.h>

#include "lib/doc/doc.h"
#include "lib/vcs/text.h"
#include "lib/vcs/text_fold.h"

enum { WIDTH = 160, ROWS = 8, WHITE = 0x0E };

/* `keys` is JSON, the inside of a scene. */
static struct text text_of(const char *keys)
{
    struct buffer source = {0};
    struct diag diag = {0};
    struct scene scene;
    struct text text;
    buffer_format(&source, "{\"pegs\": [\"#\"], %s}", keys);
    json_t *doc = doc_parse(&(struct doc_source){0}, source.data, source.size, &diag);
    assert_non_null(doc);
    scene_read(json_object_get(doc, "scene"), &scene);
    text_read(&scene, &text);
    scene_free(&scene);
    json_decref(doc);
    buffer_free(&source);
    return text;
}

static void assert_pages(const char *keys, const char *expected)
{
    struct text text = text_of(keys);
    struct buffer pages = {0};
    for (int i = 0; i < text.page_count; i++)
        buffer_format(&pages, "[%.*s]", text.pages[i].length,
                      buffer_text(&text.characters) + text.pages[i].first);
    assert_string_equal(buffer_text(&pages), expected);
    buffer_free(&pages);
    text_free(&text);
}

static void assert_folds(const char *line, const char *expected)
{
    struct buffer folded = {0};
    struct diag diag = {0};
    assert_string_equal(text_fold(line, NULL, &folded, &diag) ? buffer_text(&folded) : diag.message,
                        expected);
    buffer_free(&folded);
}

/* The letters' row y, over the first two characters of a full page. */
static void assert_row(const struct text *text, int frame, int y, const char *expected)
{
    uint8_t codes[ROWS][WIDTH];
    char row[2 * GLYPH_PITCH + 1] = "";
    text_draw(text, frame, (uint8_t *)codes, WIDTH, ROWS);
    for (int x = 0; x < 2 * GLYPH_PITCH; x++)
        row[x] = codes[TEXT_TOP + y][TEXT_LEFT + x] == WHITE ? '#' : '.';
    assert_string_equal(row, expected);
}

TEST(letters_lose_their_case_and_accents)
{
    assert_folds("Grüße, Łódź & Ærø!", "GRUSSE, LODZ & AERO!");
    assert_folds("İstanbul, Iași, Việt, þú", "ISTANBUL, IASI, VIET, THU");
    assert_folds("cafe\xCC\x81", "CAFE");
    assert_folds("“it’s” – ok…", "\"IT'S\" - OK...");
}

TEST(other_characters_are_named_with_their_place)
{
    assert_folds("né ☃", "character 4, \"☃\" (U+2603), is not in the font");
    assert_folds("Жук", "character 1, \"Ж\" (U+0416), is not in the font");
    assert_folds("1≠2", "character 2, \"≠\" (U+2260), is not in the font");
    assert_folds("a\tb", "character 2, (U+0009), is not in the font");
}

TEST(no_two_glyphs_are_alike)
{
    static bool seen[1 << GLYPH_WIDTH * GLYPH_HEIGHT];
    for (int character = ' '; character <= '~'; character++) {
        bool promised = (character >= 'A' && character <= 'Z') ||
                        (character >= '0' && character <= '9') ||
                        strchr(FONT_PUNCTUATION, character);
        assert_int_equal(font_has(character), promised);
        int bits = 0;
        for (int x = 0; x < GLYPH_WIDTH; x++)
            bits = bits << GLYPH_HEIGHT | font_column(character, x);
        assert_false(promised && seen[bits]);
        seen[bits] = seen[bits] || promised;
    }
}

TEST(long_lines_wrap_between_words)
{
    assert_pages("\"text\": \"twelve chars and then  some more\"",
                 "[TWELVE CHARS][AND THEN][SOME MORE]");
    assert_pages("\"text\": \"a congratulations b\"", "[A][CONGRATULATIONS][B]");
    assert_pages("\"text\": [\"  left \", \"\", \"             \"]", "[  LEFT ][][]");
}

TEST(a_page_lasts_text_frames_and_a_long_word_four_more_for_each_extra_letter)
{
    struct text text = text_of("\"text\": [\"a\", \"fourteen_chars\"], \"text_frames\": 100");
    assert_int_equal(text_frames(&text), 100 + 108);
    text_free(&text);
}

TEST(a_page_slides_in_rests_and_is_pushed_out)
{
    struct text text = text_of("\"text\": \"LT..........\", \"text_frames\": 100");
    assert_row(&text, 0, 0, "........");
    assert_row(&text, 54, 0, ".#...###");
    assert_row(&text, 55, 0, "#...###.");
    assert_row(&text, 99, 4, "###..#..");
    assert_row(&text, 100, 4, "##..#...");
    assert_row(&text, 155, 4, "###..#..");
    text_free(&text);
}

TEST(letters_stand_out_from_the_strip_unless_the_scene_colours_them)
{
    struct text light = text_of("\"text\": \"a\", \"colors\": {\"background\": \"$0E\"}");
    assert_int_equal(light.colors.background, 0x0E);
    assert_int_equal(light.colors.rows[0], 0x00);
    text_free(&light);

    struct text striped =
        text_of("\"text\": \"a\", \"colors\": {\"strip\": \"$B0\", \"text\": [\"$2A\", \"$4C\"]}");
    assert_int_equal(striped.colors.background, 0xB0);
    assert_memory_equal(striped.colors.rows, ((int[]){0x2A, 0x4C, 0x2A, 0x4C, 0x2A}),
                        sizeof striped.colors.rows);
    text_free(&striped);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_lose_their_case_and_accents),
        cmocka_unit_test(other_characters_are_named_with_their_place),
        cmocka_unit_test(no_two_glyphs_are_alike),
        cmocka_unit_test(long_lines_wrap_between_words),
        cmocka_unit_test(a_page_lasts_text_frames_and_a_long_word_four_more_for_each_extra_letter),
        cmocka_unit_test(a_page_slides_in_rests_and_is_pushed_out),
        cmocka_unit_test(letters_stand_out_from_the_strip_unless_the_scene_colours_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
