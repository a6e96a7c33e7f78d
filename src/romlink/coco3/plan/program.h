/*
 * The two halves of a link. The program is what follows from the show alone. A layout is one
 * attempt to fit it into a machine and a cartridge, with so many of its poses compiled.
 */
#ifndef ROMLINK_COCO3_PLAN_PROGRAM_H
#define ROMLINK_COCO3_PLAN_PROGRAM_H

#include "romlink/coco3/packing/packed_motion.h"
#include "romlink/coco3/plan/color_changes.h"
#include "romlink/coco3/plan/hit_sounds.h"
#include "romlink/coco3/plan/launch_notes.h"
#include "romlink/coco3/routines/routines.h"

struct program {
    const struct show *show;
    struct play_span play_span;
    struct scenery scenery;
    struct planes planes;
    struct visibility visibility;
    struct body_motion motion;
    struct motion_arcs arcs;
    struct poses poses;
    struct launch_notes launch_notes;
    struct hit_sound *sounds;
    struct color_changes colors;
    struct code_cache cache;
};

/* The player as assembled for one size of RAM. */
struct player {
    int ram_size;
    struct assembly code, boot;
    struct player_timing timing;
};

/* Which frames get a picture, and what that costs. */
struct pace {
    bool *shown;
    int *loads;      /* of the picture that each frame is part of, in thousandths of a field */
    int worst_frame; /* one that no step of up to MOST_STEPS can reach in time, or -1 */
};

struct memory_layout {
    const struct player *player;
    struct ram ram;
    struct routines routines;
    struct stream motion, script;
    struct pace pace;
    struct buffer packed; /* what the loader reads: all but the motion, and then that */
    int packed_motion_bytes;
};

/* Close the program after a failure too. */
bool program_open(struct program *program, const struct show *show, struct diag *diag);
void program_close(struct program *program);

#endif
