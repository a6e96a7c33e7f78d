#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/encoding.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/base/rng.h"
#include "lib/json/pretty.h"
#include "lib/os/file.h"
#include "lib/os/pool.h"
#include "lib/show/launches.h"
#include "lib/show/show.h"
#include "lib/target/color.h"
#include "lib/target/palettes.h"
#include "unit.h"

TEST(division_rounds_the_same_way_on_both_sides_of_zero)
{
    assert_int_equal(floor_div(-1, 4), -1);
    assert_int_equal(ceil_div(-5, 4), -1);
    assert_int_equal(round_div(-6, 4), -1);
    assert_int_equal(round_div(6, 4), 2);
    assert_int_equal(floor_mod(-1, 160), 159);
    assert_int_equal(scaled(-0.29, 100), -29);
}

TEST(random_numbers_are_splitmix64)
{
    struct rng rng = {0};
    assert_int_equal(rng_next(&rng), 0xE220A8397B1DCDAF);
    assert_int_equal(rng_next(&rng), 0x6E789E6AA1B965F4);
}

TEST(any_number_that_is_written_reads_back_equal)
{
    struct rng rng = rng_start(1, 0);
    for (int i = 0; i < 5000; i++) {
        const uint64_t bits = rng_next(&rng);
        double number = rng_between(&rng, -1000000, 1000000) / 100.0;
        if (i % 2)
            memcpy(&number, &bits, sizeof number);
        json_t *written = json_real(number); /* NULL if it is not finite */
        if (!written)
            continue;
        struct buffer text = {0};
        pretty_print(written, &text);
        json_t *read = json_loads(buffer_text(&text), JSON_DECODE_ANY, NULL);
        assert_true(read && json_number_value(read) == number);
        json_decref(written);
        json_decref(read);
        buffer_free(&text);
    }
}

TEST(utf8_is_valid_exactly_when_jansson_says_so)
{
    static const uint8_t later[] = {0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0};
    for (int first = 0x80; first <= 0xFF; first++)
        for (int i = 0; i < COUNT_OF(later) * COUNT_OF(later); i++)
            for (size_t size = 1; size <= 4; size++) {
                const uint8_t bytes[] = {(uint8_t)first, later[i % COUNT_OF(later)],
                                         later[i / COUNT_OF(later)], 0x80};
                json_t *string = json_stringn((const char *)bytes, size);
                if (bytes[size - 1] >= 0x80)
                    assert_int_equal(encoding_character_size(bytes, size) == (int)size, !!string);
                json_decref(string);
            }
}

TEST(a_palettes_own_colour_is_nearest_to_itself)
{
    const struct palette *palettes[] = {&tia_pal_palette, &tia_ntsc_palette, &gime_rgb_palette};
    for (int p = 0; p < COUNT_OF(palettes); p++)
        for (int i = 0; i < palettes[p]->count; i++) {
            const uint32_t rgb = palettes[p]->rgb[i];
            assert_int_equal(color_rgb(palettes[p], color_nearest(palettes[p], rgb)), rgb);
        }
}

TEST(bodies_of_one_pass_are_still_in_flight_in_the_next)
{
    const struct show show = {
        .segments = &(struct segment){.length = 8},
        .script = {.loop = true,
                   .length = 10,
                   .entries = (struct entry[]){{.start = 4}, {.start = 10}},
                   .count = 2},
    };
    struct flight flights[2];
    assert_int_equal(script_flights(&show, 3, flights, 2), 0);
    assert_int_equal(script_flights(&show, 14, flights, 2), 2);
    assert_memory_equal(flights, ((struct flight[]){{1, 4}, {0, 0}}), sizeof flights);
}

struct tally {
    int collected, wanted, fatal;
};

/* Results grow past what a pipe holds. */
static void repeat_index(void *context, int index, struct buffer *result)
{
    if (index == ((const struct tally *)context)->fatal)
        raise(SIGKILL);
    for (int i = 0; i < index * 5000; i++)
        buffer_add(result, &index, sizeof index);
}

static bool count_result(void *context, int index, const void *result, size_t size)
{
    struct tally *tally = context;
    assert_int_equal(index, tally->collected++);
    assert_int_equal(size, index * 5000 * sizeof index);
    assert_true(size == 0 || ((const int *)result)[index] == index);
    return tally->collected < tally->wanted;
}

static bool run_pool(int jobs, struct tally *tally)
{
    struct diag diag = {0};
    bool ok = pool_run(&(struct pool_work){30, jobs, tally, repeat_index, count_result}, &diag);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    return ok;
}

TEST(a_pool_collects_in_order_and_stops_when_asked)
{
    for (int jobs = 1; jobs <= 3; jobs++)
        for (int wanted = 5; wanted <= 30; wanted += 25) {
            struct tally tally = {.wanted = wanted, .fatal = -1};
            assert_true(run_pool(jobs, &tally));
            assert_int_equal(tally.collected, wanted);
        }
}

TEST(a_pool_fails_if_a_worker_dies)
{
    struct tally tally = {.wanted = 30, .fatal = 7};
    assert_false(run_pool(2, &tally));
    assert_int_equal(tally.collected, 7);
}

TEST(cleaning_up_removes_a_folder_but_follows_no_link)
{
    struct diag diag = {0};
    char top[] = "/tmp/pegfall-test-XXXXXX";
    assert_int_equal(chdir(mkdtemp(top)), 0);
    assert_true(file_make_folder("ours/deep", &diag) && file_make_folder("theirs", &diag) &&
                file_write("ours/deep/file", "", 0, &diag) &&
                file_write("theirs/file", "", 0, &diag));
    assert_int_equal(symlink("../theirs", "ours/link"), 0);
    disk_remove_tree("ours");
    assert_int_equal(access("ours", F_OK), -1);
    assert_int_equal(access("theirs/file", F_OK), 0);
    disk_remove_tree(top);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(division_rounds_the_same_way_on_both_sides_of_zero),
        cmocka_unit_test(random_numbers_are_splitmix64),
        cmocka_unit_test(any_number_that_is_written_reads_back_equal),
        cmocka_unit_test(utf8_is_valid_exactly_when_jansson_says_so),
        cmocka_unit_test(a_palettes_own_colour_is_nearest_to_itself),
        cmocka_unit_test(bodies_of_one_pass_are_still_in_flight_in_the_next),
        cmocka_unit_test(a_pool_collects_in_order_and_stops_when_asked),
        cmocka_unit_test(a_pool_fails_if_a_worker_dies),
        cmocka_unit_test(cleaning_up_removes_a_folder_but_follows_no_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
