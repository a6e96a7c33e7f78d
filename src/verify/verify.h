/* Runs a cartridge in an emulator, and holds each frame to the document. */
#ifndef VERIFY_VERIFY_H
#define VERIFY_VERIFY_H

#include "lib/show/production.h"
#include "verify/console.h"

enum { USUAL_FIRST_LINE = -1 };

struct verify_options {
    const char *rom_name; /* for diagnostics */
    const char *emulator; /* NULL: the fastest that is installed */
    int seed;             /* of the power-on state, or NO_SEED */
    int frames;           /* to compare; 0: on past the loop point, or to the end */
    int from;             /* the show's frames before it are checked for their line count alone */
    int start;            /* the emulator's frame at which the show begins */
    int first_line;       /* the scanline of the screen's top, or USUAL_FIRST_LINE */
    bool every_frame;     /* an overloaded player may not hold a picture */
};

struct verdict {
    const char *emulator;
    int frames; /* that matched */
    int held;   /* how many of them repeated the picture before, in place of their own */
    bool has_compared_sound;
    /* The last frame that was compared, as the emulator's window. Both are empty if none was. */
    int frame;
    struct window window;
    struct picture expected, actual;
    bool pictures_differ;
};

/* False for a mismatch too, which `diag` then describes. Free the verdict either way. */
bool verify_production(const struct production *production, const struct buffer *rom,
                       const struct verify_options *options, struct verdict *verdict,
                       struct diag *diag);
void verdict_free(struct verdict *verdict);

#endif
