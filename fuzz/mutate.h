/* Changes that keep an input well formed, so that it reaches the code behind the parser. */
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include "lib/base/buffer.h"
#include "lib/base/rng.h"

/* libFuzzer's own, which knows only bytes. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

/* Both leave `changed` empty if the input is not of their kind. */
void mutate_json(const uint8_t *bytes, size_t size, struct rng *rng, struct buffer *changed);
void mutate_png(const uint8_t *bytes, size_t size, struct rng *rng, struct buffer *changed);

#endif
