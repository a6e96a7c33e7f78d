/* Every picture of a body that the show draws: a sprite's frame, in one colour, at one parity. */
#ifndef ROMLINK_COCO3_PLAN_POSES_H
#define ROMLINK_COCO3_PLAN_POSES_H

#include "romlink/coco3/plan/body_motion.h"
#include "spritec/stencil.h"

/* A body in one colour. Its poses are neighbours, in the order of struct body_frame's. */
struct colored_body {
    int body, color;
    int first_pose;
    uint8_t inks[SPRITE_PALETTE_SIZE], own_ink; /* palette indexes */
};

struct pose_use {
    int look;
    int frames; /* on which it is drawn */
};

struct poses {
    const struct show *show;
    const struct body_motion *motion;
    struct colored_body *looks;
    int look_count;
    int *look_of_entry;
    struct pose_use *list;
    int count;
    int *ranked; /* those that are drawn, the most used first */
    int used_count;
    int optional_count; /* those with a stand-in; they are ranked after the others */
    int most_saved;     /* bytes that one leaves on the stack */
};

/* Adds the bodies' colours to the scenery's palette. Free the poses after a failure too. */
bool poses_gather(struct poses *poses, const struct show *show, const struct body_motion *motion,
                  struct scenery *scenery, struct diag *diag);
void poses_free(struct poses *poses);

/* The pose that a launch shows on one of its frames. */
int poses_find(const struct poses *poses, const struct body_launch *launch,
               const struct body_frame *now);

/* A clear pose only saves time: its masked twin can stand in for it. Any other gives itself. */
int poses_stand_in(const struct poses *poses, int pose);

bool poses_saves(const struct poses *poses, int pose);
void poses_stencil(const struct poses *poses, int pose, struct stencil *stencil);

#endif
