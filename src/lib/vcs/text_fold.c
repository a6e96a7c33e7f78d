#include "lib/vcs/text_fold.h"

#include <stdio.h>
#include <utf8proc.h>

#include "lib/base/memory.h"
#include "lib/json/value.h"
#include "lib/vcs/text.h"

/* Letters that Unicode does not take apart, in lower case, and the punctuation of typesetters. */
static const struct {
    utf8proc_int32_t character;
    const char *spelling;
} spellings[] = {
    {0x00E6, "AE"}, {0x00F0, "D"}, {0x00F8, "O"},  {0x00FE, "TH"},  {0x0111, "D"},  {0x0127, "H"},
    {0x0131, "I"},  {0x0142, "L"}, {0x014B, "N"},  {0x0153, "OE"},  {0x0167, "T"},  {0x00A0, " "},
    {0x00AB, "\""}, {0x00B7, "."}, {0x00BB, "\""}, {0x02BC, "'"},   {0x2010, "-"},  {0x2011, "-"},
    {0x2013, "-"},  {0x2014, "-"}, {0x2018, "'"},  {0x2019, "'"},   {0x201C, "\""}, {0x201D, "\""},
    {0x201E, "\""}, {0x202F, " "}, {0x2212, "-"},  {0x2026, "..."},
};

static bool add_plain(utf8proc_int32_t character, struct buffer *folded)
{
    for (int i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].character == character) {
            buffer_add_text(folded, spellings[i].spelling);
            return true;
        }
    int capital = character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
    buffer_add_byte(folded, capital);
    return font_has(capital);
}

static bool is_letter(utf8proc_int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL ||
           category == UTF8PROC_CATEGORY_LT;
}

/* Only letters lose their marks: a crossed-out equals sign must not become a plain one. */
static bool add_letter(utf8proc_int32_t letter, struct buffer *folded)
{
    utf8proc_int32_t parts[8];
    utf8proc_ssize_t count = utf8proc_decompose_char(
        letter, parts, COUNT_OF(parts),
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK, NULL);
    bool ok = count > 0 && count <= COUNT_OF(parts);
    for (int i = 0; ok && i < count; i++)
        ok = add_plain(parts[i], folded);
    return ok;
}

static bool refuse(utf8proc_int32_t character, int position, const struct place *at,
                   struct diag *diag)
{
    utf8proc_uint8_t bytes[5] = {0};
    char shown[16] = "";
    if (utf8proc_charwidth(character) > 0 && utf8proc_encode_char(character, bytes))
        snprintf(shown, sizeof shown, "\"%s\" ", (const char *)bytes);
    diag_error(diag, at, "character %d, %s(U+%04X), is not in the font", position, shown,
               (unsigned)character);
    if (character == '\n')
        return diag_hint(diag, "give each line as a string of its own");
    return diag_hint(diag, "use Latin letters, digits, spaces and %s", FONT_PUNCTUATION);
}

bool text_fold(const char *line, const struct place *at, struct buffer *folded, struct diag *diag)
{
    const utf8proc_uint8_t *next = (const utf8proc_uint8_t *)line;
    bool after_letter = false;
    for (int position = 1; *next; position++) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate(next, -1, &character);
        if (size < 0)
            return diag_error(diag, at, "character %d is not valid UTF-8", position);
        next += size;
        if (after_letter && utf8proc_category(character) == UTF8PROC_CATEGORY_MN)
            continue; /* an accent that was saved apart from its letter */
        after_letter = is_letter(character);
        if (!(after_letter ? add_letter(character, folded) : add_plain(character, folded)))
            return refuse(character, position, at, diag);
    }
    return true;
}

static bool check_lines(const json_t *lines, const struct place *at, struct diag *diag)
{
    struct buffer folded = {0};
    bool ok = json_is_array(lines)
                  ? value_array(lines, at, 0, TEXT_MAX_LINES, diag)
                  : value_mismatch(lines, at, "a string or a list of strings", diag);
    for (size_t i = 0; ok && i < json_array_size(lines); i++) {
        const char *line;
        ok = value_text(json_array_get(lines, i), AT_INDEX(at, i), &line, diag) &&
             text_fold(line, AT_INDEX(at, i), &folded, diag);
    }
    if (ok && folded.size > TEXT_MAX_CHARACTERS) {
        diag_error(diag, at, "the lines have %zu characters in all, but the limit is %d",
                   folded.size, TEXT_MAX_CHARACTERS);
        ok = diag_hint(diag, "remove %zu of them", folded.size - TEXT_MAX_CHARACTERS);
    }
    buffer_free(&folded);
    return ok;
}

json_t *text_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    if (json_is_false(value) || (json_is_array(value) && json_array_size(value) == 0))
        return json_null();
    json_t *lines = json_is_string(value) ? json_pack("[O]", value) : json_incref((json_t *)value);
    return normalized(lines, check_lines(lines, at, normalizer->diag));
}

json_t *text_normalize_frames(struct normalizer *normalizer, const json_t *value,
                              const struct place *at)
{
    int frames;
    if (!value_int(value, at, TEXT_MIN_FRAMES, TEXT_MAX_FRAMES, &frames, normalizer->diag))
        return NULL;
    return json_object_get(normalizer->scene, "text") ? json_integer(frames) : json_null();
}
