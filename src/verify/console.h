/* What verify needs from each console's folder. */
#ifndef VERIFY_CONSOLE_H
#define VERIFY_CONSOLE_H

#include "lib/os/sandbox.h"
#include "lib/scene/scene.h"
#include "lib/vcs/tia_sound.h"
#include "preview/render/picture.h"

/* What an emulator records of each frame, and where the screen lies in that. The rest is code 0. */
struct window {
    int width, height;
    struct point screen;
    int lines_per_row;
    int first_line; /* the scanline of the window's top, as the console's programmers count */
};

enum { NO_SEED = -1 };

/* One run of a cartridge. Frame 0 is the first picture of the cartridge's show. */
struct recording {
    const struct emulator *emulator;
    const struct scene *scene;
    const struct buffer *rom;
    struct window window;
    int seed;          /* of the power-on state, or NO_SEED */
    int frames;        /* to record */
    int first_picture; /* the frames before it need a line count alone */
    struct sandbox sandbox;

    int frame;              /* the one that `next` is asked for: 0, 1, 2... */
    int lines;              /* from `next`: its scanlines, or 0 if the console fixes them */
    struct picture picture; /* from `next`; it has the window's size */
    struct tia_sound sound; /* from `next`, if it records sound: as the frame leaves it */
    int clock;              /* the emulator's frame count, if `next` needs to keep one */
};

enum capture {
    CAPTURE_DONE,
    CAPTURE_STUCK,  /* the cartridge has hung or crashed */
    CAPTURE_FAILED, /* the emulator is at fault, and the diagnostic says how */
};

struct emulator {
    const char *name; /* of the program, of its Debian package, and for --emulator */
    /* Writes what the run needs into the sandbox, and launches it. */
    bool (*start)(struct recording *recording, struct diag *diag);
    enum capture (*next)(struct recording *recording, struct diag *diag);
    /* Through how many frames it is worth looking for a host's show. 0: there are no hosts. */
    int searched_frames;
    bool records_sound;
};

struct console {
    const struct emulator *const *emulators; /* the fastest first; NULL ends them */
    struct window (*window)(const struct scene *scene);
    /* A cartridge that is known to be right, and the window's picture of it. */
    bool (*test_card)(const struct recording *recording, struct buffer *rom,
                      struct picture *expected, struct diag *diag);
    /* For how many frames running an overloaded player may leave the last picture up. */
    int most_held;
    size_t disk_bytes; /* the size of a disk image that it plays too, or 0 */
};

extern const struct console vcs_console, coco3_console;

#endif
