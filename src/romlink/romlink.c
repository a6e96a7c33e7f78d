#include "romlink/romlink.h"

#include <stdlib.h>

#include "lib/effects/unseen_effects.h"
#include "lib/show/whole_groups.h"
#include "romlink/backend.h"
#include "romlink/file_formats.h"

static const struct backend *backend_of(const struct scene *scene)
{
    static const struct backend *const backends[TARGET_COUNT] = {
        [TARGET_VCS] = &vcs_backend,
        [TARGET_COCO3] = &coco3_backend,
    };
    return backends[scene->target->id];
}

/* The sizes to try, smallest first. Returns how many. */
static int sizes_for(const struct scene *scene, const struct rom_size **first)
{
    const struct rom_size *sizes = scene->target->rom_sizes;
    while (scene->rom_bytes && sizes->bytes != scene->rom_bytes)
        sizes++;
    int count = 1;
    while (!scene->rom_bytes && sizes[count].name)
        count++;
    *first = sizes;
    return count;
}

bool cartridge_link(const struct show *show, struct cartridge *cartridge, struct diag *diag)
{
    const struct rom_size *sizes;
    const int count = sizes_for(&show->scene, &sizes);
    return groups_are_launched_whole(show, &show->script, false, diag) &&
           backend_of(&show->scene)->link(show, sizes, count, cartridge, diag);
}

static void warn_of_each_part(const struct production *production, struct diag *diag)
{
    const int named = diag->part;
    for (int i = 0; i < production->count; i++) {
        diag->part = production->has_parts ? 1 + i : named;
        warn_of_unseen_effects(&production->parts[i], diag);
    }
    diag->part = named;
}

bool cartridge_link_production(const struct production *production, struct cartridge *cartridge,
                               struct diag *diag)
{
    const struct show *parts = production->parts;
    if (!cartridge->is_trial)
        warn_of_each_part(production, diag);
    if (!production->has_parts)
        return cartridge_link(parts, cartridge, diag);
    bool ok = true;
    for (int i = 0; ok && i < production->count; i++) {
        diag->part = i + 1;
        ok = groups_are_launched_whole(&parts[i], &parts[i].script, false, diag);
    }
    diag->part = 0;
    const struct rom_size *sizes;
    const int count = sizes_for(&parts->scene, &sizes);
    return ok && backend_of(&parts->scene)->link_parts(production, sizes, count, cartridge, diag);
}

void cartridge_free(struct cartridge *cartridge)
{
    buffer_free(&cartridge->image);
    buffer_free(&cartridge->disk);
    buffer_free(&cartridge->map);
    buffer_free(&cartridge->symbols);
    buffer_free(&cartridge->properties);
    free(cartridge->loads);
    *cartridge = (struct cartridge){0};
}

int cartridge_segment_cost(const struct show *show, const struct segment *segment)
{
    return backend_of(&show->scene)->segment_cost(show, segment);
}

static const struct buffer *disk_of(const struct cartridge *cartridge, const char *path,
                                    struct diag *diag)
{
    if (cartridge->disk_excess == 0)
        return &cartridge->disk;
    diag_error_in(diag, path, 0, 0, "the show is %d bytes too large for a disk",
                  cartridge->disk_excess);
    diag_hint(diag, "write a cartridge, or set \"rom\" to \"64k\", which a disk always holds");
    return NULL;
}

const struct buffer *cartridge_file(const struct cartridge *cartridge, const struct scene *scene,
                                    const char *path, struct diag *diag)
{
    if (!path)
        return &cartridge->image;
    if (cartridge->disk.size > 0 && names_a_disk(path))
        return disk_of(cartridge, path, diag);
    check_cartridge_extension(scene->target, path, diag);
    if (backend_of(scene)->check_name)
        backend_of(scene)->check_name(scene, path, diag);
    return &cartridge->image;
}

bool cartridge_export(const struct show *show, enum export_kind kind, const char *folder,
                      const char *prefix, struct diag *diag)
{
    const struct backend *backend = backend_of(&show->scene);
    exporter *export = kind == EXPORT_SOURCE      ? backend->export_source
                       : kind == EXPORT_ON_DEMAND ? backend->export_on_demand
                                                  : backend->export_data;
    if (!export)
        return diag_error(diag, AT_SCENE("target"), "the %s target has no export",
                          show->scene.target->name);
    if (kind == EXPORT_SOURCE)
        warn_of_unseen_effects(show, diag);
    return (kind == EXPORT_ON_DEMAND ||
            groups_are_launched_whole(show, &show->script, false, diag)) &&
           export(show, folder, prefix, diag);
}
