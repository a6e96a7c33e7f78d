/*
 * Joins the .asm files of a frame and its modules into one source for dasm.
 *
 *     ON name         starts a piece, which runs to the next ON. What comes before a file's first
 *                     ON is a piece on "definitions"; in the first file it is the whole program.
 *     HOOK name       stands for every piece on that name, in the order of the files
 *     HOOK name, ...  puts the line after the comma before each of those pieces
 *     IFHOOKED name   is IF 1 if a piece is on that name, else IF 0
 *     CHUNK home      starts code that the linker places: at "kernel", "far", "stub" or "reader"
 */
#ifndef ROMLINK_VCS_SPLICE_H
#define ROMLINK_VCS_SPLICE_H

#include "lib/base/buffer.h"
#include "romlink/vcs/link/linkage.h"

/* Chunk N starts with the label pfChunkN, at the address that the linker calls pfChunkAtN. */
#define CHUNK_LABEL "pfChunk"
#define CHUNK_ADDRESS "pfChunkAt"

enum { CHUNK_START_LINES = 2 };

struct line_origin {
    int file, line;
};

struct chunk_start {
    int line; /* in the joined source */
    int file; /* that its code comes from */
    enum table_home home;
    bool has_align;
};

struct spliced_source {
    struct buffer text;
    struct line_origin *origins; /* of each line; line 1 is the first */
    int line_count;
    struct chunk_start *chunks;
    int chunk_count;
};

/* The paths start at src/romlink/vcs. */
struct spliced_source splice_files(const char *const *paths, int count);
void spliced_source_free(struct spliced_source *source);

/* The text of a file under src/romlink/vcs, which must exist. */
const char *vcs_source_text(const char *path);

#endif
