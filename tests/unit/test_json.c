#include <stdbool.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/rng.h"
#include "lib/json/number_lists.h"
#include "lib/json/pretty.h"
#include "unit.h"

/* Returns whether the text is JSON. */
static bool assert_read_as_jansson_reads(const char *text)
{
    json_t *quick = number_lists_load(text),
           *plain = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    if (plain ? !json_equal(quick, plain) : quick != NULL)
        fail_msg("they differ on %s", text);
    json_decref(quick);
    json_decref(plain);
    return plain != NULL;
}

TEST(lists_of_numbers_return_to_their_places)
{
    assert_true(assert_read_as_jansson_reads(
        "{\"z\": [1], \"[2]\": [], \"a\": [[1, -2.5], [], [\"\\\"[3]\", [0.1]], [[[7]]]], "
        "\"b\": [1e3, [ ], 0.12345678901234567, [1234567890123456789], [-0, 511, 512]]}"));
}

TEST(any_mix_of_tokens_is_read_or_refused_as_jansson_does)
{
    static const char *const tokens[] = {"[",  "[",  "]",    "]",  "]",       ",", ",",
                                         "1",  "0",  "-",    ".",  "25",      "e", " ",
                                         "\t", "\"", "3.07", "[]", "{\"a\":", "}"};
    struct rng rng = rng_start(1, 0);
    int valid = 0;
    for (int i = 0; i < 100000; i++) {
        char text[128] = "[";
        for (int count = rng_below(&rng, 8); count > 0; count--)
            strcat(text, tokens[rng_below(&rng, COUNT_OF(tokens))]);
        valid += assert_read_as_jansson_reads(strcat(text, "]"));
    }
    assert_true(valid > 1000);
}

TEST(numbers_are_written_in_their_shortest_form)
{
    json_t *list = json_loads("[0, -7, 100, 0.0, 0.05, -0.5, 12.30, 100.0, 1.125]", 0, NULL);
    struct buffer text = {0};
    pretty_print(list, &text);
    assert_string_equal(buffer_text(&text), "[0, -7, 100, 0, 0.05, -0.5, 12.3, 100, 1.125]\n");
    buffer_free(&text);
    json_decref(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_of_numbers_return_to_their_places),
        cmocka_unit_test(any_mix_of_tokens_is_read_or_refused_as_jansson_does),
        cmocka_unit_test(numbers_are_written_in_their_shortest_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
