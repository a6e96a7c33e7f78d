#include "romlink/coco3/asm_sources.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/embedded.h"
#include "lib/base/memory.h"

static const char FOLDER[] = "romlink/coco3/";

bool coco3_assemble(const char *name, const struct asm_symbol *symbols, int symbol_count,
                    struct assembly *assembly, struct diag *diag)
{
    struct asm_file *files = NEW_ARRAY(struct asm_file, 1);
    int count = 1;
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (strncmp(file->path, FOLDER, strlen(FOLDER)) != 0)
            continue;
        const char *base = strrchr(file->path, '/') + 1;
        files = memory_resize(files, (size_t)count + 1, sizeof *files);
        files[strcmp(base, name) == 0 ? 0 : count++] =
            (struct asm_file){base, file->text, strlen(file->text)};
    }
    const struct asm_input input = {files, count, symbols, symbol_count};
    const bool ok = assemble(&input, assembly, diag);
    free(files);
    return ok;
}
