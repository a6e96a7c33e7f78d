/*
 * A module is a kernel or a feature: .asm files whose pieces hook into the frame (splice.h), and a
 * function that adds the tables and constants that they use. modules.c lists them all.
 */
#ifndef ROMLINK_VCS_MODULE_H
#define ROMLINK_VCS_MODULE_H

#include "romlink/vcs/link/linkage.h"
#include "romlink/vcs/link/vcs_part.h"

enum { MOST_MODULE_SOURCES = 10 };

struct shot_plan;

/* One link of one part. The linker may try several, with other sizes and keys. */
struct module_job {
    const struct vcs_show *whole;
    const struct vcs_part *part;
    const struct scene *scene;
    bool is_banked, is_export; /* pfBanked, pfExported */
    bool with_hits;            /* pfHasHits: the motion marks hits, and pfHit tells of them */
    bool prefers_hit_events;   /* even if their code takes more than they save */
    bool is_bank_tight;        /* it fits only without hit events and short launches */
    bool is_rom_tight;         /* it fits only with plain marks and large tables of pixels */
    bool is_ram_tight;         /* pfTightRam: the show fits only if it spends time to save RAM */
    bool is_update_far;        /* pfFarUpdate: pfUpdate leaves the kernel's bank to the sprites */
    int key;                   /* pfKey, 0 to 255: it changes the bytes, but not the show */
    const struct shot_plan *plan; /* pfOnDemand: NULL unless a host launches the shots */
    struct linkage *linkage;
    struct diag *diag;
};

/* False after an error. */
typedef bool module_linker(const struct module_job *job);

struct vcs_kernel {
    const char *sources[MOST_MODULE_SOURCES]; /* from src/romlink/vcs */
    /* The slots that the show needs, or 0 after an error if the kernel cannot show it. */
    int (*count_slots)(const struct show *show, struct diag *diag);
    module_linker *link;
    bool has_slot_ring; /* it uses motion/slots.asm, which heeds pfTightRam and pfFarUpdate */
    /* The bytes that playing one more segment once takes, with its script entry. */
    int (*segment_cost)(const struct show *show, const struct segment *segment, bool with_hits);
};

struct vcs_feature {
    const char *flag; /* a constant for the other modules: 1 if it is linked, else 0 */
    const char *sources[MOST_MODULE_SOURCES];
    bool (*is_used)(const struct scene *scene);
    bool (*needs_hits)(const struct scene *scene); /* NULL: never */
    module_linker *link;
    /* It plays on across the parts. It is linked once, for the first part that uses it. */
    bool is_lasting;
    bool is_exportable; /* otherwise an export leaves it to its host */
};

#endif
