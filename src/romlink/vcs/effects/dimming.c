#include "romlink/vcs/effects/dimming.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/memory.h"
#include "romlink/vcs/effects/columns.h"
#include "romlink/vcs/link/overlap.h"

enum { BODY_LEVELS = FULL_BRIGHTNESS / 2 + 1 };

static int step_brightness(const struct module_job *job, int step)
{
    return job->part->effects.steps[step].state->flat_brightness;
}

static uint8_t dimmed(const struct module_job *job, int code, int brightness)
{
    return (uint8_t)color_at_brightness(job->scene->tv->palette, code, brightness);
}

bool effects_dim(const struct module_job *job)
{
    for (int step = 0; step < job->part->effects.count; step++)
        if (job->is_export || step_brightness(job, step) < FULL_BRIGHTNESS)
            return true;
    return false;
}

static void link_dimmed_shades(const struct module_job *job, const uint8_t *codes, int count)
{
    struct pointer_list pointers;
    pointer_list_start(&pointers, job->linkage, "pfBody");
    for (int level = 0; level < BODY_LEVELS; level++) {
        uint8_t run[PAGE_BYTES] = {0};
        for (int i = 0; i < count; i++)
            run[i] = dimmed(job, codes[i], 2 * level);
        pointers.places[pointers.count++] = pointer_list_store(&pointers, run, count ? count : 1);
    }
    pointer_list_finish(&pointers, HOME_KERNEL);
}

void link_shade_table(const struct module_job *job, const uint8_t *codes, int size,
                      const uint8_t *frames, int frame_count)
{
    struct linkage *linkage = job->linkage;
    const int by_frame = linkage_add_table(linkage, "pfFrameShades", "shading", HOME_KERNEL, true);
    if (effects_dim(job)) {
        buffer_add(linkage_bytes(linkage, by_frame), frames, (size_t)frame_count);
        link_dimmed_shades(job, codes, size);
        return;
    }
    const int shades = linkage_add_table(linkage, "pfShades", "shading", HOME_KERNEL, true);
    buffer_add(linkage_bytes(linkage, shades), codes, (size_t)size);
    for (int frame = 0; frame < frame_count; frame++)
        linkage_add_pointer(linkage, by_frame, POINTER_LOW, shades, frames[frame]);
}

/* A launch's colour byte is even, so each run holds two brightnesses, byte about. */
int *link_dimmed_launches(const struct module_job *job)
{
    if (!effects_dim(job))
        return NULL;
    const struct script *script = &job->part->show->script;
    int *indices = NEW_ARRAY(int, script->count);
    uint8_t codes[PAGE_BYTES / 2] = {0};
    int count = 0;
    for (int i = 0; i < script->count; i++) {
        const uint8_t *known = memchr(codes, script->entries[i].color, (size_t)count);
        if (!known)
            codes[count++] = (uint8_t)script->entries[i].color;
        indices[i] = 2 * (known ? (int)(known - codes) : count - 1);
    }
    struct pointer_list pointers;
    pointer_list_start(&pointers, job->linkage, "pfBody");
    for (int level = 0; level < BODY_LEVELS; level += 2) {
        uint8_t run[PAGE_BYTES] = {0};
        for (int i = 0; i < 2 * count; i++)
            run[i] = dimmed(job, codes[i / 2], 2 * (level + i % 2));
        struct run_place place = pointer_list_store(&pointers, run, count ? 2 * count : 2);
        for (; pointers.count < level + 2 && pointers.count < BODY_LEVELS; place.offset++)
            pointers.places[pointers.count++] = place;
    }
    pointer_list_finish(&pointers, HOME_KERNEL);
    return indices;
}

void link_dimmed_colors(const struct module_job *job, const char *name, const int *codes, int count,
                        enum table_home home)
{
    const int table = linkage_add_table(job->linkage, name, EFFECTS_PURPOSE, home, true);
    uint8_t starts[MOST_STEPS], run[PAGE_BYTES];
    for (int step = 0; step < column_height(job); step++) {
        for (int i = 0; i < count; i++)
            run[i] = dimmed(job, codes[i], step_brightness(job, step));
        starts[step] = (uint8_t)overlap_add(linkage_bytes(job->linkage, table), run, (size_t)count);
    }
    char column[LINK_NAME_SIZE];
    snprintf(column, sizeof column, "%sAt", name);
    link_column(job, column, starts, home);
}

void link_dimmed_color(const struct module_job *job, const char *name, int code)
{
    uint8_t colors[MOST_STEPS];
    for (int step = 0; step < column_height(job); step++)
        colors[step] = dimmed(job, code, step_brightness(job, step));
    const int table = job->linkage->table_count;
    link_column(job, name, colors, HOME_KERNEL);
    if (table < job->linkage->table_count)
        job->linkage->tables[table].within_page = true; /* a kernel's last line reads it */
}
