/* The layout of these tables is told once, in export_tables.txt. */
#include <ctype.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/vcs/export/export.h"
#include "romlink/vcs/export/folder.h"
#include "romlink/vcs/kernel/tia_graphics.h"
#include "romlink/vcs/link/splice.h"

enum { LARGEST_WORD = 0xFFFF };

static void add_word(struct buffer *bytes, int word)
{
    buffer_add_byte(bytes, word);
    buffer_add_byte(bytes, word >> 8);
}

static bool is_played(const struct script *script, int segment)
{
    for (int i = 0; i < script->count; i++)
        if (script->entries[i].segment == segment)
            return true;
    return false;
}

static void list_sprites(const struct show *show, struct buffer *bytes)
{
    for (const struct sprite *sprite = show->sprites;
         sprite < show->sprites + show->scene.body_count; sprite++)
        for (int frame = 0; frame < sprite->frame_count; frame++)
            for (int y = 0; y < sprite->cell; y++) {
                buffer_add_byte(bytes, player_byte(sprite, frame, y, 0));
                buffer_add_byte(bytes,
                                sprite->cell > PLAYER_WIDTH ? player_byte(sprite, frame, y, 1) : 0);
            }
}

static void list_bodies(const struct show *show, struct buffer *bytes)
{
    for (int body = 0, first = 0; body < show->scene.body_count; body++) {
        add_word(bytes, first);
        add_word(bytes, show->sprites[body].frame_count);
        first += show->sprites[body].frame_count;
    }
}

static void list_playfield(const struct show *show, struct buffer *bytes)
{
    for (int row = 0; row < show->scene.pegs.rows; row++) {
        uint8_t playfield[PLAYFIELD_REGISTERS];
        playfield_bytes(&show->scene, row, 0, playfield);
        buffer_add(bytes, playfield, sizeof playfield);
        buffer_add_byte(bytes, scene_peg_color(&show->scene, row));
    }
}

static void list_right_half(const struct show *show, struct buffer *bytes)
{
    for (int row = 0; row < show->scene.pegs.rows; row++) {
        uint8_t playfield[PLAYFIELD_REGISTERS];
        playfield_bytes(&show->scene, row, 1, playfield);
        buffer_add(bytes, playfield, sizeof playfield);
        buffer_add_byte(bytes, scene_background(&show->scene, row));
    }
}

static void list_shades(const struct show *show, struct buffer *bytes)
{
    for (int i = 0; i < show->scene.body_count; i++) {
        const struct body *body = &show->scene.bodies[i];
        const struct sprite *sprite = &show->sprites[i];
        for (int frame = 0; frame < sprite->frame_count; frame++)
            for (int y = 0; y < sprite->cell; y++)
                buffer_add_byte(bytes, shading_row_color(&body->shading, sprite, frame, y,
                                                         body->colors.codes[0]));
    }
}

static void list_segments(const struct show *show, struct buffer *bytes)
{
    for (int i = 0; i < show->segment_count; i++) {
        add_word(bytes, is_played(&show->script, i) ? show->segments[i].length : 0);
        buffer_add_byte(bytes, show->segments[i].body);
    }
}

static void list_poses(const struct show *show, struct buffer *bytes)
{
    for (int i = 0; i < show->segment_count; i++) {
        const struct segment *segment = &show->segments[i];
        int length = is_played(&show->script, i) ? segment->length : 0;
        for (const struct placement *pose = segment->frames; pose < segment->frames + length;
             pose++) {
            buffer_add_byte(bytes, pose->x);
            buffer_add_byte(bytes, int_clamp(pose->y, INT8_MIN, INT8_MAX));
            buffer_add_byte(bytes, pose->frame);
        }
    }
}

static void list_script(const struct show *show, struct buffer *bytes)
{
    for (int i = 0; i < show->script.count; i++) {
        add_word(bytes, script_wait(&show->script, i));
        add_word(bytes, show->script.entries[i].segment);
        buffer_add_byte(bytes, show->script.entries[i].color);
    }
}

