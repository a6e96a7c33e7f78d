/* libFuzzer's entry points. FUZZ_TARGET in the environment picks one of targets.c. */
#include <stdlib.h>
#include <string.h>

#include "mutate.h"
#include "targets.h"

enum { BYTEWISE_ONE_IN = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_target_named(getenv("FUZZ_TARGET"))->run(bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    const enum input_form form = fuzz_target_named(getenv("FUZZ_TARGET"))->form;
    struct rng rng = rng_start(seed, 0);
    struct buffer changed = {0};
    if (form == FORM_VALUES || (form != FORM_TEXT && rng_below(&rng, BYTEWISE_ONE_IN) != 0))
        (form == FORM_PNG ? mutate_png : mutate_json)(bytes, size, &rng, &changed);
    if (changed.size > 0 && changed.size <= room)
        memcpy(bytes, changed.data, size = changed.size);
    else
        size = LLVMFuzzerMutate(bytes, size, room);
    buffer_free(&changed);
    return size;
}
