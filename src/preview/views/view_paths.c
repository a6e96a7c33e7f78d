/* All trails over the pegs, and below them each fall by itself, however many there are. */
#include <math.h>
#include <stdlib.h>

#include "lib/base/numbers.h"
#include "preview/views/chart.h"
#include "preview/views/view.h"

enum {
    PAGE_WIDTH = 960,
    MAX_SIDE = 4096, /* of the large picture */
    FEW_FALLS = 40,  /* more get thin trails, and smaller pictures of their own */
    WIDE_TILE = 228,
    NARROW_TILE = 160,
    TILE_GAP = 16,
    INK_PEG = 0x566078,
    INK_HIT = 0xffffff,
    INK_BODY_HIT = 0xffe040,
    HARD_HIT = 6000, /* hundredths of a pixel a second */
};

/* A picture of the field. */
struct panel {
    struct drawing *drawing;
    const struct scene *scene;
    struct rect area;
    double zoom;
    int pen, opacity;
};

static void draw_pegs(const struct panel *panel)
{
    const struct peg_grid *pegs = &panel->scene->pegs;
    double side = panel->scene->field.cell * panel->zoom;
    drawing_fill(panel->drawing, panel->area, INK_PANEL);
    for (int row = 0; row < pegs->rows; row++) {
        for (int column = 0; column < pegs->columns; column++) {
            if (!cell_is_drawn(pegs, column, row))
                continue;
            int x = (int)(column * side), y = (int)(row * side);
            struct rect peg = {x, y, int_max(1, (int)((column + 1) * side) - x),
                               int_max(1, (int)((row + 1) * side) - y)};
            peg = rect_clip(peg, panel->area.width, panel->area.height);
            peg.x += panel->area.x;
            peg.y += panel->area.y;
            drawing_fill(panel->drawing, peg, peg_at(pegs, column, row) ? INK_PEG : INK_GRID);
        }
    }
}

/* From hundredths of a field pixel. False above and below the field. */
static bool locate(const struct panel *panel, double x, double y, struct point *at)
{
    double width = panel->scene->field.width, wrapped = x / 100 - floor(x / 100 / width) * width;
    if (y < 0 || y / 100 >= panel->scene->field.height)
        return false;
    *at = (struct point){panel->area.x + (int)(wrapped * panel->zoom),
                         panel->area.y + (int)(y / 100 * panel->zoom)};
    return true;
}

static void draw_dot(const struct panel *panel, struct point at, int size, uint32_t rgb)
{
    drawing_tint(panel->drawing, (struct rect){at.x - size / 2, at.y - size / 2, size, size}, rgb,
                 panel->opacity);
}

static void draw_trail(const struct panel *panel, const struct fall *fall, uint32_t rgb)
{
    for (int i = 1; i < fall->length; i++) {
        const struct pose *from = &fall->path[i - 1], *to = &fall->path[i];
        double dx = (double)to->x - from->x, dy = (double)to->y - from->y;
        int steps = (int)fmin(ceil(fmax(fabs(dx), fabs(dy)) / 100 * panel->zoom), MAX_SIDE);
        struct point at;
        for (int step = 0; step < steps; step++)
            if (locate(panel, from->x + dx * step / steps, from->y + dy * step / steps, &at))
                draw_dot(panel, at, panel->pen, rgb);
    }
}

static void draw_diamond(const struct panel *panel, struct point at, int reach, uint32_t rgb)
{
    for (int across = -reach; across <= reach; across++)
        for (int side = -1; side <= 1; side += 2)
            draw_dot(panel, (struct point){at.x + across, at.y + side * (reach - abs(across))},
                     panel->pen, rgb);
}

/* A path that ends before it is below the field is that of a body which got stuck. */
static void draw_stuck_end(const struct panel *panel, const struct fall *fall)
{
    const struct pose *last = &fall->path[fall->length - 1];
    const int reach = 5 * panel->pen;
    struct point at;
    if (!locate(panel, last->x, int_max(last->y, 0), &at))
        return;
    for (int step = -reach; step <= reach; step++)
        for (int side = -1; side <= 1; side += 2)
            drawing_fill(panel->drawing,
                         (struct rect){at.x + step - 1, at.y + side * step - 1, panel->pen + 1,
                                       panel->pen + 1},
                         INK_ALARM);
}

