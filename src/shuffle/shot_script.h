/* Between a script, which launches segments, and a schedule, which launches shots. */
#ifndef SHUFFLE_SHOT_SCRIPT_H
#define SHUFFLE_SHOT_SCRIPT_H

#include "shuffle/schedule.h"

/*
 * Writes an entry for each member of each launch. With `closes`, the first launch closes the loop
 * and comes last. Entries that are `kept` keep their colours.
 */
void script_from_schedule(const struct schedule *schedule, bool closes, int length,
                          const struct script *kept, struct script *script);

/* Reports the first group that has more bodies on screen than the scene allows. */
bool groups_fit_the_screen(const struct schedule_limits *limits, struct diag *diag);

#endif
