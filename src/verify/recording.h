/* One run of a cartridge in an emulator, frame by frame. */
#ifndef VERIFY_RECORDING_H
#define VERIFY_RECORDING_H

#include "verify/console.h"

/* Fill in the fields above `sandbox` first. Close the recording after a failure too. */
bool recording_open(struct recording *recording, struct diag *diag);

/* Captures frame 0, 1, 2..., and sets `frame`, `lines` and `picture`. */
enum capture recording_next(struct recording *recording, struct diag *diag);

/* It may then be opened again. */
void recording_close(struct recording *recording);

/*
 * Runs the console's test card as `like` was run. If that comes out wrong too, the emulator is
 * at fault and no cartridge can be judged: then it reports so, and returns false.
 */
bool recording_can_be_trusted(const struct recording *like, const struct console *console,
                              struct diag *diag);

#endif
