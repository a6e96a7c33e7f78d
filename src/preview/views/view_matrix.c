/* The separation matrix as a heat map, with the delays written in where they fit. */
#include <limits.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "preview/views/chart.h"
#include "preview/views/view.h"

enum {
    GRID_SIDE = 840,
    LARGEST_CELL = 56,
    LEFT = CHART_MARGIN + 5 * LETTER_WIDTH,
    TOP = CHART_TOP + CHART_LINE,
    KEY_WIDTH = 20,
    KEY_HEIGHT = 240,
    RIGHT = CHART_MARGIN + KEY_WIDTH + CHART_GAP + 5 * LETTER_WIDTH,
};

struct grid {
    struct drawing *drawing;
    const struct separation *separation;
    int cell, least, most;
};

/* From 0 to OPAQUE. It grows lighter all the way, so it reads without colour too. */
static uint32_t heat_color(int heat)
{
    static const uint32_t ramp[] = {0x101848, 0x5a2a8c, 0xc8405a, 0xf59a30, 0xfff4b0, 0xfff4b0};
    int position = heat * (COUNT_OF(ramp) - 2);
    return rgb_mix(ramp[position / OPAQUE], ramp[position / OPAQUE + 1], position % OPAQUE);
}

static void draw_cell(const struct grid *grid, int leader, int follower)
{
    int delay = separation_delay(grid->separation, leader, follower), cell = grid->cell;
    int heat =
        (int)((int64_t)(delay - grid->least) * OPAQUE / int_max(1, grid->most - grid->least));
    struct rect area = {LEFT + follower * cell, TOP + leader * cell, cell, cell};
    drawing_fill(grid->drawing, area, heat_color(heat));
    if (cell > LETTER_HEIGHT && cell >= label_number_width(grid->most) + 2)
        label_draw(grid->drawing,
                   (struct point){area.x + cell / 2, area.y + (cell - LETTER_HEIGHT) / 2 + 2},
                   ALIGN_CENTRE, heat > OPAQUE * 3 / 5 ? INK_PAPER : INK_TEXT, "%d", delay);
}

static void draw_axes(const struct grid *grid)
{
    int count = grid->separation->count, cell = grid->cell;
    int step = chart_step((int)ceil_div(label_number_width(count) + LETTER_WIDTH, cell));
    for (int i = 0; i < count; i += step) {
        int middle = i * cell + cell / 2;
        label_draw(grid->drawing, (struct point){LEFT + middle, CHART_TOP}, ALIGN_CENTRE, INK_TEXT,
                   "%d", i);
        drawing_fill(grid->drawing, (struct rect){LEFT + middle, TOP - CHART_GAP, 1, CHART_GAP},
                     INK_FAINT);
        label_draw(grid->drawing,
                   (struct point){LEFT - 2 * CHART_GAP, TOP + middle - LETTER_HEIGHT / 2 + 2},
                   ALIGN_RIGHT, INK_TEXT, "%d", i);
        drawing_fill(grid->drawing, (struct rect){LEFT - CHART_GAP, TOP + middle, CHART_GAP, 1},
                     INK_FAINT);
    }
}

static void draw_key(const struct grid *grid, int left)
{
    for (int y = 0; y < KEY_HEIGHT; y++)
        drawing_fill(grid->drawing, (struct rect){left, TOP + y, KEY_WIDTH, 1},
                     heat_color(OPAQUE - y * OPAQUE / (KEY_HEIGHT - 1)));
    left += KEY_WIDTH + CHART_GAP;
    label_draw(grid->drawing, (struct point){left, TOP}, ALIGN_LEFT, INK_TEXT, "%d", grid->most);
    label_draw(grid->drawing, (struct point){left, TOP + KEY_HEIGHT - LETTER_HEIGHT + 4},
               ALIGN_LEFT, INK_TEXT, "%d", grid->least);
}

struct drawing view_matrix(const struct view_input *input)
{
    const struct separation *separation = &input->renderer->show->separation;
    int count = separation->count;
    struct grid grid = {
        .separation = separation,
        .cell = int_clamp(GRID_SIDE / int_max(1, count), 1, LARGEST_CELL),
        .least = count ? INT_MAX : 0,
    };
    double total = 0;
    for (int i = 0; i < count * count; i++) {
        grid.least = int_min(grid.least, separation->delays[i]);
        grid.most = int_max(grid.most, separation->delays[i]);
        total += separation->delays[i];
    }

    int side = count * grid.cell;
    struct drawing drawing = drawing_new(LEFT + int_max(side, GRID_SIDE) + RIGHT + CHART_MARGIN,
                                         TOP + int_max(side, KEY_HEIGHT) + CHART_MARGIN);
    grid.drawing = &drawing;
    chart_heading(&drawing,
                  "Frames that a column's segment must wait after a row's. Dark is close.",
                  "Separation of %d segment%s: %.1f frames on average", count,
                  count == 1 ? "" : "s", total / int_max(1, count * count));
    for (int leader = 0; leader < count; leader++)
        for (int follower = 0; follower < count; follower++)
            draw_cell(&grid, leader, follower);
    draw_axes(&grid);
    draw_key(&grid, LEFT + side + CHART_MARGIN);
    return drawing;
}
