#include "romlink/vcs/report/overflow.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/numbers.h"
#include "romlink/vcs/image/bank_dealing.h"
#include "romlink/vcs/report/remedies.h"

enum { KILOBYTE = 1024, MOST_PARTS_NAMED = 3 };

static bool give_hint(struct buffer *hint, const char *last_resort, struct diag *diag)
{
    diag_hint(diag, "%s", hint->size ? buffer_text(hint) : last_resort);
    buffer_free(hint);
    return false;
}

static int stub_bytes(const struct rom_items *items)
{
    int bytes = 0;
    for (const struct rom_item *item = items->all; item < items->end; item++)
        bytes += item->home == HOME_EVERY_BANK && !item->is_copy ? item->size : 0;
    return bytes;
}

/* By how much the items that must share a bank with this one are too many for any bank. */
static int group_excess(const struct vcs_image *image, const struct rom_item *member)
{
    int bytes = stub_bytes(&image->items);
    bool is_alone = true;
    for (const struct rom_item *item = image->items.all; item < image->items.end; item++)
        if (items_belong_together(member, item))
            bytes += item->size;
        else if (item->bank == member->bank && !item->is_copy)
            is_alone = false;
    bool has_own_bank = is_alone || !image->show->has_parts;
    return (has_own_bank ? image->use.ends[member->bank] : bytes) - image->room.end;
}

/* An item of a banked image that no larger cartridge would make room for, or NULL. */
static const struct rom_item *find_misfit(const struct vcs_image *image)
{
    int room = image->room.end - stub_bytes(&image->items);
    for (const struct rom_item *item = image->items.all;
         image->room.banks > 1 && item < image->items.end; item++)
        if (item->home == HOME_ANYWHERE
                ? item->size > room
                : item->chunk && item->bank >= 0 && group_excess(image, item) > 0)
            return item;
    return NULL;
}

static bool report_long_segment(const struct vcs_image *image, const struct rom_item *item,
                                struct diag *diag)
{
    int segment = atoi(item->table->name + strcspn(item->table->name, "0123456789"));
    diag_error(diag, AT_ITEM("segments", segment), "it packs to %d bytes, but a bank has %d free",
               item->size, image->room.end - stub_bytes(&image->items));
    return diag_hint(diag, "shorten it, or make its motion smoother");
}

/* `least_cut` is what must go besides, for the show to fit the size that was asked for. */
static bool explain_misfit(const struct vcs_image *image, const struct rom_item *item,
                           int least_cut, struct diag *diag)
{
    struct buffer hint = {0};
    if (item->home == HOME_ANYWHERE)
        return report_long_segment(image, item, diag);
    int excess = group_excess(image, item);
    if (item->home == HOME_FAR) {
        diag_error(diag, NULL, "%s one bank, and %s %d bytes more",
                   image->show->has_parts ? "a song or a text has" : "music, sounds and text share",
                   image->show->has_parts ? "needs" : "need", excess);
        return diag_hint(diag, "shorten the song or the text by that much");
    }
    diag_error(diag, AT_KEY(NULL, "sprites"),
               "the sprites share one bank with the kernel, and need %d bytes more", excess);
    remedy_fewer_angles(image, item->part, int_max(excess, least_cut), &hint);
    if (hint.size == 0 && least_cut > excess) {
        remedy_fewer_angles(image, item->part, excess, &hint);
        buffer_add_text(&hint, hint.size ? ", and leave \"rom\" at \"auto\"" : "");
    }
    return give_hint(&hint, "use fewer bodies", diag);
}

static void report_misfit(const struct vcs_image *image, const struct rom_item *item, int least_cut,
                          struct diag *diag)
{
    vcs_show_name_part(image->show, item->part, diag);
    explain_misfit(image, item, least_cut, diag);
    vcs_show_name_part(image->show, NO_PART, diag);
}

