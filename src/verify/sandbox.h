/*
 * An emulator at work in a temporary folder, which is also its home: it has no display, and sees
 * none of the user's settings. Neither the process nor the folder outlives a signal.
 */
#ifndef VERIFY_SANDBOX_H
#define VERIFY_SANDBOX_H

#include <sys/types.h>

#include "lib/base/buffer.h"
#include "lib/base/diag.h"

struct sandbox {
    const char *name;
    char *program, *folder;
    pid_t process; /* 0: none is running */
    int status;    /* from waitpid, once it has ended */
    int stream;    /* what the emulator writes to its descriptor 3, /dev/fd/3 */
};

/* How long an emulator may give no sign of life. */
enum { SANDBOX_PATIENCE_SECONDS = 120 };

/* The program's path, to be freed, or NULL. PEGFALL_<NAME> in the environment overrides PATH. */
char *sandbox_find(const char *name);

/* Makes the folder. Close the sandbox after a failure too. */
bool sandbox_open(struct sandbox *sandbox, const char *name, struct diag *diag);
void sandbox_close(struct sandbox *sandbox);

/* `file` is relative to the folder, and may lie in folders that are not there yet. */
bool sandbox_write(const struct sandbox *sandbox, const char *file, const void *bytes, size_t size,
                   struct diag *diag);

/* `arguments` are words parted by spaces. No shell is involved. */
bool sandbox_launch(struct sandbox *sandbox, const char *arguments, struct diag *diag);

/* Reads exactly `size` bytes of the stream. */
bool sandbox_read(struct sandbox *sandbox, void *bytes, size_t size, struct diag *diag);

bool sandbox_is_running(struct sandbox *sandbox);

/* Reports that the emulator ended early or fell silent, with its last words. Returns false. */
bool sandbox_blame(struct sandbox *sandbox, struct diag *diag);

#endif
