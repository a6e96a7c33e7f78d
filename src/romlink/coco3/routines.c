#include "romlink/coco3/routines.h"

#include <stdlib.h>

#include "common/memory.h"
#include "romlink/coco3/runs.h"
#include "spritec/compiler.h"

struct placer {
    const struct routines_request *request;
    struct ram *ram;
    json_t *placed; /* by routine and exit: [block, address, cycles] */
    int bytes;
};

static char *describe(const struct stencil *stencil)
{
    struct buffer text = {0};
    buffer_add_text(&text, ":");
    for (int row = 0; row < STENCIL_MOST_ROWS; row++)
        for (int column = 0; column < STENCIL_MOST_COLUMNS; column++) {
            const struct stencil_byte *byte = &stencil->at[row][column];
            if (byte->cover)
                buffer_format(&text, "%02x%02x%02x%02x", row, column, byte->cover, byte->paint);
        }
    return (char *)text.data;
}

static int compile_once(struct code_cache *cache, const struct stencil *stencil)
{
    if (!cache->numbers)
        cache->numbers = json_object();
    char *key = describe(stencil);
    if (!json_object_get(cache->numbers, key)) {
        const struct compile_options options = {.effort = EFFORT_QUICK, .free_entry = true};
        cache->routines =
            memory_resize(cache->routines, (size_t)cache->count + 1, sizeof(struct routine));
        cache->routines[cache->count] = (struct routine){0};
        compile_draw(stencil, &options, &cache->routines[cache->count]);
        json_object_set_new(cache->numbers, key, json_integer(cache->count++));
    }
    const int number = (int)json_integer_value(json_object_get(cache->numbers, key));
    free(key);
    return number;
}

void code_cache_free(struct code_cache *cache)
{
    for (int i = 0; i < cache->count; i++)
        routine_free(&cache->routines[i]);
    free(cache->routines);
    json_decref(cache->numbers);
}

/* Returns its cycles. */
static int add_instruction(struct strand *strand, struct m6809_instruction instruction)
{
    struct m6809_code code;
    m6809_encode(&instruction, &code);
    buffer_add(&strand->bytes, code.bytes, (size_t)code.size);
    strand_end_atom(strand);
    return code.cycles;
}

static struct m6809_instruction jump_to(int address)
{
    return (struct m6809_instruction){
        .mnemonic = M6809_JMP, .mode = MODE_EXTENDED, .value = address};
}

/* It starts with U at its top left, and ends by a jump to `exit`, or returns if that is NULL. */
static struct placed_routine place_code(struct placer *placer, const struct routine *routine,
                                        const char *exit)
{
    struct strand strand = {.kind = STRAND_CODE};
    const int entry = routine->entry_offset;
    int cycles = 0;
    if (entry != 0)
        cycles += add_instruction(
            &strand, (struct m6809_instruction){M6809_LEAU, m6809_offset_mode(entry, false),
                                                M6809_U, false, entry});
    for (int i = 0; i < routine->line_count - (exit != NULL); i++)
        cycles += add_instruction(&strand, routine->lines[i].instruction);
    if (exit)
        cycles += add_instruction(&strand, jump_to(assembly_symbol(placer->request->player, exit)));
    ram_place(placer->ram, &strand);

    const struct m6809_instruction joint = jump_to(0);
    struct m6809_code code;
    m6809_encode(&joint, &code);
    const struct placed_routine placed = {strand.atoms[0].at, cycles + strand.jumps * code.cycles};
    placer->bytes += (int)strand.bytes.size;
    strand_free(&strand);
    return placed;
}

static struct placed_routine place_once(struct placer *placer, const struct stencil *stencil,
                                        const char *exit)
{
    struct code_cache *cache = placer->request->cache;
    const int number = compile_once(cache, stencil);
    char *key = memory_format("%d %s", number, exit ? exit : "");
    struct placed_routine placed;
    if (json_unpack(json_object_get(placer->placed, key), "[iii]", &placed.at.block,
                    &placed.at.address, &placed.cycles) != 0) {
        placed = place_code(placer, &cache->routines[number], exit);
        json_object_set_new(placer->placed, key,
                            json_pack("[iii]", placed.at.block, placed.at.address, placed.cycles));
    }
    free(key);
    return placed;
}

static struct routine_pair place_pair(struct placer *placer, struct stencil *stencil,
                                      const char *after_draw, const char *after_erase)
{
    struct routine_pair pair = {.draw = place_once(placer, stencil, after_draw)};
    stencil_flatten(stencil, 0);
    pair.erase = place_once(placer, stencil, after_erase);
    return pair;
}

static struct routine_pair place_general(struct placer *placer, const struct stencil *stencil)
{
    const struct timing *timing = placer->request->timing;
    struct strand strand = {.kind = STRAND_RUNS};
    const struct runs_count count = runs_write(stencil, placer->request->player, &strand);
    ram_place(placer->ram, &strand);
    const struct far_address at = strand.atoms[0].at;
    const struct routine_pair pair = {
        {{at.block, at.address + RUNS_DRAW_ENTRY},
         runs_cycles(&count, strand.jumps, &timing->paint)},
        {at, runs_cycles(&count, strand.jumps, &timing->wipe)},
    };
    placer->bytes += (int)strand.bytes.size;
    strand_free(&strand);
    return pair;
}

/* The bytes that are not blank. */
static void tile_stencil(const struct tile *tile, struct stencil *stencil)
{
    *stencil = (struct stencil){0};
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x += 2) {
            const uint8_t paint = (uint8_t)(tile->pixels[y][x] << 4 | tile->pixels[y][x + 1]);
            if (paint)
                stencil->at[y][x / 2] = (struct stencil_byte){0xFF, paint};
        }
}

static int take_bytes(struct placer *placer)
{
    const int bytes = placer->bytes;
    placer->bytes = 0;
    return bytes;
}

void routines_place(struct routines *routines, const struct routines_request *request,
                    struct ram *ram)
{
    const struct poses *poses = request->poses;
    struct placer placer = {request, ram, json_object(), 0};
    struct stencil stencil;
    *routines = (struct routines){.poses = NEW_ARRAY(struct routine_pair, poses->count)};

    for (int tile = 1; tile <= request->scenery->tile_count; tile++) {
        tile_stencil(&request->scenery->tiles[tile], &stencil);
        routines->tiles[tile] = place_pair(&placer, &stencil, NULL, NULL);
    }
    routines->tile_bytes = take_bytes(&placer);

    int rank = 0;
    for (; rank < poses->used_count && placer.bytes < request->budget; rank++) {
        poses_stencil(poses, poses->ranked[rank], &stencil);
        routines->poses[poses->ranked[rank]] =
            place_pair(&placer, &stencil, "NextBody", "NextErase");
    }
    routines->compiled_count = rank;
    routines->compiled_bytes = take_bytes(&placer);

    for (; rank < poses->used_count; rank++) {
        poses_stencil(poses, poses->ranked[rank], &stencil);
        routines->poses[poses->ranked[rank]] = place_general(&placer, &stencil);
    }
    routines->general_bytes = take_bytes(&placer);
    json_decref(placer.placed);
}

void routines_free(struct routines *routines)
{
    free(routines->poses);
    routines->poses = NULL;
}
