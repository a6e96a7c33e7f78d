/* usage: replay TARGET FILE. Runs one saved case, in an ordinary build. */
#include "lib/base/bounds.h"
#include "lib/os/file.h"
#include "targets.h"

int main(int argc, char **argv)
{
    struct buffer input = {0};
    struct diag diag = {0};
    if (argc != 3 || !file_read(argv[2], MAX_INPUT_BYTES, &input, &diag))
        return 2;
    fuzz_target_named(argv[1])->run(input.data, input.size);
    buffer_free(&input);
    return 0;
}
