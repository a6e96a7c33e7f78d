/*
 * Keeps a command from losing the user's work. It replaces all of its output files or none, none
 * of them twice, and no file that it has read unless by one of the same kind.
 *
 * cli_start begins, and cli_finish commits or discards. In between, file.h notes every file that
 * is read, and writes each output beside its place. A program has nothing more to do.
 */
#ifndef LIB_OS_OUTPUTS_H
#define LIB_OS_OUTPUTS_H

#include "lib/base/diag.h"
#include "lib/os/disk.h"

/* What may replace an input. FILE_OTHER replaces none, and is replaced by nothing. */
enum file_kind { FILE_OTHER, FILE_SCENE, FILE_DOCUMENT };

/* Forgets the inputs so far. Until its first call, each output is put in place at once. */
void outputs_begin(void);

/* Puts the outputs so far in their places. After a failure all the old files are back. */
bool outputs_commit(struct diag *diag);

/* Removes the outputs so far, and the folders that were made for them. */
void outputs_discard(void);

/* Whether writing to both paths, which need not exist, would write one file twice. */
bool outputs_share_a_file(const char *a, const char *b);

/* The rest is for file.c. `name` is what messages call the file. */
void outputs_note_input(const char *name, struct disk_entry entry);
void outputs_set_input_kind(struct disk_entry entry, enum file_kind kind);
bool outputs_add_folder(const char *path); /* false sets errno */
bool outputs_add_file(const char *name, const char *path, enum file_kind kind, const void *bytes,
                      size_t size, struct diag *diag);
/* A stream cannot wait. This only checks that it may be written, and a NULL path is stdout. */
bool outputs_add_stream(const char *path, bool is_binary, struct diag *diag);

#endif
