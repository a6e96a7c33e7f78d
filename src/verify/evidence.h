/* Pictures of a verdict's last frame. It must have one. */
#ifndef VERIFY_EVIDENCE_H
#define VERIFY_EVIDENCE_H

#include "preview/views/drawing.h"
#include "verify/verify.h"

/* The document's frame, the emulator's, and where they differ, side by side. */
struct drawing evidence_diff(const struct verdict *verdict, const struct palette *palette);

/* The emulator's window as it was recorded: one pixel of the picture for each of its own. */
struct drawing evidence_snapshot(const struct verdict *verdict, const struct palette *palette);

#endif
