/* A contact sheet: frames at even steps through the clip, or by default a row for each part. */
#include "lib/base/numbers.h"
#include "preview/views/chart.h"
#include "preview/views/view.h"

enum { SHEET_COLUMNS = 5, SHEET_ROWS = 4, USUAL_TILE_WIDTH = 320 };

/* In a part it is the middle of each step, which misses the black at both ends. */
static int frame_of_tile(const struct view_input *input, bool by_part, int row, int column)
{
    const struct production *production = input->playback->production;
    if (by_part)
        return production->starts[row] +
               production->parts[row].script.length * (2 * column + 1) / (2 * SHEET_COLUMNS);
    const int64_t frames = clip_length(production->length, production->loop, input->clip);
    return input->clip.from +
           (int)(frames * (row * SHEET_COLUMNS + column) / (SHEET_ROWS * SHEET_COLUMNS));
}

struct drawing view_sheet(const struct view_input *input)
{
    const struct production *production = input->playback->production;
    const struct renderer *renderer = input->renderer;
    const bool by_part = production->has_parts && !input->clip.frames && !input->clip.from;
    const int rows = by_part ? production->count : SHEET_ROWS;
    const struct point zoom = clip_zoom(renderer, input->clip, USUAL_TILE_WIDTH);
    const struct point pitch = {renderer->screen.width * zoom.x + CHART_GAP,
                                renderer->screen.height * zoom.y + CHART_LINE + CHART_GAP};
    struct drawing drawing =
        drawing_new(SHEET_COLUMNS * pitch.x + CHART_GAP, rows * pitch.y + CHART_GAP);
    for (int tile = 0; tile < rows * SHEET_COLUMNS; tile++) {
        const int row = tile / SHEET_COLUMNS, column = tile % SHEET_COLUMNS;
        const int frame = frame_of_tile(input, by_part, row, column);
        struct point at = {CHART_GAP + column * pitch.x, CHART_GAP + row * pitch.y};
        const int width = label_draw(&drawing, at, ALIGN_LEFT, INK_FAINT, "frame %d", frame);
        if (production->has_parts)
            label_draw(&drawing, (struct point){at.x + width, at.y}, ALIGN_LEFT, INK_TEXT,
                       ", part %d", production_moment(production, frame).part);
        at.y += CHART_LINE - CHART_GAP / 2;
        drawing_paste(&drawing, at, playback_frame(input->playback, frame),
                      renderer->show->scene.tv->palette, zoom);
    }
    return drawing;
}
