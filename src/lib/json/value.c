#include "lib/json/value.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/buffer.h"
#include "lib/base/numbers.h"

#define BLANKS " \t"

enum { LONGEST_WORD = 32, MOST_SLIPS = 2 };

bool value_mismatch(const json_t *value, const struct place *at, const char *expected,
                    struct diag *diag)
{
    if (!value)
        return diag_error(diag, at, "this is missing; it should be %s", expected);
    if (json_is_object(value) || json_is_array(value))
        return diag_error(diag, at, "found %s, but it should be %s",
                          json_is_object(value) ? "an object" : "a list", expected);
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    diag_error(diag, at, "found %.*s%s, but it should be %s", LONGEST_QUOTE, text,
               strlen(text) > LONGEST_QUOTE ? "..." : "", expected);
    free(text);
    return false;
}

static bool as_number(const json_t *value, double *number)
{
    *number = json_number_value(value);
    if (!json_is_string(value))
        return json_is_number(value);
    const char *text = json_string_value(value);
    char *end;
    *number = strtod(text, &end);
    return end != text && end[strspn(end, BLANKS)] == '\0' && !strpbrk(text, "xX") &&
           isfinite(*number);
}

static bool out_of_range(const json_t *value, const struct place *at, const char *kind,
                         double least, double most, struct diag *diag)
{
    char expected[96];
    snprintf(expected, sizeof expected, "%s from %.16g to %.16g", kind, least, most);
    value_mismatch(value, at, expected, diag);
    const char *text = json_string_value(value);
    if (text && strchr(text, ',') && !text[strspn(text, "-0123456789,")])
        diag_hint(diag, "write a fraction with a point, and thousands without a comma");
    return false;
}

bool value_number(const json_t *value, const struct place *at, double least, double most,
                  double *number, struct diag *diag)
{
    return (as_number(value, number) && *number >= least && *number <= most) ||
           out_of_range(value, at, "a number", least, most, diag);
}

bool value_int(const json_t *value, const struct place *at, int least, int most, int *number,
               struct diag *diag)
{
    double real;
    if (!as_number(value, &real) || real < least || real > most || real != (int)real)
        return out_of_range(value, at, "a whole number", least, most, diag);
    *number = (int)real;
    return true;
}

bool value_hundredths(const json_t *value, const struct place *at, int least, int most,
                      int32_t *hundredths, struct diag *diag)
{
    double number;
    if (!value_number(value, at, least, most, &number, diag))
        return false;
    *hundredths = (int32_t)scaled(number, 100);
    return true;
}

bool value_is_word(const json_t *value, const char *word)
{
    const char *text = json_string_value(value);
    if (!text)
        return false;
    text += strspn(text, BLANKS);
    const size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && !text[length + strspn(text + length, BLANKS)];
}

bool value_bool(const json_t *value, const struct place *at, bool *truth, struct diag *diag)
{
    *truth = json_is_true(value) || value_is_word(value, "true");
    return *truth || json_is_false(value) || value_is_word(value, "false") ||
           value_mismatch(value, at, "true or false", diag);
}

bool value_text(const json_t *value, const struct place *at, const char **text, struct diag *diag)
{
    *text = json_string_value(value);
    return *text || value_mismatch(value, at, "a string", diag);
}

bool value_array(const json_t *value, const struct place *at, int least, int most,
                 struct diag *diag)
{
    if (!json_is_array(value))
        return value_mismatch(value, at, "a list", diag);
    size_t size = json_array_size(value);
    if (size >= (size_t)least && size <= (size_t)most)
        return true;
    const char *plural = size == 1 ? "" : "s";
    if (least == most)
        return diag_error(diag, at, "the list has %zu item%s, but it should have %d", size, plural,
                          least);
    return diag_error(diag, at, "the list has %zu item%s, but it should have from %d to %d", size,
                      plural, least, most);
}

bool value_object(const json_t *value, const struct place *at, struct diag *diag)
{
    return json_is_object(value) || value_mismatch(value, at, "an object", diag);
}

