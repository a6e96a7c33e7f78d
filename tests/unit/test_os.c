#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/os/file.h"
#include "lib/os/sandbox.h"
#include "unit.h"

static int enter_new_folder(void **state)
{
    *state = disk_make_private_folder(disk_temporary_folder());
    return chdir(*state);
}

static int remove_folder(void **state)
{
    disk_remove_tree(*state);
    free(*state);
    return chdir("/");
}

static void assert_holds(const char *path, const char *text)
{
    struct buffer contents = {0};
    assert_true(file_read(path, 100, &contents, &(struct diag){0}));
    assert_string_equal(buffer_text(&contents), text);
    buffer_free(&contents);
}

TEST(a_commit_that_fails_halfway_puts_the_old_files_back)
{
    struct diag diag = {0};
    outputs_begin();
    assert_true(file_write("kept", "old", 3, &diag) && outputs_commit(&diag));
    assert_true(file_write("blocked", "new", 3, &diag) && file_write("kept", "new", 3, &diag) &&
                file_write("added", "new", 3, &diag));
    assert_true(disk_make_folder("blocked"));
    assert_false(outputs_commit(&diag));
    assert_string_equal(diag.where, "blocked");
    assert_holds("kept", "old");
    assert_false(disk_has_name("added"));
    assert_null(disk_find_by_prefix(".", ".pegfall"));
}

TEST(a_tool_is_fed_through_its_standard_input)
{
    struct diag diag = {0};
    struct sandbox sandbox;
    struct buffer copy = {0};
    assert_true(
        sandbox_open(&sandbox, "dd", &diag) && sandbox_launch_fed(&sandbox, "of=copy", &diag) &&
        sandbox_feed(&sandbox, "one ", 4, &diag) && sandbox_feed(&sandbox, "two", 3, &diag) &&
        sandbox_collect(&sandbox, "copy", 100, &copy, &diag));
    assert_string_equal(buffer_text(&copy), "one two");
    buffer_free(&copy);
    sandbox_close(&sandbox);
}

TEST(a_tool_that_stops_listening_is_an_error_in_its_own_words)
{
    static const char block[1 << 16];
    struct diag diag = {0};
    struct sandbox sandbox;
    assert_true(sandbox_open(&sandbox, "dd", &diag) &&
                sandbox_launch_fed(&sandbox, "nonsense", &diag));
    while (sandbox_feed(&sandbox, block, sizeof block, &diag))
        continue;
    assert_non_null(strstr(diag.message, "status 1"));
    assert_non_null(strstr(diag.message, "nonsense"));
    sandbox_close(&sandbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_commit_that_fails_halfway_puts_the_old_files_back),
        cmocka_unit_test(a_tool_is_fed_through_its_standard_input),
        cmocka_unit_test(a_tool_that_stops_listening_is_an_error_in_its_own_words),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, remove_folder);
}
