#include "romlink/vcs/link/linkage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"

int linkage_add_table(struct linkage *linkage, const char *name, const char *purpose,
                      enum table_home home, bool within_page)
{
    linkage->tables =
        memory_resize(linkage->tables, (size_t)linkage->table_count + 1, sizeof(struct table));
    struct table *table = &linkage->tables[linkage->table_count];
    *table = (struct table){
        .purpose = purpose, .home = home, .within_page = within_page, .address = BANK_ADDRESS};
    snprintf(table->name, sizeof table->name, "%s", name);
    return linkage->table_count++;
}

void linkage_add_pointer(struct linkage *linkage, int table, enum pointer_part part, int target,
                         int addend)
{
    struct table *holder = &linkage->tables[table];
    holder->pointers =
        memory_resize(holder->pointers, (size_t)holder->pointer_count + 1, sizeof(struct pointer));
    holder->pointers[holder->pointer_count++] =
        (struct pointer){(int)holder->bytes.size, part, target, addend};
    buffer_add_byte(&holder->bytes, 0);
}

void linkage_apply_key(struct linkage *linkage, int table, int key)
{
    struct buffer *bytes = linkage_bytes(linkage, table);
    for (size_t i = 0; i < bytes->size; i++)
        bytes->data[i] ^= (uint8_t)key;
}

void linkage_define(struct linkage *linkage, const char *name, int value)
{
    int i = 0;
    while (i < linkage->constant_count && strcmp(linkage->constants[i].name, name) != 0)
        i++;
    if (i == linkage->constant_count)
        linkage->constants = memory_resize(linkage->constants, (size_t)++linkage->constant_count,
                                           sizeof(struct constant));
    snprintf(linkage->constants[i].name, LINK_NAME_SIZE, "%s", name);
    linkage->constants[i].value = value;
}

void linkage_append(struct linkage *linkage, const struct linkage *more)
{
    const int first = linkage->table_count;
    for (int number = 0; number < more->table_count; number++) {
        const struct table *table = &more->tables[number];
        const int index = linkage_add_table(linkage, "", NULL, table->home, false);
        struct table *copy = &linkage->tables[index];
        *copy = *table;
        copy->bytes = (struct buffer){0};
        buffer_add(&copy->bytes, buffer_text(&table->bytes), table->bytes.size);
        copy->pointers = NEW_ARRAY(struct pointer, table->pointer_count);
        for (int i = 0; i < table->pointer_count; i++) {
            copy->pointers[i] = table->pointers[i];
            copy->pointers[i].target += first;
        }
    }
    for (int i = 0; i < more->constant_count; i++)
        linkage_define(linkage, more->constants[i].name, more->constants[i].value);
}

void linkage_free(struct linkage *linkage)
{
    for (int i = 0; i < linkage->table_count; i++) {
        buffer_free(&linkage->tables[i].bytes);
        free(linkage->tables[i].pointers);
    }
    free(linkage->tables);
    free(linkage->constants);
    *linkage = (struct linkage){0};
}