json_t *member_given(const json_t *object, const char *key)
{
    json_t *member = json_object_get(object, key);
    return json_is_null(member) ? NULL : member;
}

json_t *members_given(const json_t *object)
{
    json_t *given = json_object(), *member;
    const char *key;
    json_object_foreach ((json_t *)object, key, member)
        if (!json_is_null(member))
            json_object_set(given, key, member);
    return given;
}

bool value_choice(const json_t *value, const struct place *at, const char *const *choices,
                  int *index, struct diag *diag)
{
    for (*index = 0; choices[*index]; ++*index)
        if (value_is_word(value, choices[*index]))
            return true;
    struct buffer list = {0};
    for (int i = 0; choices[i]; i++)
        buffer_format(&list, "%s\"%s\"", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    value_mismatch(value, at, buffer_text(&list), diag);
    buffer_free(&list);
    return false;
}

bool member_int(const json_t *object, const struct place *at, const char *key, int least, int most,
                int *number, struct diag *diag)
{
    return value_int(json_object_get(object, key), AT_KEY(at, key), least, most, number, diag);
}

bool optional_int(const json_t *object, const struct place *at, const char *key, int least,
                  int most, int *number, struct diag *diag)
{
    return !member_given(object, key) || member_int(object, at, key, least, most, number, diag);
}

/* Letters to add, drop, change or swap with a neighbour. */
static int edit_distance(const char *typed, const char *word)
{
    int rows = (int)strnlen(typed, LONGEST_WORD), columns = (int)strnlen(word, LONGEST_WORD);
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int change = tolower((unsigned char)typed[i - 1]) != word[j - 1];
            cost[i][j] =
                int_min(cost[i - 1][j - 1] + change, int_min(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && typed[i - 1] == word[j - 2] && typed[i - 2] == word[j - 1])
                cost[i][j] = int_min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

const char *nearest_word(const char *typed, const char *const *words)
{
    const char *nearest = NULL;
    int least = (int)strnlen(typed, LONGEST_WORD) / 2 + 1;
    for (; *words; words++) {
        int distance = edit_distance(typed, *words);
        if (distance < least) {
            least = distance;
            nearest = *words;
        }
    }
    return nearest;
}

static bool is_listed(const char *word, const char *const *words)
{
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words;
}

static bool refuse_key(const char *key, const struct place *at, const char *const *known,
                       struct diag *diag)
{
    const char *nearest = nearest_word(key, known);
    diag_error(diag, AT_KEY(at, key), "unknown key \"%.*s\"", LONGEST_QUOTE, key);
    if (nearest)
        return diag_hint(diag, "did you mean \"%s\"?", nearest);
    struct buffer list = {0};
    for (; *known; known++)
        buffer_format(&list, "%s, ", *known);
    diag_hint(diag, "the keys here are %sand comment", buffer_text(&list));
    buffer_free(&list);
    return false;
}

bool value_known_keys(const json_t *object, const struct place *at, const char *const *known,
                      struct diag *diag)
{
    if (!value_object(object, at, diag))
        return false;
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)object, key, member)
        if (strcmp(key, "comment") != 0 && !is_listed(key, known))
            return refuse_key(key, at, known, diag);
    return true;
}

void value_warn_of_slips(const json_t *object, const struct place *at, const char *const *known,
                         struct diag *diag)
{
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)object, key, member) {
        const char *nearest = is_listed(key, known) ? NULL : nearest_word(key, known);
        if (nearest && edit_distance(key, nearest) <= MOST_SLIPS)
            diag_warn(diag, AT_KEY(at, key), "this key is ignored; did you mean \"%s\"?", nearest);
    }
}

json_t *number_to_json(double number)
{
    return is_whole_number(number) ? json_integer((json_int_t)number) : json_real(number);
}

json_t *hundredths_to_json(int64_t hundredths)
{
    return hundredths % 100 ? json_real((double)hundredths / 100) : json_integer(hundredths / 100);
}
