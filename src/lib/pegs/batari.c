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

/* The first line from `index` on that starts with the word, or else the count of lines. */
static size_t find_line(const json_t *lines, size_t index, const char *word)
{
    while (index < json_array_size(lines) && !starts_with(line_at(lines, index), word))
        index++;
    return index;
}

/* A map's title may start with "playfield:" too, but none of its rows can start with "end". */
void batari_to_map(json_t *lines)
{
    const size_t count = json_array_size(lines);
    const size_t first = find_line(lines, 0, "playfield:"), end = find_line(lines, first, "end");
    for (size_t i = 0; end < count && i < count; i++) {
        const char *line = line_at(lines, i);
        const bool is_row = i > first && i < end && *line && *line != ';';
        json_array_set_new(
            lines, i,
            is_row ? json_sprintf(MARGIN "%.*s" MARGIN, (int)strcspn(line, BLANKS ";"), line)
                   : json_string(";"));
    }
}