static const struct plain_table {
    const char *name;
    size_t per_line;
    void (*list)(const struct show *show, struct buffer *bytes);
} tables[] = {
    {"Sprites", 16, list_sprites},     {"Bodies", 4, list_bodies},
    {"Playfield", 4, list_playfield},  {"Segments", 3, list_segments},
    {"Poses", 15, list_poses},         {"Script", 5, list_script},
    {"RightHalf", 4, list_right_half}, {"Shades", 16, list_shades},
};

/* The last two are only for a scene with a full playfield or colours by row. */
static int table_count(const struct show *show)
{
    const struct scene *scene = &show->scene;
    const bool has_all =
        scene->has_full_playfield || scene->backgrounds.count > 1 || scene->has_shading;
    return COUNT_OF(tables) - (has_all ? 0 : 2);
}

static void add_constants(const struct show *show, const char *prefix, struct buffer *text)
{
    const struct constant constants[] = {
        {"Rows", show->scene.field.height},     {"Mirrored", show->scene.mirrored},
        {"Background", show->scene.background}, {"BodyCount", show->scene.body_count},
        {"SegmentCount", show->segment_count},  {"EntryCount", show->script.count},
        {"Length", show->script.length},        {"Loops", show->script.loop},
    };
    for (int i = 0; i < COUNT_OF(constants); i++)
        buffer_format(text, "%s%s = %d\n", prefix, constants[i].name, constants[i].value);
}

static char *binary_name(const struct folder *folder, const struct plain_table *table)
{
    return memory_format("%s-%c%s.bin", folder->prefix, tolower(table->name[0]), table->name + 1);
}

/* A binary file cannot be signed, so it counts as an export's own if its source is there. */
static bool claim_binaries(const struct folder *folder, const char *source, int count,
                           struct diag *diag)
{
    bool ok = true;
    for (int i = 0; ok && !folder_holds(folder, source) && i < count; i++) {
        char *name = binary_name(folder, &tables[i]);
        ok = folder_claim(folder, name, diag);
        free(name);
    }
    return ok;
}

/* Writes the binary file, and appends the same bytes to the source. */
static bool write_table(const struct show *show, const struct folder *folder,
                        const struct plain_table *table, struct buffer *text, struct diag *diag)
{
    struct buffer bytes = {0};
    table->list(show, &bytes);
    buffer_format(text, "\n%s%s", folder->prefix, table->name);
    for (size_t i = 0; i < bytes.size; i++) {
        source_start_byte(i, table->per_line, text);
        buffer_format(text, "$%02X", bytes.data[i]);
    }
    buffer_add_byte(text, '\n');
    char *name = binary_name(folder, table);
    bool ok = folder_write(folder, name, &bytes, diag);
    free(name);
    buffer_free(&bytes);
    return ok;
}

static bool check_waits(const struct script *script, struct diag *diag)
{
    for (int i = 0; i < script->count; i++)
        if (script_wait(script, i) > LARGEST_WORD)
            return diag_error(diag, AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), i),
                              "it waits %d frames, but the table holds %d at most",
                              script_wait(script, i), LARGEST_WORD);
    return true;
}

bool export_data(const struct show *show, const char *path, const char *prefix, struct diag *diag)
{
    const struct folder folder = {path, prefix};
    struct buffer text = {0};
    char *name = memory_format("%s-tables.asm", prefix);
    folder_sign(&folder, "; ", "", &text);
    source_add(&folder, vcs_source_text("export/export_tables.txt"), &text);
    add_constants(show, prefix, &text);
    bool ok = check_waits(&show->script, diag) && folder_claim(&folder, name, diag) &&
              claim_binaries(&folder, name, table_count(show), diag);
    for (int i = 0; ok && i < table_count(show); i++)
        ok = write_table(show, &folder, &tables[i], &text, diag);
    ok = ok && folder_write(&folder, name, &text, diag);
    free(name);
    buffer_free(&text);
    return ok;
}
