#include "romlink/coco3/memory/memory_layout.h"

#include "romlink/coco3/media/banks.h"
#include "romlink/coco3/pace/pace.h"
#include "romlink/coco3/packing/packed_ram.h"
#include "romlink/coco3/player/events.h"
#include "romlink/coco3/player/player.h"

enum {
    BUDGET_STEP = 128, /* less than any pose's code */
    BEST_PACKING = 3,  /* compiled poses never pack to less than a third */
};

static void lay_out(struct memory_layout *layout, struct program *program,
                    const struct player *player, bool wants_unmasked, int budget)
{
    *layout = (struct memory_layout){
        .player = player, .motion = {.kind = STREAM_MOTION}, .script = {.kind = STREAM_SCRIPT}};
    ram_open(&layout->ram, player->ram_size, program->planes.lines, program->planes.columns,
             player_symbol(player, "Player"));
    const struct routines_request request = {&program->poses, &program->scenery, &player->code,
                                             &player->timing, &program->cache,   wants_unmasked,
                                             budget};
    routines_place(&layout->routines, &request, &layout->ram);
    motion_write(&program->motion, &layout->motion);
    ram_place(&layout->ram, &layout->motion);

    struct picture_costs costs;
    costs_open(&costs, program, layout);
    layout->pace = pace_plan(&costs);
    costs_close(&costs);

    events_place(program, layout);
    player_store(program, layout);
    ram_pack(&layout->ram, &layout->packed);
    const size_t before = layout->packed.size;
    motion_pack(&program->motion, &program->arcs, &layout->motion, &layout->ram, &layout->packed);
    layout->packed_motion_bytes = (int)(layout->packed.size - before);
}

void layout_free(struct memory_layout *layout)
{
    ram_close(&layout->ram);
    routines_free(&layout->routines);
    stream_free(&layout->motion);
    stream_free(&layout->script);
    pace_free(&layout->pace);
    buffer_free(&layout->packed);
}

int layout_rom_excess(const struct memory_layout *layout, int rom_bytes)
{
    return (int)layout->packed.size - banks_room(&layout->player->boot, rom_bytes);
}

bool layout_fits(const struct memory_layout *layout, int rom_bytes)
{
    return layout->ram.missing == 0 && layout_rom_excess(layout, rom_bytes) <= 0;
}

static void fit_budget(struct memory_layout *layout, struct program *program,
                       const struct player *player, bool wants_unmasked, int rom_bytes,
                       int least_budget)
{
    lay_out(layout, program, player, wants_unmasked, BEST_PACKING * rom_bytes);
    if (layout_fits(layout, rom_bytes))
        return;
    int fitting = least_budget, too_much = layout->routines.compiled_bytes;
    layout_free(layout);
    lay_out(layout, program, player, wants_unmasked, fitting);
    while (layout_fits(layout, rom_bytes) && too_much - fitting > BUDGET_STEP) {
        const int budget = (fitting + too_much) / 2;
        struct memory_layout attempt;
        lay_out(&attempt, program, player, wants_unmasked, budget);
        if (layout_fits(&attempt, rom_bytes)) {
            layout_free(layout);
            *layout = attempt;
            fitting = budget;
        } else {
            layout_free(&attempt);
            too_much = budget;
        }
    }
}

/* Unmasked poses may take a larger cartridge, so only a show that drops frames gets them. */
void layout_fit(struct memory_layout *layout, struct program *program, const struct player *player,
                int rom_bytes, int least_budget)
{
    fit_budget(layout, program, player, false, rom_bytes, least_budget);
    if (!layout_fits(layout, rom_bytes) || layout->routines.general_bytes > 0 ||
        !pace_drops_frames(&layout->pace, program->play_span.frames))
        return;
    const int masked_bytes = layout->routines.compiled_bytes;
    layout_free(layout);
    fit_budget(layout, program, player, true, rom_bytes, masked_bytes);
}
