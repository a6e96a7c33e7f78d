/* A contact sheet: frames at even steps through the clip, or by default a row for each part. */
#include "lib/base/numbers.h"
#include "preview/chart.h"
#include "preview/view.h"

enum { SHEET_COLUMNS = 5, SHEET_ROWS = 4, USUAL_TILE_WIDTH = 320 };

/* In a part it is the middle of each step, which misses the black at both ends. */
static int frame_of_tile(const struct subject *subject, bool by_part, int row, int column)
{
    const struct production *production = subject->playback->production;
    if (by_part)
        return production->starts[row] +
               production->parts[row].script.length * (2 * column + 1) / (2 * SHEET_COLUMNS);
    const int64_t frames = clip_length(production->length, production->loop, subject->clip);
    return subject->clip.from +
           (int)(frames * (row * SHEET_COLUMNS + column) / (SHEET_ROWS * SHEET_COLUMNS));
}

struct canvas view_sheet(const struct subject *subject)
{
    const struct production *production = subject->playback->production;
    const struct renderer *renderer = subject->renderer;
    const bool by_part = production->has_parts && !subject->clip.frames && !subject->clip.from;
    const int rows = by_part ? production->count : SHEET_ROWS;
    const struct point zoom = clip_zoom(renderer, subject->clip, USUAL_TILE_WIDTH);
    const struct point pitch = {renderer->screen.width * zoom.x + CHART_GAP,
                                renderer->screen.height * zoom.y + CHART_LINE + CHART_GAP};
    struct canvas canvas =
        canvas_new(SHEET_COLUMNS * pitch.x + CHART_GAP, rows * pitch.y + CHART_GAP);
    for (int tile = 0; tile < rows * SHEET_COLUMNS; tile++) {
        const int row = tile / SHEET_COLUMNS, column = tile % SHEET_COLUMNS;
        const int frame = frame_of_tile(subject, by_part, row, column);
        struct point at = {CHART_GAP + column * pitch.x, CHART_GAP + row * pitch.y};
        const int width = label_draw(&canvas, at, ALIGN_LEFT, INK_FAINT, "frame %d", frame);
        if (production->has_parts)
            label_draw(&canvas, (struct point){at.x + width, at.y}, ALIGN_LEFT, INK_TEXT,
                       ", part %d", production_moment(production, frame).part);
        at.y += CHART_LINE - CHART_GAP / 2;
        canvas_paste(&canvas, at, playback_frame(subject->playback, frame),
                     renderer->show->scene.tv->palette, zoom);
    }
    return canvas;
}
