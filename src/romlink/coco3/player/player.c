#include "romlink/coco3/player/player.h"

#include "lib/base/memory.h"
#include "romlink/coco3/asm_sources.h"
#include "romlink/coco3/media/loader.h"
#include "romlink/coco3/player/events.h"

enum {
    CAMERA_UNITS = 256 / TILE_SIDE, /* to a pixel */
    VIDEO_STEP = 16, /* bytes: two units of $FF9E, since an odd value can crash a 1986 GIME */
    MOST_TABLE_BYTES = 29 << 10, /* the code and the stock of launches have the rest of 32K */
    BODY_BYTES = 12,
    JOB_BYTES = 6,
};

int player_symbol(const struct player *player, const char *name)
{
    return assembly_symbol(&player->code, name);
}

/* A body's job, and under it a repair or the bytes that it has saved. */
static int body_stack(const struct program *program)
{
    return JOB_BYTES + (program->motion.saves ? program->poses.most_saved : JOB_BYTES);
}

static bool check_tables(const struct program *program, struct diag *diag)
{
    const int map = program->scenery.columns * program->scenery.rows;
    const int poses = program->poses.count * POSE_ENTRY_BYTES;
    const int bodies = program->motion.most_listed * (BODY_BYTES + 2 * body_stack(program));
    const int total = map + poses + bodies + program->scenery.tile_count * POSE_ENTRY_BYTES;
    if (total <= MOST_TABLE_BYTES)
        return true;
    diag_error(diag, AT_SCENE(map > poses + bodies ? "pegs" : "bodies"),
               "the player's tables need %d bytes, but it has %d: the map takes %d, the bodies' "
               "angles and colours %d, and %d bodies in view %d",
               total, MOST_TABLE_BYTES, map, poses, program->visibility.most_at_once, bodies);
    return diag_hint(diag, "make the map smaller, or use fewer angles, colours or bodies");
}

static bool assemble_at(struct player *player, const struct program *program, int origin,
                        struct diag *diag)
{
    const struct scenery *scenery = &program->scenery;
    const struct planes *planes = &program->planes;
    const bool scrolls = program->play_span.scrolls;
    const struct view view = camera_view(&program->play_span.camera, 0);
    const int x = view.x - scenery->corner.x, y = view.y - scenery->corner.y;
    const int video = scrolls ? planes->map_origin : planes_address(planes, x, y);
    const struct asm_symbol symbols[] = {
        {"FIRST_BLOCK", ALL_BLOCKS - player->ram_size / BLOCK_BYTES},
        {"PLAYER", origin},
        {"SCROLLS", scrolls},
        {"SOUNDS", program->show->scene.has_sound},
        {"MOST_BODIES", program->motion.most_listed},
        {"COLOR_PAIRS", program->colors.pair_count},
        {"POSE_COUNT", program->poses.count},
        {"STOCK_COUNT", program->launch_notes.stock_count},
        {"TILE_COUNT", 1 + scenery->tile_count},
        {"OPAQUE", scenery->is_opaque},
        {"SAVES", program->motion.saves},
        {"BODY_STACK", body_stack(program)},
        {"MAP_COLUMNS", scenery->columns},
        {"MAP_ROWS", scenery->rows},
        {"MAP_ORIGIN", planes->map_origin},
        {"PLANE_BLOCKS", planes->spacing},
        {"SCREEN_LINES", planes->lines},
        {"SCREEN_COLUMNS", planes->columns},
        {"VIDEO_ORIGIN", video / VIDEO_STEP * 2},
        {"STILL_COLUMN", video % VIDEO_STEP / 2},
        {"CAMERA_X", x * CAMERA_UNITS},
        {"CAMERA_Y", y * CAMERA_UNITS},
        {"ODD_LAG", ODD_PLANE_LAG * CAMERA_UNITS},
        ASM_CONSTANT(PLANE_COLUMNS),
        ASM_CONSTANT(PLANE_ROWS),
        ASM_CONSTANT(MOST_STEPS),
        ASM_CONSTANT(STEP_CODES),
        ASM_CONSTANT(MOTION_JUMP),
        ASM_CONSTANT(RUNS_END),
        ASM_CONSTANT(LAUNCH_BYTES),
        ASM_CONSTANT(COLOR_SET_BYTES),
        ASM_CONSTANT(MOST_NOTES),
        ASM_CONSTANT(VOLUME_LOW_BITS),
        ASM_CONSTANT(SOUND_FADE),
        ASM_CONSTANT(SOUND_FLOOR),
    };
    return coco3_assemble("player.asm", symbols, COUNT_OF(symbols), &player->code, diag);
}

