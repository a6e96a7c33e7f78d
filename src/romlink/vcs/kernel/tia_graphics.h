/* Pegs and sprites as the TIA's bytes. */
#ifndef ROMLINK_VCS_TIA_GRAPHICS_H
#define ROMLINK_VCS_TIA_GRAPHICS_H

#include "romlink/vcs/link/module.h"

enum { PLAYFIELD_REGISTERS = 3, PLAYER_WIDTH = 8 };

/* PF0, PF1 and PF2 for a row of pegs: half 0 is the left one. */
void playfield_bytes(const struct scene *scene, int row, int half, uint8_t *bytes);

/* pfTurnWraps, which keeps a turning body's frame number among its own. */
void link_turn_wraps(const struct module_job *job);

/* A player's graphics: half 0 is the left one. */
int player_byte(const struct sprite *sprite, int frame, int y, int half);

/* The rows that the kernel draws for a frame, from its top lit one. */
int frame_rows(const struct scene *scene, const struct sprite *sprite, int frame);

/* How a kernel wants a frame's length: as its last byte's offset, or as its size. */
enum frame_lengths { FRAME_ENDS, FRAME_SIZES };

/* The played bodies' frames, as both players draw them side by side, and pfTurnWraps. */
void link_sprites(const struct module_job *job, enum frame_lengths lengths);

#endif
