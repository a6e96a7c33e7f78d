#include "verify/evidence.h"

#include "preview/views/label.h"

enum {
    MARGIN = 16,
    PANELS = 3,
    ZOOM = 2,
    TOP = MARGIN + LETTER_HEIGHT + MARGIN / 2,
    DIMMING = OPAQUE * 3 / 4,
};

static void mark_differences(struct drawing *drawing, struct rect panel, struct point zoom,
                             const struct verdict *verdict)
{
    drawing_tint(drawing, panel, INK_PANEL, DIMMING);
    for (int y = 0; y < verdict->actual.height; y++)
        for (int x = 0; x < verdict->actual.width; x++)
            if (picture_row(&verdict->actual, y)[x] != picture_row(&verdict->expected, y)[x])
                drawing_fill(
                    drawing,
                    (struct rect){panel.x + x * zoom.x, panel.y + y * zoom.y, zoom.x, zoom.y},
                    INK_ALARM);
}

struct drawing evidence_diff(const struct verdict *verdict, const struct palette *palette)
{
    struct point zoom = {ZOOM * verdict->window.lines_per_row, ZOOM};
    int width = verdict->actual.width * zoom.x, height = verdict->actual.height * zoom.y;
    struct drawing drawing = drawing_new(MARGIN + PANELS * (width + MARGIN), TOP + height + MARGIN);
    int left = MARGIN, middle = left + width + MARGIN, right = middle + width + MARGIN;

    label_draw(&drawing, (struct point){left, MARGIN}, ALIGN_LEFT, INK_TEXT,
               "expected: frame %d of the document", verdict->frame);
    drawing_paste(&drawing, (struct point){left, TOP}, &verdict->expected, palette, zoom);
    label_draw(&drawing, (struct point){middle, MARGIN}, ALIGN_LEFT, INK_TEXT, "actual: %s",
               verdict->emulator);
    drawing_paste(&drawing, (struct point){middle, TOP}, &verdict->actual, palette, zoom);
    label_draw(&drawing, (struct point){right, MARGIN}, ALIGN_LEFT, INK_ALARM, "differences");
    drawing_paste(&drawing, (struct point){right, TOP}, &verdict->expected, palette, zoom);
    mark_differences(&drawing, (struct rect){right, TOP, width, height}, zoom, verdict);
    return drawing;
}

struct drawing evidence_snapshot(const struct verdict *verdict, const struct palette *palette)
{
    struct drawing drawing = drawing_new(verdict->actual.width, verdict->actual.height);
    drawing_paste(&drawing, (struct point){0, 0}, &verdict->actual, palette, (struct point){1, 1});
    return drawing;
}
