/* Typed reading of JSON values, with a diagnostic for each way in which one can be wrong. */
#ifndef LIB_JSON_VALUE_H
#define LIB_JSON_VALUE_H

#include <jansson.h>
#include <stdint.h>

#include "lib/base/diag.h"

enum { LONGEST_QUOTE = 40 }; /* of input in a message, in bytes */

/* A NULL value is reported as missing. Numbers may be written 12, 12.0 or "12". */
bool value_number(const json_t *value, const struct place *at, double least, double most,
                  double *number, struct diag *diag);
bool value_int(const json_t *value, const struct place *at, int least, int most, int *number,
               struct diag *diag);
bool value_hundredths(const json_t *value, const struct place *at, int least, int most,
                      int32_t *hundredths, struct diag *diag);
bool value_bool(const json_t *value, const struct place *at, bool *truth, struct diag *diag);
bool value_text(const json_t *value, const struct place *at, const char **text, struct diag *diag);
bool value_array(const json_t *value, const struct place *at, int least, int most,
                 struct diag *diag);
bool value_object(const json_t *value, const struct place *at, struct diag *diag);

/* object[key], or NULL if it is missing or null: both stand for the default. */
json_t *member_given(const json_t *object, const char *key);

/* A new object without the null members, for where one key decides which others there may be. */
json_t *members_given(const json_t *object);

/* Whether it is a string with that word, in any case and with any spaces around it. */
bool value_is_word(const json_t *value, const char *word);

/* One of `choices`, which NULL ends, as for value_is_word. */
bool value_choice(const json_t *value, const struct place *at, const char *const *choices,
                  int *index, struct diag *diag);

/* value_int of object[key]; `at` is the object's place. */
bool member_int(const json_t *object, const struct place *at, const char *key, int least, int most,
                int *number, struct diag *diag);

/* The same, but a missing or null key leaves *number as it is. */
bool optional_int(const json_t *object, const struct place *at, const char *key, int least,
                  int most, int *number, struct diag *diag);

/* Reports that `value` is not what was `expected`, such as "a colour". Returns false. */
bool value_mismatch(const json_t *value, const struct place *at, const char *expected,
                    struct diag *diag);

/* Refuses keys other than `known`, which NULL ends, and "comment"; suggests the nearest. */
bool value_known_keys(const json_t *object, const struct place *at, const char *const *known,
                      struct diag *diag);

/* Where unknown keys are kept: warns of one that is spelt nearly like one of `known`. */
void value_warn_of_slips(const json_t *object, const struct place *at, const char *const *known,
                         struct diag *diag);

/* The word that `typed` most likely meant, or NULL if none is close. */
const char *nearest_word(const char *typed, const char *const *words);

/* A number for a document: an integer if it is whole. */
json_t *number_to_json(double number);
json_t *hundredths_to_json(int64_t hundredths);

#endif
