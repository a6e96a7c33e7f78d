/* What the fuzzer feeds: each reader, and a document through each stage. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

/* FORM_VALUES is JSON whose syntax is left alone, since other targets try the parser. */
enum input_form { FORM_TEXT, FORM_JSON, FORM_VALUES, FORM_PNG };

struct fuzz_target {
    const char *name;
    enum input_form form;
    void (*run)(const uint8_t *bytes, size_t size); /* aborts if a promise is broken */
};

/* Aborts if there is none of that name. */
const struct fuzz_target *fuzz_target_named(const char *name);

#endif
