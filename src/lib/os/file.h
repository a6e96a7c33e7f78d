/*
 * Whole files in and out. A NULL path is standard input or standard output.
 * In a program, a file that is written appears when cli_finish reports success: see outputs.h.
 */
#ifndef LIB_OS_FILE_H
#define LIB_OS_FILE_H

#include "lib/base/buffer.h"
#include "lib/base/diag.h"
#include "lib/os/outputs.h"

/* Refuses more than `limit` bytes. On failure `contents` is left empty. */
bool file_read(const char *path, size_t limit, struct buffer *contents, struct diag *diag);

/* As file_read, but gives UTF-8 with LF line ends and no byte-order mark, however it was saved. */
bool file_read_text(const char *path, size_t limit, struct buffer *text, struct diag *diag);

/* Says what a file that was read turned out to be, so that another of its kind may replace it. */
void file_set_kind(const char *path, enum file_kind kind);

/* Replaces the file in one step: a failure leaves the old one as it was. */
bool file_write(const char *path, const void *bytes, size_t size, struct diag *diag);

/* As file_write, but refuses a terminal. */
bool file_write_binary(const char *path, const void *bytes, size_t size, struct diag *diag);

/* As file_write, but may replace an input of the same kind. */
bool file_write_kind(const char *path, enum file_kind kind, const struct buffer *text,
                     struct diag *diag);

/* Makes a folder and those above it, unless they are there. */
bool file_make_folder(const char *path, struct diag *diag);

#endif
