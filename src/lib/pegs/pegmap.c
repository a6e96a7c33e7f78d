#include "lib/pegs/pegmap.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/os/file.h"
#include "lib/pegs/batari.h"
#include "lib/pegs/peg_picture.h"
#include "lib/vcs/scroller.h"

#define PEG_MARKS "#Xx*Oo1"
#define SCENERY_MARK "+"
#define EMPTY_MARKS ". 0"

struct map_reader {
    const struct normalizer *normalizer;
    const char *file;       /* the rows are this file's lines; if NULL, */
    const struct place *at; /* they are this list's items */
    int line;               /* from 0 */
    int columns, rows;
    int widest, widest_line;
};

json_t *pegmap_split(const char *text)
{
    json_t *lines = json_array();
    while (*text) {
        size_t length = strcspn(text, "\n");
        json_array_append_new(lines, json_stringn_nocheck(text, length));
        text += length + (text[length] == '\n');
    }
    batari_to_map(lines);
    return lines;
}

/* Takes over `message`. */
static bool refuse(const struct map_reader *map, int column, char *message)
{
    struct diag *diag = map->normalizer->diag;
    if (map->file)
        diag_error_in(diag, map->file, map->line + 1, column + 1, "%s", message);
    else
        diag_error(diag, AT_INDEX(map->at, map->line), "column %d: %s", column + 1, message);
    free(message);
    return false;
}

static void warn(const struct map_reader *map, int column, char *message)
{
    struct diag *diag = map->normalizer->diag;
    if (map->file)
        diag_warn_in(diag, map->file, map->line + 1, column + 1, "%s", message);
    else
        diag_warn(diag, AT_INDEX(map->at, map->line), "%s", message);
    free(message);
}

/* Going by UTF-8's first byte: the alphabets and the ideographs, but not blocks and bullets. */
static bool starts_letter(unsigned char byte)
{
    return isalpha(byte) || (byte >= 0xC3 && byte <= 0xED && byte != 0xE2);
}

static bool is_title(const char *line)
{
    size_t length = strcspn(line, "\n");
    for (size_t i = 0; i < length; i++)
        if (starts_letter((unsigned char)line[i]) && !strchr(PEG_MARKS, line[i]))
            return !memchr(line, '#', length);
    return false;
}

bool pegmap_is_only_a_title(const char *text)
{
    const char *rest = text + strcspn(text, "\n");
    return *text != ';' && is_title(text) && rest[strspn(rest, " \n")] == '\0';
}

