/* The files of an export: text for dasm, and a place for it among someone else's files. */
#ifndef ROMLINK_VCS_FOLDER_H
#define ROMLINK_VCS_FOLDER_H

#include "lib/base/buffer.h"
#include "lib/base/diag.h"

struct folder {
    const char *path, *prefix;
};

/* Starts a file with the line by which a later export knows it for its own. */
void folder_sign(const struct folder *folder, const char *before, const char *after,
                 struct buffer *text);

bool folder_holds(const struct folder *folder, const char *name);

/* Whether `name` is free, or was written by an export with this prefix. */
bool folder_may_write(const struct folder *folder, const char *name);

/* The same, as an error. */
bool folder_claim(const struct folder *folder, const char *name, struct diag *diag);

bool folder_write(const struct folder *folder, const char *name, const struct buffer *contents,
                  struct diag *diag);

/* Appends source whose names start with pf, with the folder's prefix in its place. */
void source_add(const struct folder *folder, const char *source, struct buffer *text);

/* Appends a comment to the line. No byte of `note` can end it, or mean anything to dasm. */
void source_add_note(const char *note, struct buffer *text);

/* Appends one value of a run of .byte lines. The caller ends the last line. */
void source_start_byte(size_t index, size_t per_line, struct buffer *text);

#endif
