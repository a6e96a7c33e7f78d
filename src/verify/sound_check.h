/* Holds the 2600's sound registers to the document. */
#ifndef VERIFY_SOUND_CHECK_H
#define VERIFY_SOUND_CHECK_H

#include "preview/vcs/sound_model.h"
#include "verify/console.h"

/* Whether the emulator gives the registers, and the cartridge is no host demo with its own sound.
 */
bool sound_check_applies(const struct recording *recording);

/* Compares the recording's last frame with the show's `frame`. False for a mismatch. */
bool sound_check_frame(const struct recording *recording, struct sound_model *model, int frame,
                       const char *rom_name, struct diag *diag);

#endif