static int drawn_length(const char *line)
{
    size_t length = strlen(line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    return (int)length;
}

/* In the normal form. */
static char mark_at(const char *line, int length, int column)
{
    if (column >= length || strchr(EMPTY_MARKS, line[column]))
        return '.';
    return strchr(PEG_MARKS, line[column]) ? '#' : *SCENERY_MARK;
}

/* One that cannot be seen, or that looks like a dot or a space, is known by its number. */
static char *describe_stranger(const char *text)
{
    utf8proc_int32_t character;
    utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
    if (character == '\t')
        return memory_format("a tab has no fixed width in a peg map");
    if (character > ' ' && character <= '~')
        return memory_format("\"%c\" is neither a peg nor an empty cell", *text);
    return memory_format("the character U+%04X is neither a peg nor an empty cell",
                         (unsigned)character);
}

static bool check_marks(const struct map_reader *map, const char *line)
{
    int column = (int)strspn(line, PEG_MARKS SCENERY_MARK EMPTY_MARKS);
    if (!line[column])
        return true;
    refuse(map, column, describe_stranger(line + column));
    return diag_hint(map->normalizer->diag,
                     "draw a peg as # and an empty cell as a dot; start a comment's line with ;");
}

static int twin_of(const struct map_reader *map, int column, bool mirrored)
{
    return mirrored ? 2 * map->columns - 1 - column : column - map->columns;
}

/* The first column that is not what the console makes of the left half, or -1. */
static int first_difference(const struct map_reader *map, const char *line, bool mirrored)
{
    int length = drawn_length(line);
    for (int column = map->columns; column < 2 * map->columns; column++)
        if (mark_at(line, length, column) != mark_at(line, length, twin_of(map, column, mirrored)))
            return column;
    return -1;
}

static bool halves_differ(const struct map_reader *map, const json_t *lines, bool mirrored)
{
    int rows = 0;
    for (size_t i = 0; i < json_array_size(lines) && rows < map->rows; i++) {
        const char *line = json_string_value(json_array_get(lines, i));
        rows += line != NULL;
        if (line && first_difference(map, line, mirrored) >= 0)
            return true;
    }
    return false;
}

static const char *playfield_of(const struct map_reader *map)
{
    return json_string_value(json_object_get(map->normalizer->scene, "playfield"));
}

/* A map of the whole screen shows how its halves go together, unless the scene says. */
static void choose_playfield(struct map_reader *map, const json_t *lines)
{
    if (json_is_string(json_object_get(map->normalizer->given, "playfield")) ||
        !halves_differ(map, lines, false))
        return;
    json_object_set_new(map->normalizer->decided_keys, "playfield", json_true());
    json_object_set_new(map->normalizer->scene, "playfield",
                        json_string(halves_differ(map, lines, true) ? "full" : "mirror"));
}

/* A slip of the finger makes one row of half a map too long, and so the map a full one. */
static void warn_of_lone_wide_row(struct map_reader *map, const json_t *lines, int half)
{
    int wide_rows = 0;
    for (size_t i = 0; i < json_array_size(lines); i++)
        wide_rows += json_is_string(json_array_get(lines, i)) &&
                     drawn_length(json_string_value(json_array_get(lines, i))) > half;
    map->line = map->widest_line;
    if (wide_rows == 1 && map->widest < 2 * half)
        warn(map, half,
             memory_format("only this row has more than %d columns, and it makes the map one of "
                           "the whole screen",
                           half));
}

static bool check_right_half(const struct map_reader *map, const char *line)
{
    const char *playfield = playfield_of(map);
    bool mirrored = strcmp(playfield, "mirror") == 0;
    int column = first_difference(map, line, mirrored);
    if (column < 0)
        return true;
    refuse(map, column,
           memory_format("this cell differs from column %d, but the right half must %s the left",
                         twin_of(map, column, mirrored) + 1, playfield));
    if (map->widest < 2 * map->columns && map->widest_line != map->line)
        return diag_hint(map->normalizer->diag,
                         "%s %d has %d columns, so the map is taken for the whole screen; "
                         "cut each row to %d, or draw both halves",
                         map->file ? "line" : "item", map->widest_line + (map->file != NULL),
                         map->widest, map->columns);
    return diag_hint(map->normalizer->diag, "make them equal, or set \"playfield\": \"full\"");
}

/* Leaves null in place of each line that is not a row, so that line numbers stay true. */
static bool check_lines(struct map_reader *map, json_t *lines, int *row_count)
{
    const int half = normalizer_kernel(map->normalizer)->map_columns;
    int most_columns = half ? 2 * half : MAX_MAP_CELLS;
    bool is_first = true;
    int rows = 0;
    for (map->line = 0; map->line < (int)json_array_size(lines); map->line++) {
        const char *line;
        if (!value_text(json_array_get(lines, (size_t)map->line), AT_INDEX(map->at, map->line),
                        &line, map->normalizer->diag))
            return false;
        bool is_comment = *line == ';', is_row = !is_comment && !(is_first && is_title(line));
        is_first = is_first && is_comment;
        if (!is_row) {
            if (!is_comment)
                warn(map, 0, memory_format("skipping this line as a title; start it with ;"));
            json_array_set_new(lines, (size_t)map->line, json_null());
            continue;
        }
        int length = drawn_length(line);
        if (!check_marks(map, line))
            return false;
        if (length > most_columns)
            return refuse(
                map, most_columns,
                memory_format("the row has %d columns, but the limit is %d", length, most_columns));
        if (!half && length > 0 && rows >= MAX_MAP_CELLS)
            return refuse(map, 0,
                          memory_format("this is row %d of the map, but the limit is %d", rows + 1,
                                        MAX_MAP_CELLS));
        if (length > map->widest) {
            map->widest = length;
            map->widest_line = map->line;
        }
        rows++;
        *row_count = length > 0 ? rows : *row_count;
    }
    return true;
}

static void choose_size(struct map_reader *map, int row_count)
{
    const struct normalizer *normalizer = map->normalizer;
    const struct target *target = normalizer->target;
    int height = normalizer->tv->screen_height;
    if (json_object_get(normalizer->scene, "text"))
        height -= scroller_is_used(normalizer->scene) ? SCROLLER_ROWS : TEXT_STRIP_ROWS;
    map->columns = normalizer_kernel(normalizer)->map_columns;
    map->rows = height / target->peg_cell;
    if (map->columns)
        return;
    map->columns = int_max(map->widest, target->screen_width / target->peg_cell);
    map->rows = int_clamp(row_count, map->rows, MAX_MAP_CELLS);
}

static void add_row(const struct map_reader *map, const char *line, json_t *rows)
{
    char cells[MAX_MAP_CELLS];
    int length = drawn_length(line);
    for (int column = 0; column < map->columns; column++)
        cells[column] = mark_at(line, length, column);
    json_array_append_new(rows, json_stringn(cells, (size_t)map->columns));
}

static bool add_rows(struct map_reader *map, json_t *lines, json_t *rows)
{
    int row_count = 0;
    if (!check_lines(map, lines, &row_count))
        return false;
    choose_size(map, row_count);
    if (map->widest > map->columns)
        choose_playfield(map, lines);
    if (playfield_of(map) && strcmp(playfield_of(map), "full") == 0) {
        warn_of_lone_wide_row(map, lines, map->columns);
        map->columns *= 2;
    }
    for (map->line = 0; map->line < (int)json_array_size(lines); map->line++) {
        const char *line = json_string_value(json_array_get(lines, (size_t)map->line));
        if (!line)
            continue;
        if ((int)json_array_size(rows) < map->rows) {
            if (map->widest > map->columns && !check_right_half(map, line))
                return false;
            add_row(map, line, rows);
        } else if (strpbrk(line, PEG_MARKS SCENERY_MARK)) {
            warn(map, (int)strcspn(line, PEG_MARKS SCENERY_MARK),
                 memory_format("the field has %d rows of cells; leaving out the pegs below it",
                               map->rows));
            break;
        }
    }
    while ((int)json_array_size(rows) < map->rows)
        add_row(map, "", rows);
    return true;
}

static json_t *read_lines(struct normalizer *normalizer, const json_t *value,
                          struct map_reader *map)
{
    if (json_is_array(value)) {
        map->file = normalizer->bare_map_file;
        return json_copy((json_t *)value);
    }
    if (!json_is_string(value)) {
        value_mismatch(value, map->at, "a peg map's path, or a list of its rows", normalizer->diag);
        return NULL;
    }
    struct buffer text = {0};
    map->file = normalizer_path(normalizer, value, map->at);
    if (map->file && peg_picture_is_named(map->file))
        return peg_picture_read(normalizer, map->file);
    if (!map->file || !file_read_text(map->file, MAX_PEG_MAP_BYTES, &text, normalizer->diag))
        return NULL;
    if (text.size == 0)
        diag_warn_in(normalizer->diag, map->file, 0, 0, "the peg map is empty");
    json_t *lines = pegmap_split(buffer_text(&text));
    buffer_free(&text);
    return lines;
}

json_t *pegmap_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    struct map_reader map = {.normalizer = normalizer, .at = at};
    json_t *lines = read_lines(normalizer, value, &map), *rows = json_array();
    bool ok = lines && add_rows(&map, lines, rows);
    json_decref(lines);
    return normalized(rows, ok);
}

bool pegmap_has_scenery(const json_t *scene)
{
    const json_t *rows = json_object_get(scene, "pegs");
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (strchr(json_string_value(json_array_get(rows, i)), *SCENERY_MARK))
            return true;
    return false;
}
