#include "romlink/coco3/routines/routines.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "romlink/coco3/routines/runs.h"

struct routine_placer {
    const struct routines_request *request;
    struct ram *ram;
    json_t *placed; /* by routine and exit: [block, address, cycles] */
    int bytes;
};

/* Returns its cycles. */
static int add_instruction(struct stream *stream, struct m6809_instruction instruction)
{
    struct m6809_code code;
    m6809_encode(&instruction, &code);
    buffer_add(&stream->bytes, code.bytes, (size_t)code.size);
    stream_end_record(stream);
    return code.cycles;
}

static struct m6809_instruction jump_to(int address)
{
    return (struct m6809_instruction){
        .mnemonic = M6809_JMP, .mode = MODE_EXTENDED, .value = address};
}

/* It ends by a jump to `exit`, or returns if that is NULL. */
static struct placed_routine place_code(struct routine_placer *placer,
                                        const struct routine *routine, const char *exit)
{
    struct stream stream = {.kind = STREAM_CODE};
    const struct m6809_instruction last =
        exit ? jump_to(assembly_symbol(placer->request->player, exit))
             : (struct m6809_instruction){.mnemonic = M6809_RTS};
    int cycles = 0;
    for (int i = 0; i < routine->line_count; i++)
        cycles += add_instruction(&stream, routine->lines[i].instruction);
    cycles += add_instruction(&stream, last);
    ram_place(placer->ram, &stream);

    const struct m6809_instruction joint = jump_to(0);
    struct m6809_code code;
    m6809_encode(&joint, &code);
    const struct placed_routine placed = {stream.records[0].at,
                                          cycles + stream.jumps * code.cycles};
    placer->bytes += (int)stream.bytes.size;
    stream_free(&stream);
    return placed;
}

static struct placed_routine place_once(struct routine_placer *placer, int number, const char *exit)
{
    const struct code_cache *cache = placer->request->cache;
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

/* A draw, and an erase with colour 0. */
static struct routine_pair place_pair(struct routine_placer *placer, struct stencil *stencil,
                                      const char *after_draw, const char *after_erase)
{
    struct code_cache *cache = placer->request->cache;
    struct routine_pair pair = {.draw =
                                    place_once(placer, code_for_draw(cache, stencil), after_draw)};
    stencil_flatten(stencil, 0);
    pair.erase = place_once(placer, code_for_draw(cache, stencil), after_erase);
    return pair;
}

static struct routine_pair place_general(struct routine_placer *placer, int pose)
{
    const struct player_timing *timing = placer->request->timing;
    const bool saves = poses_saves(placer->request->poses, pose);
    struct stream stream = {.kind = STREAM_RUNS};
    struct stencil stencil;
    poses_stencil(placer->request->poses, pose, &stencil);
    const struct runs_count count = runs_write(&stencil, saves, placer->request->player, &stream);
    ram_place(placer->ram, &stream);
    const struct far_address at = stream.records[0].at;
    const struct routine_pair pair = {
        {{at.block, at.address + RUNS_DRAW_ENTRY},
         runs_cycles(&count, stream.jumps, saves ? &timing->save : &timing->paint)},
        {at, runs_cycles(&count, stream.jumps, saves ? &timing->restore : &timing->wipe)},
    };
    placer->bytes += (int)stream.bytes.size;
    stream_free(&stream);
    return pair;
}

static struct routine_pair place_compiled(struct routine_placer *placer, int pose)
{
    const struct poses *poses = placer->request->poses;
    struct code_cache *cache = placer->request->cache;
    struct stencil stencil;
    poses_stencil(poses, pose, &stencil);
    if (!poses_saves(poses, pose))
        return place_pair(placer, &stencil, "NextBody", "NextErase");

    const int number = code_for_saving(cache, &stencil);
    if (cache->routines[number].stack_bytes > poses->most_saved)
        return place_general(placer, pose);
    struct routine_pair pair = {.draw = place_once(placer, number, "NextBody")};
    pair.erase = place_once(placer, number + 1, "NextErase");
    return pair;
}

static struct routine_pair place_tile(struct routine_placer *placer, int number)
{
    const struct scenery *scenery = placer->request->scenery;
    const struct tile *tile = &scenery->tiles[number];
    struct stencil stencil = {0};
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x += 2) {
            const uint8_t paint = (uint8_t)(tile->pixels[y][x] << 4 | tile->pixels[y][x + 1]);
            if (paint || scenery->is_opaque)
                stencil.at[y][x / 2] = (struct stencil_byte){0xFF, paint};
        }
    if (scenery->is_opaque)
        return (struct routine_pair){
            .draw = place_once(placer, code_for_draw(placer->request->cache, &stencil), NULL)};
    return number > 0 ? place_pair(placer, &stencil, NULL, NULL) : (struct routine_pair){0};
}

static int take_bytes(struct routine_placer *placer)
{
    const int bytes = placer->bytes;
    placer->bytes = 0;
    return bytes;
}

void routines_place(struct routines *routines, const struct routines_request *request,
                    struct ram *ram)
{
    const struct poses *poses = request->poses;
    struct routine_placer placer = {request, ram, json_object(), 0};
    *routines = (struct routines){.poses = NEW_ARRAY(struct routine_pair, poses->count)};

    for (int tile = 0; tile <= request->scenery->tile_count; tile++)
        routines->tiles[tile] = place_tile(&placer, tile);
    routines->tile_bytes = take_bytes(&placer);

    int rank = 0;
    for (; rank < poses->used_count && placer.bytes < request->budget; rank++)
        routines->poses[poses->ranked[rank]] = place_compiled(&placer, poses->ranked[rank]);
    routines->compiled_count = rank;

    const int *optional = poses->ranked + poses->used_count;
    int quick = 0;
    for (;
         request->wants_unmasked && quick < poses->optional_count && placer.bytes < request->budget;
         quick++)
        routines->poses[optional[quick]] = place_compiled(&placer, optional[quick]);
    routines->unmasked_count = quick;
    routines->compiled_bytes = take_bytes(&placer);

    for (; rank < poses->used_count; rank++)
        routines->poses[poses->ranked[rank]] = place_general(&placer, poses->ranked[rank]);
    routines->general_bytes = take_bytes(&placer);
    for (; quick < poses->optional_count; quick++)
        routines->poses[optional[quick]] = routines->poses[poses_stand_in(poses, optional[quick])];
    json_decref(placer.placed);
}

void routines_free(struct routines *routines)
{
    free(routines->poses);
    routines->poses = NULL;
}
