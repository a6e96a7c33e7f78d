#include "romlink/vcs/effects/columns.h"

#include <stdio.h>
#include <string.h>

#include "romlink/vcs/link/overlap.h"

void define_named(struct linkage *linkage, const char *name, const char *ending, int value)
{
    char whole[LINK_NAME_SIZE];
    snprintf(whole, sizeof whole, "%s%s", name, ending);
    linkage_define(linkage, whole, value);
}

int column_height(const struct module_job *job)
{
    return job->part->effects.count - job->part->is_followed;
}

enum table_home layers_home(const struct module_job *job)
{
    return job->is_banked && job->scene->kernel->fills_its_bank ? HOME_FAR : HOME_KERNEL;
}

void link_column(const struct module_job *job, const char *name, const uint8_t *values,
                 enum table_home home)
{
    const size_t height = (size_t)column_height(job);
    const bool varies = memcmp(values, values + 1, height - 1) != 0;
    struct linkage *linkage = job->linkage;
    define_named(linkage, name, "Varies", varies);
    if (varies)
        buffer_add(
            linkage_bytes(linkage, linkage_add_table(linkage, name, EFFECTS_PURPOSE, home, false)),
            values, height);
    else
        linkage_define(linkage, name, values[0]);
}

static int add_table(struct pointer_list *list, const char *ending, enum table_home home,
                     bool within_page)
{
    char name[LINK_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", list->name, ending);
    return linkage_add_table(list->linkage, name, EFFECTS_PURPOSE, home, within_page);
}

void pointer_list_start(struct pointer_list *list, struct linkage *linkage, const char *name)
{
    *list = (struct pointer_list){linkage, name, .first_table = linkage->table_count};
}

struct run_place pointer_list_store(struct pointer_list *list, const uint8_t *run, int size)
{
    for (int table = list->first_table;; table++) {
        if (table == list->linkage->table_count) {
            char number[12];
            snprintf(number, sizeof number, "%d", table - list->first_table);
            add_table(list, number, HOME_KERNEL, true);
        }
        struct buffer *bytes = linkage_bytes(list->linkage, table);
        const size_t before = bytes->size;
        const int offset = overlap_add(bytes, run, (size_t)size);
        if (bytes->size <= PAGE_BYTES)
            return (struct run_place){table, offset, 0};
        bytes->size = before;
    }
}

void pointer_list_finish(struct pointer_list *list, enum table_home home)
{
    const bool is_paged = list->linkage->table_count > list->first_table + 1;
    const int lows = add_table(list, "Lows", home, false);
    const int highs = is_paged ? add_table(list, "Highs", home, false) : 0;
    define_named(list->linkage, list->name, "IsPaged", is_paged);
    for (const struct run_place *at = list->places; at < list->places + list->count; at++) {
        linkage_add_pointer(list->linkage, lows, POINTER_LOW, at->table, at->offset + at->bias);
        if (is_paged)
            linkage_add_pointer(list->linkage, highs, POINTER_HIGH, at->table, at->offset);
    }
}
