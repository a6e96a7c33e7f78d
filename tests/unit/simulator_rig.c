#include "simulator_rig.h"

#include "unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/doc/doc.h"

/* Lone pegs, ledges, a diagonal, a tall block, a T, and a ledge across the seam. */
#define PEGS                                                                                       \
    "['','','...##.......#','.....#......#','............###','','','','##.......#........##',"    \
    "'','','','','....#####','......#','......#........#','','','','','','.#..........##']"

const char *const ENGINES[] = {"box2d", "fixed"};
const char *const SHAPES[] = {
    "'size':11",
    "'size':[14,2]",
    "'shape':'circle'",
    "'shape':{'polygon':[[0,0],[3,0],[3,8],[8,8],[8,11],[0,11]]}",
    "'shape':{'pixels':['#.......#','.#.....#.','..#...#..','...###...','....#','#...#']}",
};

void rig_open(struct rig *rig, const char *engine, const char *keys, const char *shape,
              const char *material)
{
    char *text = memory_format("{'pegs':" PEGS ",'engine':'%s',%s'bodies':[{%s%s}]}", engine, keys,
                               material, shape);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    struct diag diag = {0};
    rig->doc = doc_parse(&(struct doc_source){.reader = STAGE_SIMULATE}, text, strlen(text), &diag);
    free(text);
    assert_string_equal(diag.message, "");
    scene_read(json_object_get(rig->doc, "scene"), &rig->scene);
    rig->simulator = simulator_new(&rig->scene, &diag);
    assert_non_null(rig->simulator);
    rig->rng = rng_start(1, 0);
}

void rig_close(struct rig *rig)
{
    simulator_free(rig->simulator);
    scene_free(&rig->scene);
    json_decref(rig->doc);
}

struct drop random_drop(struct rig *rig, int speed, int spin)
{
    struct drop drop = {.y = -12};
    drop.x = rng_between(&rig->rng, 1000, 15000) / 100.0;
    drop.angle = rng_between(&rig->rng, -MAX_SPIN, MAX_SPIN);
    drop.vx = rng_between(&rig->rng, -speed, speed);
    drop.vy = rng_between(&rig->rng, -speed, speed);
    drop.spin = rng_between(&rig->rng, -spin, spin);
    return drop;
}

int sample_shape(const struct shape *shape, double (*points)[2])
{
    int count = 0;
    if (shape->kind == SHAPE_ART) {
        const struct xy centre = shape_art_centre(&shape->art, 16);
        for (int y = 0; y < shape->art.height; y++)
            for (int x = 0; x < shape->art.width; x++)
                if (art_pixel(&shape->art, x, y) != PIXEL_CLEAR) {
                    points[count][0] = x + 0.5 - centre.x / 100.0;
                    points[count++][1] = y + 0.5 - centre.y / 100.0;
                }
    }
    for (; shape->kind == SHAPE_CIRCLE && count < 48; count++) {
        points[count][0] = shape->width / 200.0 * cos(count * M_PI / 24);
        points[count][1] = shape->width / 200.0 * sin(count * M_PI / 24);
    }
    for (int i = 0; i < shape->outline.count * 12; i++) {
        const struct xy a = shape->outline.points[i / 12];
        const struct xy b = polygon_point(&shape->outline, i / 12 + 1);
        points[count][0] = (a.x + (b.x - a.x) * (i % 12) / 12.0) / 100;
        points[count++][1] = (a.y + (b.y - a.y) * (i % 12) / 12.0) / 100;
    }
    return count;
}
