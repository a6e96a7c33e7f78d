#include "romlink/coco3/pace/picture_costs.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/coco3/player/events.h"

static int repair_cycles(const struct picture_costs *costs, const struct tile_rect *rect)
{
    const struct player_timing *timing = &costs->layout->player->timing;
    if (rect->columns == 0)
        return 0;
    int cycles =
        timing->repair + rect->rows * (timing->repair_row + rect->columns * timing->repair_cell);
    for (int row = rect->row; row < rect->row + rect->rows; row++)
        for (int column = rect->column; column < rect->column + rect->columns; column++) {
            const int tile = scenery_tile(&costs->program->scenery, column, row);
            if (tile)
                cycles += timing->repair_tile + costs->layout->routines.tiles[tile].draw.cycles;
        }
    return cycles;
}

static int frame_cycles(const struct picture_costs *costs, const struct pass_timing *pass,
                        int index, bool is_first)
{
    const struct body_motion *motion = &costs->program->motion;
    const struct body_frame *now = &motion->frames[index];
    const bool slides = floor_div(motion_address_before(motion, index), BLOCK_BYTES) !=
                        floor_div(now->address, BLOCK_BYTES);
    const bool jumps = !is_first && costs->layout->motion.records[index].follows_jump;
    return pass->body + slides * pass->slide + jumps * pass->jump +
           (now->damage.columns > 0) * pass->repair;
}

static void add_launch(const struct picture_costs *costs, const struct body_launch *launch)
{
    const struct program *program = costs->program;
    const struct player_timing *timing = &costs->layout->player->timing;
    const int end = launch->start + launch->length;
    for (int frame = launch->start; frame < int_min(end, program->play_span.frames); frame++) {
        const int index = launch->first_frame + frame - launch->start;
        const struct body_frame *now = &program->motion.frames[index];
        const struct routine_pair *pose =
            &costs->layout->routines.poses[poses_find(&program->poses, launch, now)];
        const bool is_first = frame == launch->start;
        struct frame_cost *cost = &costs->frames[frame];
        cost->draw += frame_cycles(costs, &timing->draw, index, is_first) + pose->draw.cycles;
        cost->move += frame_cycles(costs, &timing->move, index, is_first);
        cost->erase += timing->job + pose->erase.cycles + repair_cycles(costs, &now->damage);
    }
    if (end < program->play_span.frames) {
        costs->frames[end].draw += timing->draw.expiry;
        costs->frames[end].move += timing->move.expiry;
    }
}

void costs_open(struct picture_costs *costs, const struct program *program,
                const struct memory_layout *layout)
{
    *costs = (struct picture_costs){program, layout,
                                    NEW_ARRAY(struct frame_cost, program->play_span.frames),
                                    events_cycles(program, layout)};
    for (int i = 0; i < program->motion.launch_count; i++)
        add_launch(costs, &program->motion.launches[i]);
}

void costs_close(struct picture_costs *costs)
{
    free(costs->frames);
    free(costs->events);
}

/* One line of tiles, as it enters a plane or leaves it. */
static int strip_cycles(const struct picture_costs *costs, const struct strip_timing *timing,
                        struct tile_rect strip, bool enters)
{
    int cycles = 0;
    for (int row = strip.row; row < strip.row + strip.rows; row++)
        for (int column = strip.column; column < strip.column + strip.columns; column++) {
            const int tile = scenery_tile(&costs->program->scenery, column, row);
            const struct routine_pair *pair = &costs->layout->routines.tiles[tile];
            cycles += (tile ? timing->tile : 0) + (enters ? pair->draw.cycles : pair->erase.cycles);
        }
    return cycles;
}

/* The first column and row of tiles that a plane holds. */
static struct view plane_corner(const struct program *program, int frame, int lag)
{
    const struct view view = camera_view(&program->play_span.camera, int_max(frame, 0));
    return (struct view){(view.x - program->scenery.corner.x - lag) / TILE_SIDE,
                         (view.y - program->scenery.corner.y - lag) / TILE_SIDE};
}

static int scroll_cycles(const struct picture_costs *costs, int stale, int frame, int lag)
{
    const struct player_timing *timing = &costs->layout->player->timing;
    const struct strip_timing *across = &timing->across, *down = &timing->down;
    const struct view from = plane_corner(costs->program, stale, lag);
    const struct view to = plane_corner(costs->program, frame, lag);
    const bool right = to.x > from.x, lower = to.y > from.y;
    int cycles = 0;
    for (int x = int_min(from.x, to.x); x < int_max(from.x, to.x); x++)
        cycles +=
            across->move +
            strip_cycles(costs, across, (struct tile_rect){x, from.y, 1, PLANE_ROWS}, !right) +
            strip_cycles(costs, across,
                         (struct tile_rect){x + PLANE_COLUMNS, from.y, 1, PLANE_ROWS}, right);
    for (int y = int_min(from.y, to.y); y < int_max(from.y, to.y); y++)
        cycles += down->move +
                  strip_cycles(costs, down, (struct tile_rect){to.x, y, PLANE_COLUMNS, 1}, !lower) +
                  strip_cycles(costs, down,
                               (struct tile_rect){to.x, y + PLANE_ROWS, PLANE_COLUMNS, 1}, lower);
    return cycles;
}

int costs_picture(const struct picture_costs *costs, int stale, int shown, int frame)
{
    const struct program *program = costs->program;
    const struct play_span *play_span = &program->play_span;
    const struct player_timing *timing = &costs->layout->player->timing;
    int cycles =
        timing->picture + timing->draw.end + costs->frames[play_span_fold(play_span, frame)].draw;
    cycles += stale < 0 ? timing->reveal : costs->frames[play_span_fold(play_span, stale)].erase;
    if (play_span->scrolls)
        cycles += scroll_cycles(costs, stale, frame, 0) +
                  scroll_cycles(costs, stale, frame, ODD_PLANE_LAG);

    for (int field = shown; field < frame; field++) {
        const int next = play_span_fold(play_span, field + 1);
        const int sounding =
            field < 0 ? 0 : program->sounds[play_span_fold(play_span, field)].interrupts;
        cycles += timing->border_interrupt + sounding * timing->timer_interrupt + timing->frame +
                  costs->events[next];
        if (field + 1 < frame)
            cycles += timing->events + timing->skip + timing->jump + timing->skipped_frame +
                      timing->move.end + costs->frames[next].move;
    }
    return cycles;
}