static void draw_marks(const struct panel *panel, const struct fall *fall)
{
    for (int i = 0; i < fall->hit_count; i++) {
        const struct pose *pose = &fall->path[fall->hits[i].frame];
        struct point at;
        const int size = panel->pen * (fall->hits[i].speed >= HARD_HIT ? 5 : 3);
        if (!locate(panel, pose->x, pose->y, &at))
            continue;
        if (fall->hits[i].on_body)
            draw_diamond(panel, at, size + panel->pen, INK_BODY_HIT);
        else
            draw_dot(panel, at, size, INK_HIT);
    }
    draw_stuck_end(panel, fall);
}

/* Each number goes as early on its trail as there is room. */
static void number_trails(const struct panel *panel, const struct show *show)
{
    struct tags tags = {.bounds = panel->area};
    for (int i = 0; i < show->fall_count; i++) {
        const struct fall *fall = &show->falls[i];
        struct point at;
        for (int frame = 0; frame < fall->length; frame++)
            if (locate(panel, fall->path[frame].x, fall->path[frame].y, &at) &&
                tags_add(&tags, panel->drawing, at, i))
                break;
    }
    tags_free(&tags);
}

static void draw_overview(struct panel panel, const struct show *show)
{
    bool few = show->fall_count <= FEW_FALLS;
    panel.pen = few ? 2 : 1;
    panel.opacity = few ? OPAQUE : (int)(OPAQUE * sqrt((double)FEW_FALLS / show->fall_count));
    draw_pegs(&panel);
    for (int i = 0; i < show->fall_count; i++)
        draw_trail(&panel, &show->falls[i], chart_color(i));
    for (int i = 0; i < show->fall_count; i++)
        draw_marks(&panel, &show->falls[i]);
    if (few)
        number_trails(&panel, show);
}

static void draw_tile(const struct panel *panel, const struct show *show, int index)
{
    const struct fall *fall = &show->falls[index];
    const char *name =
        fall->drop < show->scene.drop_count ? show->scene.drops[fall->drop].name : NULL;
    struct point caption = {panel->area.x, panel->area.y - LETTER_HEIGHT};
    int used = label_draw(panel->drawing, caption, ALIGN_LEFT, chart_color(index), "%d ", index);
    caption.x += used;
    label_draw(panel->drawing, caption, ALIGN_LEFT, INK_FAINT, "%.*s",
               int_max(0, (panel->area.width - used) / LETTER_WIDTH), name ? name : "");
    draw_pegs(panel);
    draw_trail(panel, fall, chart_color(index));
    draw_marks(panel, fall);
}

/* As large as `zoom` asks, with neither side over `most`. */
static struct panel panel_of(const struct scene *scene, double zoom, int most)
{
    const struct field *field = &scene->field;
    zoom = fmin(zoom, (double)most / int_max(field->width, field->height));
    return (struct panel){
        .scene = scene,
        .area = {CHART_MARGIN, CHART_TOP, (int)lround(field->width * zoom),
                 (int)lround(field->height * zoom)},
        .zoom = zoom,
        .pen = 1,
        .opacity = OPAQUE,
    };
}

struct drawing view_paths(const struct view_input *input)
{
    const struct show *show = input->renderer->show;
    const struct scene *scene = &show->scene;
    int count = show->fall_count, side = count <= FEW_FALLS ? WIDE_TILE : NARROW_TILE;
    struct panel tile = panel_of(scene, (double)side / scene->field.width, side);
    struct point pitch = {side + TILE_GAP, tile.area.height + CHART_LINE + CHART_GAP};
    int columns = int_max((PAGE_WIDTH + TILE_GAP) / pitch.x, (int)ceil(sqrt(count) / 2));
    int width = int_max(PAGE_WIDTH, columns * pitch.x - TILE_GAP), scale = input->clip.scale;
    struct panel all =
        panel_of(scene, scale ? scale : (double)width / scene->field.width, MAX_SIDE);

    int sheet_top = CHART_TOP + all.area.height;
    struct drawing drawing =
        drawing_new(int_max(width, all.area.width) + 2 * CHART_MARGIN,
                    sheet_top + (int)ceil_div(count, columns) * pitch.y + CHART_MARGIN);
    all.drawing = tile.drawing = &drawing;
    chart_heading(&drawing,
                  "Dots are hits, diamonds hits on bodies; large ones are hard. A cross is stuck.",
                  "Paths of %d fall%s", count, count == 1 ? "" : "s");
    draw_overview(all, show);
    for (int i = 0; i < count; i++) {
        tile.area.x = CHART_MARGIN + i % columns * pitch.x;
        tile.area.y = sheet_top + (i / columns + 1) * pitch.y - tile.area.height;
        draw_tile(&tile, show, i);
    }
    return drawing;
}
