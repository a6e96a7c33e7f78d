/*
 * A shade is a body's colours from its bottom row up. They are read with the pixels' index, so they
 * lie on every other byte, and two shades can interleave. The low byte of a shade's address is
 * the frame's entry in pfFrameShades, plus an offset that the launch's colour byte gives.
 */
#include "romlink/vcs/kernel/full/shades.h"

#include "lib/base/numbers.h"
#include "romlink/vcs/effects/dimming.h"
#include "romlink/vcs/kernel/tia_graphics.h"

enum { STRIDE = 2, LAUNCH_ALIGNMENT = 4, MOST_SHADE_ROWS = 16 };

struct shade {
    uint8_t codes[MOST_SHADE_ROWS];
    int rows;
};

struct shade_page {
    uint8_t codes[PAGE_BYTES];
    bool is_used[PAGE_BYTES];
    int size;
};

/* Rows that only pad a short frame take the last colour. */
static struct shade make_shade(const struct shading *shading, int launch, int span, int rows)
{
    struct shade shade = {.rows = rows};
    for (int row = 0; row < rows; row++)
        shade.codes[rows - 1 - row] =
            (uint8_t)shading_color(shading, launch, int_min(row, span - 1), span);
    return shade;
}

/* The bytes that it would add at `start`, or -1 if it cannot lie there. */
static int bytes_added(const struct shade_page *page, const struct shade *shade, int start)
{
    int added = 0;
    for (int row = 0, at = start; row < shade->rows; row++, at += STRIDE) {
        if (at >= PAGE_BYTES || (page->is_used[at] && page->codes[at] != shade->codes[row]))
            return -1;
        added += !page->is_used[at];
    }
    return added;
}

/* Returns where it starts, or -1 if the page is full. */
static int place_shade(struct shade_page *page, const struct shade *shade, bool for_launch)
{
    int best = -1;
    for (int start = 0; start < PAGE_BYTES; start++) {
        const int added = bytes_added(page, shade, start);
        if ((!for_launch || start % LAUNCH_ALIGNMENT < STRIDE) && added >= 0 &&
            (best < 0 || added < bytes_added(page, shade, best)))
            best = start;
    }
    for (int row = 0, at = best; best >= 0 && row < shade->rows; row++, at += STRIDE) {
        page->codes[at] = shade->codes[row];
        page->is_used[at] = true;
        page->size = int_max(page->size, at + 1);
    }
    return best;
}

/* pfTakeColor shifts it left, and adds the bit that falls out. */
static int launch_byte(int start)
{
    return start / 2 + start % 2 * 0x80;
}

/* A list of colours has a shade for each height of frame, and the launch adds nothing. */
static bool place_listed(struct shade_page *page, const struct show *show, int body,
                         uint8_t *frames)
{
    const struct shading *shading = &show->scene.bodies[body].shading;
    const struct sprite *sprite = &show->sprites[body];
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        const struct shade shade = make_shade(shading, 0, shading_span(shading, sprite, frame),
                                              frame_rows(&show->scene, sprite, frame));
        const int start = place_shade(page, &shade, false);
        if (start < 0)
            return false;
        frames[frame] = (uint8_t)start;
    }
    return true;
}

/* Flat bodies all take the tallest one's shades, which can then be shared. */
static int launched_span(const struct show *show, int body)
{
    const struct body *bodies = show->scene.bodies;
    int span = shading_span(&bodies[body].shading, &show->sprites[body], 0);
    for (int i = 0; !bodies[body].shading.is_lit && i < show->scene.body_count; i++)
        if (shading_is_flat(&bodies[i].shading))
            span = int_max(span, shading_span(&bodies[i].shading, &show->sprites[i], 0));
    return span;
}

/* Any other body has a shade for each launch colour, whose lowest rows a short frame skips. */
static bool place_launched(struct shade_page *page, const struct show *show, int body,
                           uint8_t *frames, int *launch_bytes, int color)
{
    const struct shading *shading = &show->scene.bodies[body].shading;
    const struct sprite *sprite = &show->sprites[body];
    const int span = launched_span(show, body);
    const struct shade shade =
        make_shade(shading, color, span, int_max(span, show->scene.kernel->least_rows));
    for (int frame = 0; frame < sprite->frame_count; frame++)
        frames[frame] = (uint8_t)(STRIDE * (shade.rows - frame_rows(&show->scene, sprite, frame)));
    const int start = place_shade(page, &shade, true);
    launch_bytes[color] = launch_byte(start);
    return start >= 0;
}

static bool place_body(struct shade_page *page, const struct show *show, int body, uint8_t *frames,
                       int *colors)
{
    const bool is_listed = show->scene.bodies[body].shading.colors.count > 0;
    int launch_bytes[PAGE_BYTES] = {0};
    bool is_placed[PAGE_BYTES] = {false}, ok = !is_listed || place_listed(page, show, body, frames);
    for (int i = 0; ok && i < show->script.count; i++) {
        const struct entry *entry = &show->script.entries[i];
        if (show->segments[entry->segment].body != body)
            continue;
        if (!is_listed && !is_placed[entry->color])
            ok = place_launched(page, show, body, frames, launch_bytes, entry->color);
        is_placed[entry->color] = true;
        colors[i] = launch_bytes[entry->color];
    }
    return ok;
}

bool link_shades(const struct module_job *job, int *colors)
{
    const struct vcs_part *part = job->part;
    struct shade_page page = {0};
    uint8_t frames[PAGE_BYTES] = {0};
    for (int body = 0; body < job->scene->body_count; body++)
        if (part->first_frames[body] != NOT_PLAYED &&
            !place_body(&page, part->show, body, frames + part->first_frames[body], colors)) {
            diag_error(job->diag, AT_SCENE("bodies"),
                       "their shades take more than the %d rows that the kernel has for them",
                       PAGE_BYTES);
            return diag_hint(job->diag, "use at most 16 colours with \"shading\": true, or three "
                                        "lists of colours");
        }
    link_shade_table(job, page.codes, page.size, frames, part->frame_numbers);
    return true;
}
