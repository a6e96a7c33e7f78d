#include "lib/pegs/batari.h"

#include <stdbool.h>
#include <string.h>

/* batari Basic draws the 32 middle columns of the 40. */
#define MARGIN "...."
#define BLANKS " \t"

static const char *line_at(const json_t *lines, size_t index)
{
    const char *line = json_string_value(json_array_get(lines, index));
    return line ? line + strspn(line, BLANKS) : "";
}

static bool starts_with(const char *line, const char *word)
{
    return strncasecmp(line, word, strlen(word)) == 0;
}

void batari_to_map(json_t *lines)
{
    const size_t count = json_array_size(lines);
    size_t first = 0;
    while (first < count && !starts_with(line_at(lines, first), "playfield:"))
        first++;
    bool has_ended = false;
    for (size_t i = 0; first < count && i < count; i++) {
        const char *line = line_at(lines, i);
        has_ended = has_ended || (i > first && starts_with(line, "end"));
        const bool is_row = i > first && !has_ended && *line && *line != ';';
        json_array_set_new(
            lines, i,
            is_row ? json_sprintf(MARGIN "%.*s" MARGIN, (int)strcspn(line, BLANKS ";"), line)
                   : json_string(";"));
    }
}
