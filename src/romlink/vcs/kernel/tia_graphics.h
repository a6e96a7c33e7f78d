/* Pegs and sprites as the TIA's bytes. */
#ifndef ROMLINK_VCS_TIA_GRAPHICS_H
#define ROMLINK_VCS_TIA_GRAPHICS_H

#include "romlink/vcs/link/module.h"

enum { PLAYFIELD_REGISTERS = 3, PLAYER_WIDTH = 8 };

/* PF0, PF1 and PF2 for a row of pegs. */
void playfield_bytes(const struct scene *scene, int row, uint8_t *bytes);

/* A player's graphics: half 0 is the left one. */
int player_byte(const struct sprite *sprite, int frame, int y, int half);

/* The played bodies' frames, as small/draw.asm reads them, and pfTurnWraps. */
void link_sprites(const struct module_job *job);

#endif
