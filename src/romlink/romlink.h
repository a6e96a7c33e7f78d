/*
 * Links a show into a cartridge for the scene's console.
 *
 * It trusts no earlier stage: a script that the player cannot show is refused. It needs the
 * show's sprites, segments and script. Nothing here prints or exits.
 */
#ifndef ROMLINK_ROMLINK_H
#define ROMLINK_ROMLINK_H

#include "lib/base/buffer.h"
#include "lib/show/production.h"

struct rom_usage {
    int rom_bytes;    /* the cartridge's size, or the scene's max_bytes */
    int used_bytes;   /* code and data */
    int excess_bytes; /* above 0 if the link failed for lack of room: about how much must go */
    int motion_bytes; /* all that describes the played segments, their tables included */
};

/* Start from {0}. */
struct cartridge {
    bool is_trial; /* set by a caller that will not write it: the slowest checks are left out */
    struct buffer image;
    struct buffer disk;       /* the same show; empty if the console has no disks */
    int disk_excess;          /* above 0 if a disk cannot hold it: by how many bytes */
    struct buffer map;        /* text: used and free bytes */
    struct buffer symbols;    /* text for an emulator's debugger; empty if the console has none */
    struct buffer properties; /* text for an emulator; empty if the console has none */
    struct rom_usage usage;
    /* Where the player's time varies: each frame's cost, in thousandths of a video field. */
    int *loads;
    int load_count;
};

/*
 * With "rom": "auto" it takes the smallest size that fits. Free the cartridge after a failure too:
 * its usage may tell the excess.
 */
bool cartridge_link(const struct show *show, struct cartridge *cartridge, struct diag *diag);
bool cartridge_link_production(const struct production *production, struct cartridge *cartridge,
                               struct diag *diag);
void cartridge_free(struct cartridge *cartridge);

/* What playing one more segment once adds to used_bytes, script entry included. */
int cartridge_segment_cost(const struct show *show, const struct segment *segment);

/*
 * What belongs in the file at `path`, which may be NULL: the disk for a .dsk, else the image. Warns
 * if the name promises another format or TV standard. NULL after an error.
 */
const struct buffer *cartridge_file(const struct cartridge *cartridge, const struct scene *scene,
                                    const char *path, struct diag *diag);

enum export_kind { EXPORT_SOURCE, EXPORT_ON_DEMAND, EXPORT_DATA };

/* Writes files into `folder` for another program to include. Its names start with `prefix`.
 * EXPORT_ON_DEMAND needs no script. */
bool cartridge_export(const struct show *show, enum export_kind kind, const char *folder,
                      const char *prefix, struct diag *diag);

#endif
