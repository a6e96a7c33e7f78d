#include <stdbool.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/rng.h"
#include "lib/json/jsontext.h"
#include "lib/json/number_table.h"
#include "lib/json/pretty.h"
#include "lib/json/table_reader.h"
#include "unit.h"

static bool anywhere(const struct place *at)
{
    (void)at;
    return true;
}

static json_t *parse(struct buffer *text, const char *source, table_place_test *stays_packed)
{
    buffer_add_text(text, source);
    return jsontext_parse_packed(text, NULL, stays_packed, &(struct diag){0});
}

static json_t *parse_packed(const char *source)
{
    struct buffer text = {0};
    json_t *value = parse(&text, source, anywhere);
    buffer_free(&text);
    return value;
}

static void assert_printed(const json_t *value, const char *expected)
{
    struct buffer text = {0};
    pretty_print(value, &text);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

/* jansson gets the text once its comments and trailing commas are gone. Returns if it is JSON. */
static bool assert_read_as_jansson_reads(const char *source)
{
    struct buffer text = {0}, printed = {0};
    json_t *lists = parse(&text, source, NULL), *packed = parse_packed(source);
    json_t *plain = json_loads(buffer_text(&text), JSON_REJECT_DUPLICATES, NULL);
    json_t *unpacked = tables_unpacked(packed);
    if (plain ? !json_equal(lists, plain) || !json_equal(unpacked, plain) : lists || packed)
        fail_msg("they differ on %s", source);
    if (plain) {
        pretty_print(plain, &printed);
        assert_printed(packed, buffer_text(&printed));
    }
    json_decref(json_pack("[o?o?o?o?]", lists, packed, unpacked, plain));
    buffer_free(&text);
    buffer_free(&printed);
    return plain != NULL;
}

TEST(tables_return_to_their_places)
{
    assert_true(assert_read_as_jansson_reads(
        "{\"z\": [[1]], \"[[2]]\": [], \"a\": [[1, -2.5], [], [\"\\\"[[3]]\", [[0.1]]], [[[7]]]], "
        "/* [[4]] */ \"b\": [[ /**/ ], [[5], [6],], [[8, 9] // ]\n, [10]], {\"c\": [[11]]}]}"));
}

TEST(a_table_is_packed_only_if_its_numbers_are_kept_exactly)
{
    static const struct {
        const char *text;
        bool is_packed;
    } cases[] = {
        {"[[0, -0, 0.01, -0.5, 1.50, 100, 1000, -9999999.99], [\n\t7 ]]", true},
        {"[[10000000]]", false},
        {"[[4294967297]]", false},
        {"[[0.001]]", false},
        {"[[1.0]]", false},
        {"[[-0.00]]", false},
        {"[[1e2]]", false},
        {"[[1.5E1]]", false},
        {"[[1], []]", false},
        {"[[1], 2]", false},
        {"[[\"1\"]]", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        json_t *value = parse_packed(cases[i].text);
        assert_int_equal(table_is_packed(value), cases[i].is_packed);
        assert_true(assert_read_as_jansson_reads(cases[i].text));
        json_decref(value);
    }
}

TEST(a_table_far_larger_than_any_matrix_is_not_packed)
{
    struct buffer row = {0}, text = {0};
    for (int i = 0; i < MAX_DROPS; i++)
        buffer_add_text(&row, i ? ",1" : "[1");
    for (int i = 0; i < 3 * MAX_DROPS; i++)
        buffer_format(&text, "%c%s]", i ? ',' : '[', buffer_text(&row));
    buffer_add_byte(&text, ']');
    assert_null(table_parse(&(const char *){buffer_text(&text)}));

    text.data[MAX_DROPS * (row.size + 2)] = ']';
    json_t *matrix = table_parse(&(const char *){buffer_text(&text)});
    assert_int_equal(table_number_count(matrix), MAX_DROPS * MAX_DROPS);
    json_decref(matrix);
    buffer_free(&row);
    buffer_free(&text);
}

TEST(an_input_cannot_pass_a_string_off_as_a_table)
{
    assert_null(parse_packed("[[[1]], \"\\u0000\\u0000\\u0000\\u0000abcd\"]"));
}

TEST(any_mix_of_tokens_is_read_or_refused_as_jansson_does)
{
    static const char *const tokens[] = {"[",  "[",  "]",    "]",  "],[",     ",", ",",    "1",
                                         "0",  "0",  "-",    ".",  "25",      "e", " ",    "/**/",
                                         "\t", "\"", "3.07", "[]", "{\"a\":", "}", "[[4]]"};
    struct rng rng = rng_start(1, 0);
    int valid = 0;
    for (int i = 0; i < 100000; i++) {
        char text[128] = "[[";
        for (int count = rng_below(&rng, 8); count > 0; count--)
            strcat(text, tokens[rng_below(&rng, COUNT_OF(tokens))]);
        valid += assert_read_as_jansson_reads(strcat(text, "]]"));
    }
    assert_true(valid > 10000);
}

/* Two rows of two numbers: a whole one from 0 to 9, and any from -1 to 1. */
static bool read_pairs(const json_t *json, struct diag *diag)
{
    struct table_reader reader;
    const struct place *at = AT_KEY(NULL, "pairs");
    bool ok = table_open(&reader, json, at, 2, 2, diag);
    for (int row = 0; ok && row < 2; row++)
        ok = table_next_row(&reader, 2, 2) && table_int(&reader, 0, 0, 9, &(int){0}) &&
             table_hundredths(&reader, 1, -1, 1, &(int32_t){0});
    return ok;
}

TEST(a_packed_table_draws_the_errors_of_its_lists)
{
    static const char *const cases[][3] = {
        {"[[0, -1], [9, 1]]", "", ""},
        {"[[0, 0]]", ".pairs", "the list has 1 item, but it should have 2"},
        {"[[0, 0], [1, 1, 1]]", ".pairs[1]", "the list has 3 items, but it should have 2"},
        {"[[0, 0], [10, 0]]", ".pairs[1][0]", "found 10, but it should be a whole number"},
        {"[[0.5, 0], [0, 0]]", ".pairs[0][0]", "found 0.5, but it should be a whole number"},
        {"[[0, 0], [0, -1.01]]", ".pairs[1][1]", "found -1.01, but it should be a number"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        json_t *packed = parse_packed(cases[i][0]), *lists = tables_unpacked(packed);
        struct diag of_packed = {0}, of_lists = {0};
        assert_true(table_is_packed(packed));
        assert_int_equal(read_pairs(packed, &of_packed), i == 0);
        assert_int_equal(read_pairs(lists, &of_lists), i == 0);
        assert_string_equal(of_packed.message, of_lists.message);
        assert_string_equal(of_packed.where, of_lists.where);
        assert_non_null(strstr(of_packed.where, cases[i][1]));
        assert_non_null(strstr(of_packed.message, cases[i][2]));
        json_decref(packed);
        json_decref(lists);
    }
}

TEST(a_table_is_written_a_row_to_a_line)
{
    struct table_writer writer = {0};
    table_add_row(&writer, (int32_t[]){0, -5, 1230, 100000}, 4);
    table_add_row(&writer, (int32_t[]){INT32_MIN, INT32_MAX}, 2);
    json_t *table = table_finish(&writer);
    assert_printed(table, "[\n  [0, -0.05, 12.3, 1000],\n  [-21474836.48, 21474836.47]\n]\n");
    json_decref(table);
}

TEST(strings_and_keys_are_escaped)
{
    json_t *value = json_pack("{s[ss]}", "a\"b", "c\\d\n", "\u00e9/~");
    assert_printed(value, "{\n  \"a\\\"b\": [\n    \"c\\\\d\\n\",\n    \"\u00e9/~\"\n  ]\n}\n");
    json_decref(value);
}

TEST(numbers_are_written_in_their_shortest_form)
{
    json_t *list = json_loads("[0, -7, 100, 0.0, 0.05, -0.5, 12.30, 100.0, 1.125, 1e-4]", 0, NULL);
    assert_printed(list, "[0, -7, 100, 0, 0.05, -0.5, 12.3, 100, 1.125, 0.0001]\n");
    json_decref(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_return_to_their_places),
        cmocka_unit_test(a_table_is_packed_only_if_its_numbers_are_kept_exactly),
        cmocka_unit_test(a_table_far_larger_than_any_matrix_is_not_packed),
        cmocka_unit_test(an_input_cannot_pass_a_string_off_as_a_table),
        cmocka_unit_test(any_mix_of_tokens_is_read_or_refused_as_jansson_does),
        cmocka_unit_test(a_packed_table_draws_the_errors_of_its_lists),
        cmocka_unit_test(a_table_is_written_a_row_to_a_line),
        cmocka_unit_test(strings_and_keys_are_escaped),
        cmocka_unit_test(numbers_are_written_in_their_shortest_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
