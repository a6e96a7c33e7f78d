/* Each body's frames, in its first colour, over the scene's background. */
#include "lib/base/numbers.h"
#include "preview/views/chart.h"
#include "preview/views/view.h"

enum {
    PAGE_WIDTH = 960,
    USUAL_HEIGHT = 1400,
    MAX_HEIGHT = 32000,
    USUAL_ZOOM = 7,
    LEAST_USUAL_ZOOM = 4,
    LEAST_PITCH = 6 * LETTER_WIDTH,
    CHECKER = OPAQUE / 16
};

struct sprite_grid {
    struct drawing *drawing;
    const struct renderer *renderer;
    int zoom, side, columns, height;
    struct point pitch;
};

static void draw_frame(const struct sprite_grid *sheet, struct point at, int body, int frame)
{
    const struct scene *scene = &sheet->renderer->show->scene;
    const struct sprite *sprite = &sheet->renderer->show->sprites[body];
    const struct palette *palette = scene->tv->palette;
    uint32_t background = color_rgb(palette, scene->background);
    for (int y = 0; y < sprite->cell; y++) {
        const int color = shading_row_color(&scene->bodies[body].shading, sprite, frame, y,
                                            scene->bodies[body].colors.codes[0]);
        for (int x = 0; x < sprite->cell; x++) {
            int code = render_ink(sheet->renderer, body, sprite_pixel(sprite, frame, x, y), color);
            uint32_t rgb = code != NO_COLOR ? color_rgb(palette, code)
                                            : rgb_mix(background, INK_FAINT, (x + y) % 2 * CHECKER);
            drawing_fill(sheet->drawing,
                         (struct rect){at.x + x * sheet->zoom, at.y + y * sheet->zoom, sheet->zoom,
                                       sheet->zoom},
                         rgb);
        }
    }
    label_draw(sheet->drawing,
               (struct point){at.x + sheet->side / 2, at.y + sheet->side + CHART_GAP}, ALIGN_CENTRE,
               INK_FAINT, "%.4g", 360.0 * frame / sprite->angles);
}

static void draw_body(const struct sprite_grid *sheet, int top, int body)
{
    const struct show *show = sheet->renderer->show;
    const struct sprite *sprite = &show->sprites[body];
    label_draw(sheet->drawing, (struct point){CHART_MARGIN, top}, ALIGN_LEFT, INK_TEXT,
               "Body %d, %.32s: %d frame%s for %d angles", body, show->scene.bodies[body].name,
               sprite->frame_count, sprite->frame_count == 1 ? "" : "s", sprite->angles);
    for (int frame = 0; frame < sprite->frame_count; frame++)
        draw_frame(sheet,
                   (struct point){CHART_MARGIN + frame % sheet->columns * sheet->pitch.x,
                                  top + CHART_LINE + frame / sheet->columns * sheet->pitch.y},
                   body, frame);
}

static int body_height(const struct sprite_grid *sheet, int body)
{
    int rows = (int)ceil_div(sheet->renderer->show->sprites[body].frame_count, sheet->columns);
    return CHART_LINE + rows * sheet->pitch.y + CHART_GAP;
}

static struct sprite_grid sheet_at(const struct renderer *renderer, int zoom)
{
    const struct scene *scene = &renderer->show->scene;
    struct sprite_grid sheet = {.renderer = renderer, .zoom = zoom, .height = CHART_TOP};
    sheet.side = scene->kernel->sprite_cell * zoom;
    sheet.pitch = (struct point){int_max(LEAST_PITCH, sheet.side + CHART_GAP),
                                 sheet.side + CHART_LINE + CHART_GAP};
    sheet.columns = int_max(1, PAGE_WIDTH / sheet.pitch.x);
    for (int body = 0; body < scene->body_count; body++)
        sheet.height += body_height(&sheet, body);
    return sheet;
}

/* Many frames are drawn smaller, to keep the page short. */
static struct sprite_grid sheet_for(const struct view_input *input)
{
    int scale = input->clip.scale;
    int least_zoom = scale ? 1 : LEAST_USUAL_ZOOM, most_height = scale ? MAX_HEIGHT : USUAL_HEIGHT;
    struct sprite_grid sheet = sheet_at(input->renderer, scale ? scale : USUAL_ZOOM);
    while (sheet.height > most_height && sheet.zoom > least_zoom)
        sheet = sheet_at(input->renderer, sheet.zoom - 1);
    return sheet;
}

struct drawing view_sprites(const struct view_input *input)
{
    const struct scene *scene = &input->renderer->show->scene;
    struct sprite_grid sheet = sheet_for(input);
    struct drawing drawing = drawing_new(PAGE_WIDTH + 2 * CHART_MARGIN, sheet.height);
    sheet.drawing = &drawing;
    chart_heading(&drawing,
                  "Degrees clockwise. A symmetric body repeats its frames through the turn.",
                  "Sprites");
    for (int body = 0, top = CHART_TOP; body < scene->body_count; body++) {
        draw_body(&sheet, top, body);
        top += body_height(&sheet, body);
    }
    return drawing;
}