/* The smallest larger size that holds the show, or 0. True if it reported what no size can hold. */
static bool try_larger_sizes(const struct vcs_image *image, int *fitting, struct diag *diag)
{
    const struct rom_item *misfit = find_misfit(image);
    if (misfit) {
        report_misfit(image, misfit, 0, diag);
        return true;
    }
    bool is_reported = false;
    *fitting = 0;
    for (int banks = 2 * image->room.banks; !*fitting && !is_reported && banks <= MOST_BANKS;
         banks *= 2) {
        struct vcs_image larger = vcs_image_for_cartridge(image->show, banks * BANK_BYTES);
        if (vcs_image_lay_out(&larger, 0, &(struct diag){0})) {
            *fitting = banks * BANK_BYTES;
        } else if (larger.usage.excess_bytes > 0 && (misfit = find_misfit(&larger))) {
            report_misfit(&larger, misfit, image->usage.excess_bytes, diag);
            is_reported = true;
        }
        vcs_image_free(&larger);
    }
    return is_reported;
}

/* The part with the most bytes of its own, among those that are not named yet. */
static int next_largest_part(const struct vcs_image *image, uint64_t *named)
{
    int best = 0, most = -1;
    for (int i = 0; i < image->show->part_count; i++) {
        int own = *named >> i & 1 ? -1 : part_cost(&image->items, i).own;
        best = own > most ? i : best;
        most = int_max(most, own);
    }
    *named |= (uint64_t)1 << best;
    return best;
}

/* Names the largest parts, and what to cut from the first of them that can spare enough. */
static void blame_parts(const struct vcs_image *image, struct buffer *names, struct buffer *hint)
{
    int excess = image->usage.excess_bytes;
    size_t before = hint->size;
    uint64_t named = 0;
    for (int i = 0; i < int_min(image->show->part_count, MOST_PARTS_NAMED); i++) {
        int part = next_largest_part(image, &named), own = part_cost(&image->items, part).own;
        buffer_format(names, "%s parts[%d] %s%d", i == 0 ? ";" : ",", part, i == 0 ? "takes " : "",
                      own);
        if (hint->size == before)
            remedy_less_motion(image, part, excess, hint);
        if (hint->size == before && own > excess && image->show->part_count > 1)
            remedy_add(hint, "leave out parts[%d]", part);
    }
}

static bool report_cartridge(const struct vcs_image *image, struct diag *diag)
{
    const struct rom_usage *usage = &image->usage;
    struct buffer names = {0}, hint = {0};
    int fitting = 0;
    if (try_larger_sizes(image, &fitting, diag))
        return false;
    if (fitting)
        remedy_add(&hint, "set \"rom\" to \"%dk\"", fitting / KILOBYTE);
    if (image->show->has_parts) {
        blame_parts(image, &names, &hint);
    } else {
        remedy_less_motion(image, 0, usage->excess_bytes, &hint);
        remedy_fewer_angles(image, 0, usage->excess_bytes, &hint);
        remedy_no_effects(image, 0, usage->excess_bytes, &hint);
    }
    diag_error(diag, AT_SCENE("rom"), "the show needs %d bytes more than %s %dK cartridge holds%s",
               usage->excess_bytes, usage->rom_bytes == 8 * KILOBYTE ? "an" : "a",
               usage->rom_bytes / KILOBYTE, buffer_text(&names));
    buffer_free(&names);
    return give_hint(&hint, "no one change is enough; --map shows where the bytes go", diag);
}

static bool report_export(const struct vcs_image *image, struct diag *diag)
{
    const struct rom_usage *usage = &image->usage;
    struct buffer hint = {0};
    if (usage->rom_bytes < LARGEST_EXPORT)
        diag_error(diag, AT_SCENE("max_bytes"), "the export needs %d bytes, %d more than these %d",
                   usage->used_bytes, usage->excess_bytes, usage->rom_bytes);
    else
        diag_error(diag, NULL, "the export needs %d bytes, %d more than the %d that fit a bank",
                   usage->used_bytes, usage->excess_bytes, usage->rom_bytes);
    if (usage->used_bytes <= LARGEST_EXPORT)
        remedy_add(&hint, "raise \"max_bytes\" to %d", usage->used_bytes);
    remedy_less_motion(image, 0, usage->excess_bytes, &hint);
    remedy_fewer_angles(image, 0, usage->excess_bytes, &hint);
    remedy_no_effects(image, 0, usage->excess_bytes, &hint);
    return give_hint(&hint, "no one change is enough; --map shows where the bytes go", diag);
}

bool overflow_report(const struct vcs_image *image, struct diag *diag)
{
    return image->usage.excess_bytes > 0 &&
           (image->is_export ? report_export : report_cartridge)(image, diag);
}
