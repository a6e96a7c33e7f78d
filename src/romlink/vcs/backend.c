/* romlink for the Atari 2600. */
#include "romlink/backend.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "romlink/vcs/export/export.h"
#include "romlink/vcs/link/describe.h"
#include "romlink/vcs/link/key_search.h"

static bool link_smallest(const struct vcs_part *part, const struct rom_size *sizes, int size_count,
                          struct cartridge *cartridge, struct diag *diag)
{
    struct vcs_image image = {0};
    bool ok = false;
    for (int i = 0; i < size_count && (i == 0 || image.usage.excess_bytes > 0); i++) {
        vcs_image_free(&image);
        image = vcs_image_for_cartridge(part, sizes[i].bytes);
        ok = link_with_best_key(&image, diag);
    }
    cartridge->usage = image.usage;
    if (ok) {
        buffer_add(&cartridge->image, image.bytes.data, image.bytes.size);
        describe_map(&image, &cartridge->map);
        describe_symbols(&image, &cartridge->symbols);
        describe_properties(&image, part->show->scene.tv, &cartridge->properties);
    }
    vcs_image_free(&image);
    return ok;
}

/* With "max_bytes" the export is what must fit, and the cartridge is a way to look at it. */
static bool link_within_budget(const struct vcs_part *part, const struct rom_size *sizes,
                               int size_count, struct cartridge *cartridge, struct diag *diag)
{
    struct vcs_image export = vcs_image_for_export(part);
    bool fits = link_with_best_key(&export, diag);
    bool ok = fits && link_smallest(part, sizes, size_count, cartridge, diag);
    if (ok)
        describe_map(&export, &cartridge->map);
    if (ok || !fits)
        cartridge->usage = export.usage;
    vcs_image_free(&export);
    return ok;
}

static bool link_cartridge(const struct show *show, const struct rom_size *sizes, int size_count,
                           struct cartridge *cartridge, struct diag *diag)
{
    struct vcs_part part;
    bool ok =
        vcs_part_make(show, modules_kernel(&show->scene)->count_slots(show, diag), &part, diag) &&
        (show->scene.max_bytes ? link_within_budget : link_smallest)(&part, sizes, size_count,
                                                                     cartridge, diag);
    vcs_part_free(&part);
    return ok;
}

static int segment_cost(const struct show *show, const struct segment *segment)
{
    const struct scene *scene = &show->scene;
    return modules_kernel(scene)->segment_cost(show, segment,
                                               modules_need_hits(scene, scene->max_bytes > 0));
}

/* The TV standard that a word of a file's name stands for, or NULL. */
static const char *standard_named(const char *word, const char *rest)
{
    bool is_60 = strncmp(rest + (*rest && !isalnum((unsigned char)*rest)), "60", 2) == 0;
    if (strcasecmp(word, "pal") == 0)
        return is_60 ? "pal60" : "pal";
    return strcasecmp(word, "ntsc") == 0 ? "ntsc" : NULL;
}

static void check_name(const struct scene *scene, const char *path, struct diag *diag)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    while (*name) {
        int length = 0;
        while (isalpha((unsigned char)name[length]))
            length++;
        char *word = memory_format("%.*s", length, name);
        const char *standard = standard_named(word, name + length);
        if (standard && strcmp(standard, scene->tv->name) != 0)
            diag_warn_in(diag, path, 0, 0,
                         "\"%s\" in the name makes emulators play it as %s, but \"tv\" is %s", word,
                         standard, scene->tv->name);
        free(word);
        name += length ? length : 1;
    }
}

const struct backend vcs_backend = {
    .link = link_cartridge,
    .segment_cost = segment_cost,
    .check_name = check_name,
    .export_source = export_source,
    .export_data = export_data,
};
