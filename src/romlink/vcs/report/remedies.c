#include "romlink/vcs/report/remedies.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/vcs/motion/arc_stream.h"
#include "romlink/vcs/motion/entries.h"

/* Tables fall differently into pages and banks after a change, which can cost this much. */
enum { REPACKING_BYTES = 48, ANGLES_STEP = 8, FEWEST_ANGLES = 4 };

void remedy_add(struct buffer *hint, const char *format, ...)
{
    char text[sizeof((struct diag *)NULL)->hint];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_format(hint, "%s%s", hint->size ? "; or " : "", text);
}

static bool serves(const struct rom_item *item, int part, const char *purpose)
{
    return item->part == part && strcmp(rom_item_purpose(item), purpose) == 0;
}

static int bytes_serving(const struct rom_items *items, int part, const char *purpose)
{
    int bytes = 0;
    for (const struct rom_item *item = items->all; item < items->end; item++)
        bytes += serves(item, part, purpose) ? item->size : 0;
    return bytes;
}

/* " in parts[2]", or nothing. */
struct part_words {
    char text[32];
};

static struct part_words in_part(const struct vcs_image *image, int part)
{
    struct part_words words = {""};
    if (image->show->has_parts)
        snprintf(words.text, sizeof words.text, " in parts[%d]", part);
    return words;
}

void remedy_fewer_angles(const struct vcs_image *image, int part, int excess, struct buffer *hint)
{
    const struct show *show = image->show->parts[part].show;
    int bytes = bytes_serving(&image->items, part, "sprites"), most = 0;
    for (int i = 0; i < show->scene.body_count; i++)
        most = int_max(most, show->sprites[i].angles);
    /* A body with fewer angles than the new number is left as it is, and so saves nothing. */
    for (int angles = (most - 1) / ANGLES_STEP * ANGLES_STEP; angles >= FEWEST_ANGLES;
         angles -= angles > ANGLES_STEP ? ANGLES_STEP : FEWEST_ANGLES) {
        int frames = 0, kept = 0;
        for (const struct sprite *sprite = show->sprites;
             sprite < show->sprites + show->scene.body_count; sprite++) {
            frames += sprite->frame_count;
            kept += (int)ceil_div(sprite->frame_count * int_min(angles, sprite->angles),
                                  sprite->angles);
        }
        if (frames > 0 && bytes - bytes * kept / frames >= excess + REPACKING_BYTES) {
            remedy_add(hint, "give the bodies%s at most %d \"angles\"", in_part(image, part).text,
                       angles);
            return;
        }
    }
}

/* The code that goes with the tables is more than the plain colours that come back. */
void remedy_no_effects(const struct vcs_image *image, int part, int excess, struct buffer *hint)
{
    const int bytes = bytes_serving(&image->items, part, "effects");
    if (bytes >= excess + REPACKING_BYTES)
        remedy_add(hint, "leave out the effects%s, whose tables take %d bytes",
                   in_part(image, part).text, bytes);
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Returns how many segments are played. `drops` gets how many of the smallest hold `bytes`. */
static int count_drops(const struct rom_items *items, int part, int bytes, int *drops)
{
    int *sizes = NEW_ARRAY(int, items->end - items->all), played = 0;
    for (const struct rom_item *item = items->all; item < items->end; item++)
        if (serves(item, part, MOTION_PURPOSE))
            sizes[played++] = item->size;
    qsort(sizes, (size_t)played, sizeof *sizes, compare_ints);
    for (*drops = 0; *drops < played && bytes > 0; ++*drops)
        bytes -= sizes[*drops];
    free(sizes);
    return played;
}

void remedy_less_motion(const struct vcs_image *image, int part, int excess, struct buffer *hint)
{
    const struct script *script = &image->show->parts[part].show->script;
    const struct part_words where = in_part(image, part);
    int bytes = excess + REPACKING_BYTES, entries = (int)ceil_div(bytes, ENTRY_BYTES), drops;
    int played = count_drops(&image->items, part, bytes, &drops);
    if (entries <= script->length / LONGEST_WAIT - script->count)
        remedy_add(hint, "shorten the waits%s by %d frames in all", where.text,
                   entries * LONGEST_WAIT);
    if (entries <= script->count - played)
        remedy_add(hint, "shorten the show%s to %d frames", where.text,
                   script->entries[script->count - entries].start);
    if (drops < played)
        remedy_add(hint, "remove %d of the %d drops%s", drops, played, where.text);
}
