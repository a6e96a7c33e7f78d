#include "romlink/vcs/export/folder.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/file.h"

#define SIGNATURE "Written by pegfall for the prefix %s."

enum { LONGEST_NOTE = 60, LONGEST_FIRST_LINE = 160 };

void folder_sign(const struct folder *folder, const char *before, const char *after,
                 struct buffer *text)
{
    buffer_format(text, "%s" SIGNATURE " Exporting again replaces this file.%s\n", before,
                  folder->prefix, after);
}

bool folder_holds(const struct folder *folder, const char *name)
{
    char *path = memory_format("%s/%s", folder->path, name);
    bool is_there = disk_has_name(path);
    free(path);
    return is_there;
}

/* Not by file_read, after which the file would count as an input and could not be replaced. */
bool folder_may_write(const struct folder *folder, const char *name)
{
    char *path = memory_format("%s/%s", folder->path, name), line[LONGEST_FIRST_LINE] = "";
    char *signature = memory_format(SIGNATURE, folder->prefix);
    int descriptor = disk_open_to_read(path);
    if (descriptor >= 0) {
        disk_read(descriptor, line, sizeof line - 1);
        disk_close(descriptor);
    }
    line[strcspn(line, "\n")] = '\0';
    bool may = strstr(line, signature) || !folder_holds(folder, name);
    free(signature);
    free(path);
    return may;
}

bool folder_claim(const struct folder *folder, const char *name, struct diag *diag)
{
    if (folder_may_write(folder, name))
        return true;
    diag_error_in(diag, folder->path, 0, 0, "it holds a %s that this export did not write", name);
    return diag_hint(diag, "move that file, or choose another folder or --prefix");
}

bool folder_write(const struct folder *folder, const char *name, const struct buffer *contents,
                  struct diag *diag)
{
    char *path = memory_format("%s/%s", folder->path, name);
    bool ok = file_make_folder(folder->path, diag) &&
              file_write(path, contents->data, contents->size, diag);
    free(path);
    return ok;
}

void source_add(const struct folder *folder, const char *source, struct buffer *text)
{
    for (const char *c = source; *c; c++) {
        bool starts_word = c == source || !isalnum((unsigned char)c[-1]);
        if (starts_word && c[0] == 'p' && c[1] == 'f' && isupper((unsigned char)c[2])) {
            buffer_add_text(text, folder->prefix);
            c++;
        } else {
            buffer_add_byte(text, *c);
        }
    }
}

void source_add_note(const char *note, struct buffer *text)
{
    if (!note)
        return;
    buffer_add_text(text, " ; ");
    for (int i = 0; i < LONGEST_NOTE && note[i]; i++) {
        unsigned char byte = (unsigned char)note[i];
        bool is_plain = isalnum(byte) || strchr(" _-.,:!?()#+", byte);
        buffer_format(text, is_plain ? "%c" : "%%%02X", byte);
    }
}

void source_start_byte(size_t index, size_t per_line, struct buffer *text)
{
    buffer_add_text(text, index % per_line ? "," : "\n        .byte ");
}
