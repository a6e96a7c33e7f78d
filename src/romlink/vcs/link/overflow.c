#include "romlink/vcs/link/overflow.h"

#include "lib/base/numbers.h"
#include "romlink/vcs/motion/arc_stream.h"
#include "romlink/vcs/motion/entries.h"

static bool report_crowded_bank(const struct vcs_image *image, int bank, struct diag *diag)
{
    int excess = image->use.ends[bank] - image->room.end;
    if (bank == 1) {
        diag_error(diag, NULL, "music, sounds and text share one bank, and need %d bytes more",
                   excess);
        return diag_hint(diag, "shorten the song or the text");
    }
    diag_error(diag, AT_KEY(NULL, "sprites"),
               "the sprites share one bank with the kernel, and need %d bytes more", excess);
    return diag_hint(diag, "give the bodies fewer \"angles\", or use fewer bodies");
}

static int count_played(const struct vcs_part *part)
{
    int played = 0;
    for (int i = 0; i < part->show->segment_count; i++)
        played += part->arcs[i].count > 0;
    return played;
}

static void suggest_cuts(const struct vcs_part *part, const struct rom_usage *usage,
                         struct buffer *hint)
{
    int played = count_played(part), repeats = part->show->script.count - played;
    int drops = (int)ceil_div(usage->excess_bytes, usage->motion_bytes / played);
    int pauses = part->show->script.length / LONGEST_WAIT - part->show->script.count;
    if (pauses * ENTRY_BYTES >= usage->excess_bytes)
        buffer_format(hint, "shorten the waits (every %d frames take %d bytes), ", LONGEST_WAIT,
                      ENTRY_BYTES);
    if (repeats * ENTRY_BYTES >= usage->excess_bytes)
        buffer_format(hint, "shorten the show by %d launches, ",
                      (int)ceil_div(usage->excess_bytes, ENTRY_BYTES));
    if (drops < played)
        buffer_format(hint, "remove about %d of the %d drops, ", drops, played);
    buffer_format(hint, "%stry a larger \"tolerance\" and fewer \"angles\"",
                  hint->size ? "or " : "");
}

/* A segment lies in one bank. */
static bool report_long_segment(const struct vcs_part *part, const struct vcs_image *image,
                                struct diag *diag)
{
    int room = image->room.end - image->use.code_bytes[image->room.banks - 1];
    const struct table *table = image->linkage.tables;
    for (int i = 0; i < part->show->segment_count; i++) {
        if (part->arcs[i].count == 0)
            continue;
        while (table->home != HOME_ANYWHERE)
            table++;
        int size = (int)table++->bytes.size;
        if (size > room) {
            diag_error(diag, AT_ITEM("segments", i), "it packs to %d bytes, but a bank has %d free",
                       size, room);
            diag_hint(diag, "shorten it, or make its motion smoother");
            return true;
        }
    }
    return false;
}

bool overflow_report(const struct vcs_image *image, struct diag *diag)
{
    const struct vcs_part *part = image->part;
    const struct rom_usage *usage = &image->usage;
    bool is_export = image->is_export;
    for (int bank = 0; bank < 2 && image->room.banks > 1; bank++)
        if (image->use.is_bank_crowded[bank])
            return report_crowded_bank(image, bank, diag);
    if (image->room.banks > 1 && report_long_segment(part, image, diag))
        return false;

    struct buffer hint = {0};
    if (!is_export) {
        diag_error(diag, AT_SCENE("rom"), "the show needs %d bytes more than a %dK cartridge holds",
                   usage->excess_bytes, usage->rom_bytes / 1024);
        if (image->room.banks < MOST_BANKS)
            buffer_add_text(&hint, "set a larger \"rom\", ");
    } else if (usage->rom_bytes < LARGEST_EXPORT) {
        diag_error(diag, AT_SCENE("max_bytes"), "the export needs %d bytes, %d more than these %d",
                   usage->used_bytes, usage->excess_bytes, usage->rom_bytes);
        buffer_add_text(&hint, "raise \"max_bytes\", ");
    } else {
        diag_error(diag, NULL, "the export needs %d bytes, %d more than the %d that fit a bank",
                   usage->used_bytes, usage->excess_bytes, usage->rom_bytes);
        buffer_add_text(&hint, "search with \"max_bytes\" set, ");
    }
    suggest_cuts(part, usage, &hint);
    diag_hint(diag, "%s", buffer_text(&hint));
    buffer_free(&hint);
    return false;
}
