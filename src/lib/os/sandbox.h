/*
 * An outside tool, such as an emulator or an encoder, at work in a temporary folder that is also
 * its home. It has no display, and sees none of the user's settings. Neither the process nor the
 * folder outlives a signal.
 *
 *     open, write its files, launch,     read...,          close     for a tool that talks
 *     open, write its files, launch_fed, feed..., collect, close     for one that listens
 */
#ifndef LIB_OS_SANDBOX_H
#define LIB_OS_SANDBOX_H

#include "lib/base/buffer.h"
#include "lib/base/diag.h"
#include "lib/os/process.h"

/* Do not move it while it is open. */
struct sandbox {
    const char *name;
    char *program, *folder;
    struct process process;
};

/* How long a tool may give no sign of life. */
enum { SANDBOX_PATIENCE_SECONDS = 120 };

/* The program's path, to be freed, or NULL. PEGFALL_<NAME> in the environment overrides PATH. */
char *sandbox_find(const char *name);

/* For a program that was not found: if PEGFALL_<NAME> is why, reports that and returns true. */
bool sandbox_blame_variable(const char *name, struct diag *diag);

/* Finds the program and makes the folder. Close the sandbox after a failure too. */
bool sandbox_open(struct sandbox *sandbox, const char *name, struct diag *diag);
void sandbox_close(struct sandbox *sandbox);

/* `file` is relative to the folder, and may lie in folders that are not there yet. */
bool sandbox_write(const struct sandbox *sandbox, const char *file, const void *bytes, size_t size,
                   struct diag *diag);

/* `arguments` are words parted by spaces. No shell is involved. */
bool sandbox_launch(struct sandbox *sandbox, const char *arguments, struct diag *diag);

/* Reads exactly `size` bytes of what the tool writes to its descriptor 3, /dev/fd/3. */
bool sandbox_read(struct sandbox *sandbox, void *bytes, size_t size, struct diag *diag);

/* As sandbox_launch, with a pipe to the tool's standard input, which sandbox_feed writes. */
bool sandbox_launch_fed(struct sandbox *sandbox, const char *arguments, struct diag *diag);
bool sandbox_feed(struct sandbox *sandbox, const void *bytes, size_t size, struct diag *diag);

/* Ends the tool's input, waits for it to succeed, and reads a file that it wrote in the folder. */
bool sandbox_collect(struct sandbox *sandbox, const char *file, size_t limit,
                     struct buffer *contents, struct diag *diag);

bool sandbox_is_running(struct sandbox *sandbox);

/* Reports that the tool ended early or fell silent, with the end of its log. Returns false. */
bool sandbox_blame(struct sandbox *sandbox, struct diag *diag);

#endif
