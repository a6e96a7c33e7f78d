#include "romlink/vcs/link/vcs_code.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/asm/m6502/dasm.h"
#include "lib/base/memory.h"

#define RAM_SOURCE "frame/ram.asm"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Running out of RAM is the show's fault. Any other error is one in a module. */
static bool report(const struct vcs_code *code, const struct asm_error *error, struct diag *diag)
{
    struct line_origin origin = code->source.origins[error->line > 0 ? error->line - 1 : 0];
    const char *path = code->files.paths[origin.file];
    if (strcmp(path, RAM_SOURCE) != 0)
        return diag_error_in(diag, path, origin.line, 1, "%s", error->message);
    diag_error(diag, NULL, "%s", error->message);
    return diag_hint(diag,
                     "lower \"max_on_screen\", or leave out the text, the music or an effect");
}

json_t *vcs_code_imports(const struct vcs_code *code, const struct linkage *linkage)
{
    json_t *imports = json_object();
    for (int i = 0; i < linkage->constant_count; i++)
        json_object_set_new_nocheck(imports, linkage->constants[i].name,
                                    json_integer(linkage->constants[i].value));
    for (int i = 0; i < linkage->table_count; i++)
        json_object_set_new_nocheck(imports, linkage->tables[i].name,
                                    json_integer(linkage->tables[i].address));
    for (int i = 0; i < code->source.chunk_count; i++) {
        char name[LINK_NAME_SIZE];
        snprintf(name, sizeof name, CHUNK_ADDRESS "%d", i);
        json_object_set_new_nocheck(imports, name, json_integer(code->chunks[i].address));
    }
    return imports;
}

/* The labels move with their chunks, which saves the assembler a pass. */
static void guess_labels(struct vcs_code *code)
{
    const struct chunk *chunk = NULL;
    const char *name;
    json_t *json;
    int start = 0;
    json_object_foreach (code->assembly.symbols, name, json) {
        const struct chunk *next = vcs_code_chunk_labelled(code, name);
        int value = (int)json_integer_value(json);
        chunk = next ? next : chunk;
        start = next ? value : start;
        if (chunk && value >= start && value <= start + chunk->size)
            json_integer_set(json, value - start + chunk->address);
    }
}

static bool run_assembler(struct vcs_code *code, const struct linkage *linkage, struct diag *diag)
{
    struct assembly earlier = code->assembly;
    struct asm_error error;
    json_t *imports = vcs_code_imports(code, linkage);
    const struct dasm_input input = {buffer_text(&code->source.text), imports, earlier.symbols};
    bool ok = dasm_assemble(&input, &code->assembly, &error) || report(code, &error, diag);
    json_decref(imports);
    assembly_free(&earlier);
    return ok;
}

static int bytes_before(const struct assembly *assembly, int line)
{
    for (int i = 0; i < assembly->statement_count; i++)
        if (assembly->statements[i].line >= line)
            return assembly->statements[i].offset;
    return (int)assembly->bytes.size;
}

static int chunk_end(const struct vcs_code *code, int index)
{
    bool is_last = index + 1 == code->source.chunk_count;
    return bytes_before(&code->assembly, is_last ? INT32_MAX : code->source.chunks[index + 1].line);
}

struct chunk *vcs_code_chunk_labelled(const struct vcs_code *code, const char *name)
{
    return starts_with(name, CHUNK_LABEL) && isdigit((unsigned char)name[strlen(CHUNK_LABEL)])
               ? &code->chunks[atoi(name + strlen(CHUNK_LABEL))]
               : NULL;
}

/* Each pfSamePage leaves two local symbols. Every chunk stands at the start of a page now. */
static void bar_page_crossings(struct vcs_code *code)
{
    struct chunk *chunk = code->chunks;
    const char *name;
    json_t *value;
    int target = 0;
    json_object_foreach (code->assembly.symbols, name, value) {
        struct chunk *next = vcs_code_chunk_labelled(code, name);
        int address = (int)json_integer_value(value);
        if (next)
            chunk = next;
        else if (starts_with(name, ".samePageTarget "))
            target = address;
        else if (starts_with(name, ".samePageBranch "))
            for (int start = 0; start < PAGE_BYTES; start++)
                chunk->is_barred[start] |=
                    (start + target) / PAGE_BYTES != (start + address) / PAGE_BYTES;
    }
}

static bool refuse_chunk(const struct vcs_code *code, int index, const char *fault,
                         struct diag *diag)
{
    struct asm_error error = {.line = code->source.chunks[index].line};
    snprintf(error.message, sizeof error.message, "%s", fault);
    return report(code, &error, diag);
}

bool vcs_code_measure(struct vcs_code *code, const struct module_job *job)
{
    code->files = modules_sources(job);
    code->source = splice_files(code->files.paths, code->files.count);
    code->chunks = NEW_ARRAY(struct chunk, code->source.chunk_count);
    for (int i = 0; i < code->source.chunk_count; i++) {
        code->chunks[i] = (struct chunk){.home = code->source.chunks[i].home,
                                         .module = code->files.modules[code->source.chunks[i].file],
                                         .kind = UNSORTED_CHUNK,
                                         .address = BANK_ADDRESS};
        memset(code->chunks[i].is_barred + 1, code->source.chunks[i].has_align, PAGE_BYTES - 1);
    }
    if (!run_assembler(code, job->linkage, job->diag))
        return false;
    bar_page_crossings(code);
    for (int i = 0; i < code->source.chunk_count; i++) {
        struct chunk *chunk = &code->chunks[i];
        chunk->offset = i > 0 ? chunk[-1].offset + chunk[-1].size : 0;
        chunk->size = chunk_end(code, i) - chunk->offset;
        if (!memchr(chunk->is_barred, 0, PAGE_BYTES))
            return refuse_chunk(code, i, "a timed branch crosses a page wherever this code starts",
                                job->diag);
    }
    return true;
}

bool vcs_code_assemble(struct vcs_code *code, const struct linkage *linkage, struct diag *diag)
{
    guess_labels(code);
    if (!run_assembler(code, linkage, diag))
        return false;
    for (int i = 0; i < code->source.chunk_count; i++)
        if (chunk_end(code, i) != code->chunks[i].offset + code->chunks[i].size)
            return refuse_chunk(code, i, "this code's size depends on an address or on pfKey",
                                diag);
    return true;
}

int vcs_code_symbol(const struct vcs_code *code, const char *name)
{
    int value = assembly_symbol(&code->assembly, name);
    assert(value != ASM_UNDEFINED);
    return value;
}

const struct chunk *vcs_code_chunk_of(const struct vcs_code *code, const char *label)
{
    const struct chunk *chunk = NULL;
    const char *name;
    json_t *value;
    json_object_foreach (code->assembly.symbols, name, value) {
        if (strcmp(name, label) == 0)
            break;
        const struct chunk *next = vcs_code_chunk_labelled(code, name);
        chunk = next ? next : chunk;
    }
    return chunk;
}

const uint8_t *vcs_code_bytes(const struct vcs_code *code, const struct chunk *chunk)
{
    return code->assembly.bytes.data + chunk->offset;
}

void vcs_code_free(struct vcs_code *code)
{
    spliced_source_free(&code->source);
    assembly_free(&code->assembly);
    free(code->chunks);
    *code = (struct vcs_code){0};
}
