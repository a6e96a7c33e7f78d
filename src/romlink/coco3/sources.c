#include "romlink/coco3/sources.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

bool coco3_assemble(const char *name, const struct asm_symbol *symbols, int symbol_count,
                    struct assembly *assembly, struct diag *diag)
{
    struct asm_file *files = memory_copy(coco3_sources, (size_t)coco3_source_count, sizeof *files);
    for (int i = 0; i < coco3_source_count; i++)
        if (strcmp(files[i].name, name) == 0) {
            files[i] = coco3_sources[0];
            files[0] = coco3_sources[i];
        }
    const struct asm_input input = {files, coco3_source_count, symbols, symbol_count};
    const bool ok = assemble(&input, assembly, diag);
    free(files);
    return ok;
}
