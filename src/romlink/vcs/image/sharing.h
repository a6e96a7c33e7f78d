/*
 * Finds the tables and the chunks of code that parts can share.
 *
 * Tables are alike if their bytes are, and so are the tables that they point at. Code holds
 * addresses, so each kind of item is given a made-up address of its own and the parts are
 * assembled. Chunks whose bytes then differ become different kinds, and that is repeated until no
 * more come apart.
 */
#ifndef ROMLINK_VCS_SHARING_H
#define ROMLINK_VCS_SHARING_H

#include "romlink/vcs/image/rom_items.h"

/* Gives alike items one kind. What it learns of the chunks holds for every key, and stays in them.
 */
bool find_alike_items(struct rom_items *items, struct linked_part *parts, int part_count,
                      struct diag *diag);

#endif