bool player_assemble(struct player *player, const struct program *program, int ram_size,
                     struct diag *diag)
{
    *player = (struct player){.ram_size = ram_size};
    if (!check_tables(program, diag) || !assemble_at(player, program, RESIDENT_START, diag))
        return false;
    const int slack = player_symbol(player, "DIRECT") - player_symbol(player, "PlayerEnd");
    assembly_free(&player->code);
    if (!assemble_at(player, program, RESIDENT_START + slack, diag))
        return false;
    player->timing = timing_measure(&player->code);
    return loader_assemble(program, &player->code, false, &player->boot, diag);
}

void player_free(struct player *player)
{
    assembly_free(&player->code);
    assembly_free(&player->boot);
}

/* Takes the bytes out of `table`. */
static void store_table(struct memory_layout *layout, const char *label, struct stream *table)
{
    if (table->bytes.size > 0)
        ram_store(&layout->ram, player_symbol(layout->player, label), table->bytes.data,
                  (int)table->bytes.size);
    stream_free(table);
}

static void add_far(struct stream *table, struct far_address at)
{
    STREAM_ADD(table, at.block, WORD_BYTES(at.address));
}

static void store_routine_tables(const struct program *program, struct memory_layout *layout)
{
    const struct routines *routines = &layout->routines;
    struct stream poses = {0}, paints = {0}, blanks = {0};
    for (int pose = 0; pose < program->poses.count; pose++) {
        add_far(&poses, routines->poses[pose].draw.at);
        add_far(&poses, routines->poses[pose].erase.at);
    }
    for (int tile = 0; tile <= program->scenery.tile_count; tile++) {
        add_far(&paints, routines->tiles[tile].draw.at);
        add_far(&blanks, routines->tiles[tile].erase.at);
    }
    store_table(layout, "Poses", &poses);
    store_table(layout, "Paints", &paints);
    store_table(layout, "Blanks", &blanks);
}

static void store_script_tables(const struct program *program, struct memory_layout *layout)
{
    const struct launch_notes *notes = &program->launch_notes;
    struct stream table = {0};
    for (int i = 0; i < notes->stock_count; i++)
        events_add_body(program, layout, &program->motion.launches[notes->stock[i]], &table);
    store_table(layout, "Stock", &table);
    for (int note = 0; note < MOST_NOTES; note++)
        STREAM_ADD(&table, WORD_BYTES(hit_sound_ticks(note)));
    store_table(layout, "Notes", &table);
    add_far(&table, layout->script.records[0].at);
    store_table(layout, "scriptBank", &table);
}

void player_store(const struct program *program, struct memory_layout *layout)
{
    const struct player *player = layout->player;
    const struct assembly *code = &player->code;
    for (const struct asm_statement *line = code->statements;
         line < code->statements + code->statement_count; line++)
        ram_store(&layout->ram, line->address, code->bytes.data + line->offset, line->size);

    const struct scenery *scenery = &program->scenery;

    ram_store(&layout->ram, player_symbol(player, "Map"), scenery->map,
              scenery->columns * scenery->rows);
    store_routine_tables(program, layout);
    store_script_tables(program, layout);

    struct stream table = {0};
    buffer_add(&table.bytes, program->colors.pairs.data, program->colors.pairs.size);
    store_table(layout, "Colors", &table);
    for (int i = 0; i < STEP_CODES; i++) /* the player indexes them by a signed byte */
        STREAM_ADD(&table, WORD_BYTES(program->motion.steps[(i + STEP_CODES / 2) % STEP_CODES]));
    store_table(layout, "Steps", &table);
}
