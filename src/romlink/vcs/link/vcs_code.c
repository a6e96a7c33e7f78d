#include "romlink/vcs/link/vcs_code.h"

#include <assert.h>
#include <string.h>

#include "lib/base/memory.h"

int kernel_symbol(const struct prebuilt *kernel, const char *name)
{
    const struct symbol *symbol = kernel->symbols;
    while (symbol->name && strcmp(symbol->name, name) != 0)
        symbol++;
    return symbol->value;
}

int kernel_code_bytes(const struct prebuilt *kernel, int bank)
{
    const char *end = bank == 0 ? "pfCodeEnd" : bank == 1 ? "pfExtrasEnd" : "pfCode";
    return kernel_symbol(kernel, end) - BANK_ADDRESS;
}

static void apply_patch(const struct patch *patch, const struct linkage *linkage, uint8_t *image)
{
    int sum = patch->addend;
    for (int i = 0; i < COUNT_OF(patch->names) && patch->names[i]; i++) {
        int value = 0;
        bool is_defined = linkage_find(linkage, patch->names[i], &value);
        assert(is_defined);
        (void)is_defined;
        sum += value;
    }
    unsigned bits = (unsigned)sum;
    image[patch->offset] = (uint8_t)(patch->kind == PATCH_HIGH ? bits >> 8 : bits);
    if (patch->kind == PATCH_WORD)
        image[patch->offset + 1] = (uint8_t)(bits >> 8);
}

static void copy_table(const struct table *table, const struct linkage *linkage, uint8_t *image)
{
    uint8_t *bytes = image + table->bank * BANK_BYTES + table->address % BANK_BYTES;
    memcpy(bytes, buffer_text(&table->bytes), table->bytes.size);
    for (int i = 0; i < table->pointer_count; i++) {
        const struct pointer *pointer = &table->pointers[i];
        int address = linkage->tables[pointer->target].address + pointer->addend;
        bytes[pointer->offset] = (uint8_t)(pointer->part == POINTER_HIGH ? address >> 8 : address);
    }
}

void kernel_link(const struct prebuilt *kernel, const struct linkage *linkage, int banks,
                 uint8_t *image)
{
    size_t shared = (size_t)kernel_code_bytes(kernel, MOST_BANKS - 1);
    memcpy(image, kernel->code, (size_t)kernel_code_bytes(kernel, 0));
    if (banks > 1 && (size_t)kernel_code_bytes(kernel, 1) > shared)
        memcpy(image + BANK_BYTES, kernel->code + BANK_BYTES, (size_t)kernel_code_bytes(kernel, 1));
    for (const struct patch *patch = kernel->patches; patch->names[0]; patch++)
        apply_patch(patch, linkage, image);
    for (int bank = 1; bank < banks; bank++)
        memcpy(image + bank * BANK_BYTES, image, shared);
    for (int i = 0; i < linkage->table_count; i++)
        copy_table(&linkage->tables[i], linkage, image);
}
