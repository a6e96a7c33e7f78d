/*
 * How a library tells its caller what went wrong, without printing or exiting.
 *
 * The caller owns the struct and starts it from {0}. Warnings and progress go to its callbacks.
 */
#ifndef LIB_BASE_DIAG_H
#define LIB_BASE_DIAG_H

#include <stdbool.h>

/* A jq path, as a chain on the stack. It becomes text only when something is wrong. */
struct place {
    const struct place *parent;
    const char *key; /* NULL for an array index */
    int index;
};

#define AT_KEY(parent, key) (&(const struct place){(parent), (key), 0})
#define AT_INDEX(parent, index) (&(const struct place){(parent), NULL, (int)(index)})
#define AT_ITEM(key, index) AT_INDEX(AT_KEY(NULL, key), index) /* .key[index] */
#define AT_SCENE(key) AT_KEY(AT_KEY(NULL, "scene"), key)

struct diag {
    char file[1024];     /* the input that places refer to; may be empty */
    bool input_is_scene; /* then paths are shown without their leading .scene */
    int part;            /* 1 + the part of a production that places start from; 0 for none */
    bool wrong_usage;    /* the error lies in the command line */
    char where[1400];
    char message[1024];
    char hint[512];
    const char *program;
    void (*on_error)(const struct diag *diag); /* for those that diag_report_error passes on */
    void (*on_warning)(const struct diag *diag, const char *where, const char *message);
    void (*on_progress)(const struct diag *diag, const char *task, int done, int total);
};

#define DIAG_FORMAT(index) __attribute__((format(printf, index, index + 1)))

/* These return false, so that `return diag_error(...)` fails a function. `at` may be NULL. */
bool diag_error(struct diag *diag, const struct place *at, const char *format, ...) DIAG_FORMAT(3);
/* In any file: NULL is the input. A line of 0 names the file alone. */
bool diag_error_in(struct diag *diag, const char *file, int line, int column, const char *format,
                   ...) DIAG_FORMAT(5);
/* What to do about the error just reported. */
bool diag_hint(struct diag *diag, const char *format, ...) DIAG_FORMAT(2);

/* Passes on the error just reported, so that a library can go on to report another. */
void diag_report_error(struct diag *diag);

void diag_warn(struct diag *diag, const struct place *at, const char *format, ...) DIAG_FORMAT(3);
void diag_warn_in(struct diag *diag, const char *file, int line, int column, const char *format,
                  ...) DIAG_FORMAT(5);

/* Call as often as is handy. done >= total ends the task. */
void diag_progress(struct diag *diag, const char *task, int done, int total);

#endif
