#include "romlink/production_link.h"

#include "lib/doc/whole_groups.h"
#include "romlink/backend.h"

bool cartridge_link_production(const struct production *production, struct cartridge *cartridge,
                               struct diag *diag)
{
    if (!production->has_parts)
        return cartridge_link(production->parts, cartridge, diag);
    const struct scene *scene = &production->parts->scene;
    const struct rom_size *first = scene->target->rom_sizes;
    while (scene->rom_bytes && first->bytes != scene->rom_bytes)
        first++;
    int count = 1;
    while (!scene->rom_bytes && first[count].name)
        count++;
    bool ok = true;
    for (const struct show *part = production->parts;
         ok && part < production->parts + production->count; part++) {
        diag->part = (int)(part - production->parts) + 1;
        ok = groups_are_launched_whole(part, &part->script, false, diag);
    }
    diag->part = 0;
    return ok && vcs_backend.link_parts(production, first, count, cartridge, diag);
}
