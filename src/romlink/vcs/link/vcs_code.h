/*
 * A part's 6502 code. It is assembled once to learn the sizes of its chunks, and again when they
 * and the tables have their addresses. So no size may depend on an address, or on pfKey.
 */
#ifndef ROMLINK_VCS_CODE_H
#define ROMLINK_VCS_CODE_H

#include "lib/asm/assembly.h"
#include "romlink/vcs/link/chunk.h"
#include "romlink/vcs/link/modules.h"
#include "romlink/vcs/link/splice.h"

/* Start from {0}, and free it after a failure too. */
struct vcs_code {
    struct source_list files;
    struct spliced_source source;
    struct assembly assembly;
    struct chunk *chunks; /* source.chunk_count of them, in the order of the source */
};

/* Joins the modules that the job uses, and measures their chunks. */
bool vcs_code_measure(struct vcs_code *code, const struct module_job *job);

/* With the addresses that the chunks and the linkage's tables have now. */
bool vcs_code_assemble(struct vcs_code *code, const struct linkage *linkage, struct diag *diag);

/* All that the source uses without defining it, as an object. The caller owns it. */
json_t *vcs_code_imports(const struct vcs_code *code, const struct linkage *linkage);

/* The source must define it. */
int vcs_code_symbol(const struct vcs_code *code, const char *name);

/* The chunk that this symbol starts, or NULL. Symbols are listed in the order of the source. */
struct chunk *vcs_code_chunk_labelled(const struct vcs_code *code, const char *name);

/* The chunk that holds a label, which the source must define. */
const struct chunk *vcs_code_chunk_of(const struct vcs_code *code, const char *label);

const uint8_t *vcs_code_bytes(const struct vcs_code *code, const struct chunk *chunk);

void vcs_code_free(struct vcs_code *code);

#endif
