/*
 * Child processes. None outlives its parent. A start that fails sets errno: to ENOSYS on a system
 * that has no such children. To run an outside tool, see sandbox.h.
 */
#ifndef LIB_OS_PROCESS_H
#define LIB_OS_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum process_role {
    PROCESS_WORKER, /* shares the terminal's signals, and is killed outright */
    PROCESS_TOOL,   /* is killed outright, with all that it started */
    PROCESS_JOB,    /* is asked to end, with all that it started, and killed if it does not */
};

/* Start from {0}, and do not move it between a start and process_stop. */
struct process {
    intptr_t id; /* 0: none */
    enum process_role role;
    bool has_pipe;
    int pipe; /* the parent's end */
    /* Once it has ended: */
    int status;
    const char *killed_by; /* a signal's description, or NULL */
    bool lost_its_reader;  /* that signal was for a closed pipe */
};

struct process_launch {
    const char *const *arguments;   /* the program's path first; NULL ends them */
    const char *const *environment; /* all of it, as NAME=VALUE; NULL ends them */
    const char *folder;             /* to run in */
    const char *log;                /* a file in that folder, for all that it prints */
    bool is_fed; /* the pipe leads to its standard input, and not from its descriptor 3 */
};

/* How many workers can run at once. 1 on a system that cannot fork. */
int process_core_count(void);

/* Calls `run` in a copy of this process. It may disk_write to `pipe`, and returns its status. */
bool process_fork(struct process *process, enum process_role role,
                  int (*run)(void *context, int pipe), void *context);

/* Whether this system can give a tool a descriptor 3. If not, only a tool that is fed starts. */
bool process_can_read_tools(void);

/* Starts a program as a tool, with a pipe. */
bool process_start(struct process *process, const struct process_launch *launch);

/* Starts a line of shell text as a job. `argument` is added as one word, and is never parsed. */
bool process_start_shell(struct process *process, const char *command, const char *argument);

/* Whether a read would return at once, or comes to within that time. */
bool process_await_bytes(const struct process *process, int milliseconds);

/* Exactly `size` bytes. False if the child closed the pipe first. */
bool process_read(const struct process *process, void *bytes, size_t size);
bool process_write(const struct process *process, const void *bytes, size_t size);

/* Closes the pipe, and waits for the child to end by itself. */
void process_wait(struct process *process);

bool process_has_ended(struct process *process);

/* Ends the child, if there is one, and waits for that. Call it for one that has ended too. */
void process_stop(struct process *process);

#endif
