/* romlink for the Atari 2600. */
#include "romlink/backend.h"

#include "romlink/vcs/export/export.h"
#include "romlink/vcs/image/frame_lines.h"
#include "romlink/vcs/image/key_search.h"
#include "romlink/vcs/report/describe.h"
#include "romlink/vcs/report/file_name.h"
#include "romlink/vcs/report/overflow.h"

static bool link_smallest(const struct vcs_show *whole, const struct rom_size *sizes,
                          int size_count, struct cartridge *cartridge, struct diag *diag)
{
    struct vcs_image image = vcs_image_for_cartridge(whole, sizes[0].bytes);
    bool ok = link_with_best_key(&image, diag);
    for (int i = 1; i < size_count && image.usage.excess_bytes > 0; i++) {
        vcs_image_grow(&image, sizes[i].bytes);
        ok = link_with_best_key(&image, diag);
    }
    cartridge->usage = image.usage;
    if (ok || image.usage.excess_bytes > 0)
        describe_map(&image, &cartridge->map);
    if (ok) {
        buffer_add(&cartridge->image, image.bytes.data, image.bytes.size);
        describe_symbols(&image, &cartridge->symbols);
        describe_properties(&image, whole->parts[0].show->scene.tv, &cartridge->properties);
    }
    ok =
        ok ? cartridge->is_trial || frame_lines_check(&image, diag) : overflow_report(&image, diag);
    vcs_image_free(&image);
    return ok;
}

/* With "max_bytes" the export is what must fit, and the cartridge is a way to look at it. */
static bool link_within_budget(const struct vcs_show *whole, const struct rom_size *sizes,
                               int size_count, struct cartridge *cartridge, struct diag *diag)
{
    struct vcs_image export = vcs_image_for_export(whole);
    bool fits = link_with_best_key(&export, diag) || overflow_report(&export, diag);
    bool ok = fits && link_smallest(whole, sizes, size_count, cartridge, diag);
    if (ok || export.usage.excess_bytes > 0)
        describe_map(&export, &cartridge->map);
    if (ok || !fits)
        cartridge->usage = export.usage;
    vcs_image_free(&export);
    return ok;
}

static bool link_parts(const struct production *production, const struct rom_size *sizes,
                       int size_count, struct cartridge *cartridge, struct diag *diag)
{
    struct vcs_show whole = {0};
    bool has_budget = production->parts->scene.max_bytes && !production->has_parts;
    bool ok = modules_prepare(production, &whole, diag) &&
              (has_budget ? link_within_budget : link_smallest)(&whole, sizes, size_count,
                                                                cartridge, diag);
    vcs_show_free(&whole);
    return ok;
}

static bool link_cartridge(const struct show *show, const struct rom_size *sizes, int size_count,
                           struct cartridge *cartridge, struct diag *diag)
{
    struct show only = *show;
    return link_parts(&(const struct production){.parts = &only, .count = 1}, sizes, size_count,
                      cartridge, diag);
}

static int segment_cost(const struct show *show, const struct segment *segment)
{
    const struct scene *scene = &show->scene;
    return modules_kernel(scene)->segment_cost(show, segment,
                                               modules_need_hits(scene, scene->max_bytes > 0));
}

const struct backend vcs_backend = {
    .link = link_cartridge,
    .link_parts = link_parts,
    .segment_cost = segment_cost,
    .check_name = check_file_name,
    .export_source = export_source,
    .export_on_demand = export_on_demand,
    .export_data = export_data,
};
