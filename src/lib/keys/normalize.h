/*
 * The means to check a scene's values and put them in the one form that documents hold: every
 * default filled in, every file inlined. Normalizing that form again changes nothing.
 */
#ifndef LIB_KEYS_NORMALIZE_H
#define LIB_KEYS_NORMALIZE_H

#include <jansson.h>

#include "lib/base/diag.h"
#include "lib/target/kernel.h"

struct normalizer {
    const char *folder;        /* that paths are relative to */
    json_t *named_files;       /* an array that gains each path, even one that cannot be read */
    json_t *decided_keys;      /* if not NULL, an object that gains the keys that a file decides */
    const char *bare_map_file; /* if not NULL, "pegs" holds the lines of this file */
    const json_t *given;       /* the scene as it was written */
    json_t *defaults;          /* the target's */
    json_t *scene;             /* the keys that are done so far */
    const struct target *target;
    const struct tv *tv;
    struct diag *diag;
};

/* The rule for one key. Returns the normal form, JSON null to leave it out, or NULL on error. */
typedef json_t *normalize_rule(struct normalizer *normalizer, const json_t *value,
                               const struct place *at);

/* The kernel for the keys that are done so far. */
const struct kernel *normalizer_kernel(const struct normalizer *normalizer);

/* The path to open for a file that the scene names, or NULL after an error. It is borrowed. */
const char *normalizer_path(struct normalizer *normalizer, const json_t *value,
                            const struct place *at);

/* Ends a rule: returns `value` if `ok`, or else releases it and returns NULL. */
json_t *normalized(json_t *value, bool ok);

#define ONLY_ON(target_id) (1u << (target_id))

/* A key of an object in the scene, which is checked by its rule or else is a number. */
struct key {
    const char *name;     /* NULL ends a list */
    const char *fallback; /* JSON; "" if it is required; NULL if it may be absent */
    normalize_rule *rule;
    double least, most;
    bool is_whole;
    unsigned targets; /* those that have it, as ONLY_ON bits; 0 for all */
};

/*
 * Sets the normal form of each of `keys` in `object`, and keeps a comment. A missing or null value
 * is taken from `defaults`, which may be NULL, and else from the key's fallback.
 */
bool normalize_keys(struct normalizer *normalizer, const json_t *given, const json_t *defaults,
                    const struct key *keys, json_t *object, const struct place *at);

/* An object that has no other keys than these. */
json_t *normalize_object(struct normalizer *normalizer, const json_t *given, const json_t *defaults,
                         const struct key *keys, const struct place *at);

/* A list whose items follow `rule`. */
json_t *normalize_list(struct normalizer *normalizer, const json_t *given, int least, int most,
                       normalize_rule *rule, const struct place *at);

/* One of `words`, which NULL ends, in any case. */
json_t *normalize_word(struct normalizer *normalizer, const json_t *given, const char *const *words,
                       const struct place *at);

/* Two numbers from `least` to `most`, the smaller first. */
json_t *normalize_span(struct normalizer *normalizer, const json_t *given, double least,
                       double most, const struct place *at);

normalize_rule normalize_bool, normalize_text, normalize_color;
normalize_rule normalize_colors; /* a colour, or a list of them */

#endif
