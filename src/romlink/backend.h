/* What romlink needs from each console's folder. */
#ifndef ROMLINK_BACKEND_H
#define ROMLINK_BACKEND_H

#include "romlink/romlink.h"

typedef bool exporter(const struct show *show, const char *folder, const char *prefix,
                      struct diag *diag);

struct backend {
    /* Links into the first of `sizes` that fits. They come smallest first. */
    bool (*link)(const struct show *show, const struct rom_size *sizes, int size_count,
                 struct cartridge *cartridge, struct diag *diag);
    int (*segment_cost)(const struct show *show, const struct segment *segment);
    /* The rest may be NULL. */
    bool (*link_parts)(const struct production *production, const struct rom_size *sizes,
                       int size_count, struct cartridge *cartridge, struct diag *diag);
    void (*check_name)(const struct scene *scene, const char *path, struct diag *diag);
    exporter *export_source, *export_on_demand, *export_data;
};

extern const struct backend vcs_backend, coco3_backend;

#endif
