/* The script that the player reads: script.asm describes its bytes. */
#ifndef ROMLINK_COCO3_PLAYER_EVENTS_H
#define ROMLINK_COCO3_PLAYER_EVENTS_H

#include "romlink/coco3/plan/program.h"

enum { LAUNCH_BYTES = 9 };

/* Adds what the player needs to start a body. The motion must have its place. */
void events_add_body(const struct program *program, const struct memory_layout *layout,
                     const struct body_launch *launch, struct stream *stream);

/* What each frame's events cost, skipping aside; to be freed. The motion must have its place. */
int *events_cycles(const struct program *program, const struct memory_layout *layout);

/* Writes layout->script at the layout's pace, and gives it room. */
void events_place(const struct program *program, struct memory_layout *layout);

#endif
