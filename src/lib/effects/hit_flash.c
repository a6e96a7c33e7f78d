#include "lib/effects/hit_flash.h"

#include "lib/base/numbers.h"
#include "lib/show/launches.h"
#include "lib/sync/strong_hits.h"

/* A bounce falls between two frames, so the body may be this many pixels clear of its peg. */
enum { REACH = 4 };
enum { MOST_FLIGHTS = 32 };

struct nearest_peg {
    int row, distance; /* squared */
};

static int distance_to_cell(int pixel, int index, int cell)
{
    return int_max(int_max(index * cell - pixel, pixel - (index + 1) * cell + 1), 0);
}

/* Bodies mostly land on pegs, so the lower of two equally near rows is taken. */
static void look_around(const struct scene *scene, int x, int y, struct nearest_peg *nearest)
{
    const struct peg_grid *pegs = &scene->pegs;
    const int cell = scene->field.cell, last_row = (int)floor_div(y + REACH, cell);
    for (int row = int_max(y - REACH, 0) / cell; row <= int_min(last_row, pegs->rows - 1); row++)
        for (int column = (int)floor_div(x - REACH, cell); column * cell <= x + REACH; column++) {
            const int dx = distance_to_cell(x, column, cell), dy = distance_to_cell(y, row, cell);
            const int distance = dx * dx + dy * dy;
            if (peg_at(pegs, floor_mod(column, pegs->columns), row) &&
                (distance < nearest->distance ||
                 (distance == nearest->distance && row > nearest->row)))
                *nearest = (struct nearest_peg){row, distance};
        }
}

/* NO_ROW where it was a wall that the body hit. */
static int nearest_row(const struct scene *scene, const struct sprite *sprite,
                       const struct placement *at)
{
    const struct extent *lit = &sprite->extents[at->frame];
    struct nearest_peg nearest = {NO_ROW, REACH * REACH};
    for (int y = lit->top; y < lit->bottom; y++)
        for (int x = lit->left; x < lit->right; x++)
            if (sprite_pixel(sprite, at->frame, x, y) != PIXEL_CLEAR)
                look_around(scene, at->x + x, at->y + y, &nearest);
    return nearest.row;
}

int row_hit_at(const struct scene *scene, const struct sprite *sprite,
               const struct segment *segment, int age)
{
    struct strong_hit_filter filter = strong_hit_filter_for(scene);
    for (int i = 0; i < segment->hit_count && segment->hits[i].frame <= age; i++) {
        const struct hit *hit = &segment->hits[i];
        if (hit_is_strong(&filter, hit) && hit->frame == age && !hit->on_body)
            return nearest_row(scene, sprite, &segment->frames[age]);
    }
    return NO_ROW;
}

static int lowest_row_hit(const struct show *show, int frame)
{
    struct flight flights[MOST_FLIGHTS];
    const int count = int_min(script_flights(show, frame, flights, MOST_FLIGHTS), MOST_FLIGHTS);
    int row = NO_ROW;
    for (int i = 0; i < count; i++) {
        const struct segment *segment =
            &show->segments[show->script.entries[flights[i].entry].segment];
        row = int_max(
            row, row_hit_at(&show->scene, &show->sprites[segment->body], segment, flights[i].age));
    }
    return row;
}

struct hit_flash hit_flash_at(const struct show *show, const struct effects *effects, int frame)
{
    const bool is_dimmed = effects_at(effects, frame)->flat_brightness < FULL_BRIGHTNESS;
    for (int age = 0; !is_dimmed && age < FLASH_FRAMES && age <= frame; age++) {
        const int row = effects_at(effects, frame - age)->hits_flash
                            ? lowest_row_hit(show, frame - age)
                            : NO_ROW;
        if (row != NO_ROW)
            return (struct hit_flash){row, STRONGEST_FLASH - age * STRONGEST_FLASH / FLASH_FRAMES};
    }
    return (struct hit_flash){NO_ROW, 0};
}
