/* A program that runs in a job object, so that it and all that it starts end with this one. */
#ifndef LIB_OS_WINDOWS_CHILD_H
#define LIB_OS_WINDOWS_CHILD_H

#include "lib/os/windows/win32.h"

struct child {
    HANDLE process, job;
};

/* Quotes the words, which NULL ends, so that the program gets them back. Free the line. */
char *child_command_line(const char *const *words);

/* `streams` are its input, output and error. A NULL folder is the current one. False sets errno. */
bool child_start(struct child *child, const char *program, const char *command_line,
                 const char *folder, const HANDLE streams[3]);

/* False if it is still running after that time, which may be INFINITE. */
bool child_await(const struct child *child, DWORD milliseconds, int *status);

#endif
