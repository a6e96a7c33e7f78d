/* Assembles the player for a show, and fills in its tables. */
#ifndef ROMLINK_COCO3_PLAYER_PLAYER_H
#define ROMLINK_COCO3_PLAYER_PLAYER_H

#include "romlink/coco3/plan/program.h"

/* Free the player after a failure too. */
bool player_assemble(struct player *player, const struct program *program, int ram_size,
                     struct diag *diag);
void player_free(struct player *player);

int player_symbol(const struct player *player, const char *name);

/* Puts it into the layout's RAM, once all else has its place there. */
void player_store(const struct program *program, struct memory_layout *layout);

#endif
