#include "lib/os/outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/cleanup.h"
#include "lib/os/path.h"
#include "lib/os/signals.h"

struct input_file {
    char *name;
    struct disk_entry entry;
    enum file_kind kind;
    struct input_file *older;
};

/* A file that waits for the commit, or with no `path` a folder that was made. */
struct output_file {
    char *name, *path;
    char *created; /* what a discard removes */
    char *backup;  /* the old file, during the commit */
    enum file_kind kind;
    struct output_file *older;
};

static bool has_begun, stdout_is_used, stdout_is_binary;
static struct input_file *inputs;
static struct output_file *outputs;

static bool cannot_write(const char *name, struct diag *diag)
{
    return diag_error_in(diag, name, 0, 0, "cannot write it: %s", strerror(errno));
}

static void remove_created(void *thing)
{
    disk_remove(((const struct output_file *)thing)->created);
}

/* Signals are held by the caller, from before the file is created. */
static void add_output(struct output_file output)
{
    output.older = outputs;
    outputs = memory_copy(&output, 1, sizeof output);
    cleanup_add(remove_created, outputs);
}

static void forget_outputs(bool removing)
{
    signals_hold();
    for (struct output_file *output; (output = outputs); free(output)) {
        if (removing)
            remove_created(output);
        if (output->backup && !removing)
            disk_remove(output->backup);
        cleanup_forget(output);
        outputs = output->older;
        free(output->name);
        free(output->path);
        free(output->created);
        free(output->backup);
    }
    signals_release();
}

void outputs_discard(void)
{
    forget_outputs(true);
}

void outputs_begin(void)
{
    for (struct input_file *input; (input = inputs); free(input)) {
        inputs = input->older;
        free(input->name);
    }
    has_begun = true;
    stdout_is_used = stdout_is_binary = false;
}

void outputs_note_input(const char *name, struct disk_entry entry)
{
    if (!has_begun || entry.type != DISK_FILE)
        return;
    struct input_file input = {memory_format("%s", name), entry, FILE_OTHER, inputs};
    inputs = memory_copy(&input, 1, sizeof input);
}

void outputs_set_input_kind(struct disk_entry entry, enum file_kind kind)
{
    for (struct input_file *input = inputs; input; input = input->older)
        if (disk_entries_are_one(input->entry, entry))
            input->kind = kind;
}

static struct disk_entry folder_of(const char *path)
{
    char *folder = memory_format("%.*s.", path_folder_length(path), path);
    struct disk_entry entry = disk_look_up(folder);
    free(folder);
    return entry;
}

bool outputs_share_a_file(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    struct disk_entry entry = disk_look_up(a);
    if (entry.type != DISK_MISSING)
        return entry.type == DISK_FILE && disk_entries_are_one(entry, disk_look_up(b));
    char *first = path_follow_links(a), *second = path_follow_links(b);
    bool same = first && second && disk_entries_are_one(folder_of(first), folder_of(second)) &&
                strcmp(first + path_folder_length(first), second + path_folder_length(second)) == 0;
    free(first);
    free(second);
    return same;
}

static bool refuse_second_output(const char *name, struct diag *diag)
{
    diag_error_in(diag, name, 0, 0, "two outputs would be written to it");
    diag->wrong_usage = true;
    return diag_hint(diag, "give each output a file of its own");
}

static bool check_inputs(const char *name, struct disk_entry old, enum file_kind kind,
                         struct diag *diag)
{
    for (const struct input_file *input = inputs; input; input = input->older) {
        if (!disk_entries_are_one(input->entry, old) || (kind != FILE_OTHER && kind == input->kind))
            continue;
        bool is_alias = strcmp(input->name, name) != 0;
        diag_error_in(diag, name, 0, 0, "it is both an input%s%s%s and an output of another kind",
                      is_alias ? " (" : "", is_alias ? input->name : "", is_alias ? ")" : "");
        diag->wrong_usage = true;
        return diag_hint(diag, "no file was changed; give the output another name");
    }
    return true;
}

static bool check_output(const struct output_file *output, struct diag *diag)
{
    struct disk_entry old = disk_look_up(output->path);
    if (stdout_is_used && disk_entries_are_one(old, disk_look_at(STREAM_OUTPUT)))
        return refuse_second_output(output->name, diag);
    for (const struct output_file *other = output->older; other; other = other->older)
        if (outputs_share_a_file(output->path, other->path ? other->path : other->created))
            return refuse_second_output(output->name, diag);
    return check_inputs(output->name, old, output->kind, diag);
}

bool outputs_add_stream(const char *path, bool is_binary, struct diag *diag)
{
    if (!has_begun)
        return true;
    const char *name = path ? path : "<stdout>";
    if (!path) {
        if (stdout_is_used && (is_binary || stdout_is_binary))
            return refuse_second_output(name, diag);
        stdout_is_used = true;
        stdout_is_binary = is_binary;
    }
    return check_inputs(name, path ? disk_look_up(path) : disk_look_at(STREAM_OUTPUT), FILE_OTHER,
                        diag);
}

bool outputs_add_folder(const char *path)
{
    signals_hold();
    bool ok = disk_make_folder(path);
    int reason = errno;
    if (ok && has_begun)
        add_output((struct output_file){.created = memory_format("%s", path)});
    signals_release();
    errno = reason;
    return ok;
}

bool outputs_add_file(const char *name, const char *path, enum file_kind kind, const void *bytes,
                      size_t size, struct diag *diag)
{
    char *created;
    signals_hold();
    int descriptor = disk_create_beside(path, &created);
    bool ok = descriptor >= 0 || cannot_write(name, diag);
    if (ok)
        add_output((struct output_file){memory_format("%s", name), memory_format("%s", path),
                                        created, .kind = kind});
    else
        free(created);
    signals_release();
    if (ok) {
        ok = check_output(outputs, diag) &&
             (disk_write(descriptor, bytes, size) || cannot_write(name, diag));
        ok = (disk_close(descriptor) || (ok && cannot_write(name, diag))) && ok;
    }
    if (!ok)
        outputs_discard();
    return ok && (has_begun || outputs_commit(diag));
}

/* By a second name if it can, so that the path is never missing. */
static bool keep_old_file(struct output_file *output)
{
    if (!disk_has_name(output->path))
        return true;
    char *backup = memory_format("%s-old", output->created);
    if (disk_link(output->path, backup) || disk_rename(output->path, backup))
        output->backup = backup;
    else
        free(backup);
    return output->backup != NULL;
}

static void restore_old_file(const struct output_file *output, bool was_replaced)
{
    if (output->backup && disk_rename(output->backup, output->path))
        disk_remove(output->backup); /* a rename leaves it if both names are one file's */
    else if (!output->backup && was_replaced)
        disk_remove(output->path);
}

/* This output and the older ones. The oldest goes last, and so needs no way back. */
static bool put_in_place(struct output_file *output, struct diag *diag)
{
    if (!output || !output->path)
        return !output || put_in_place(output->older, diag);
    bool replaced =
        ((!output->older || keep_old_file(output)) && disk_rename(output->created, output->path)) ||
        cannot_write(output->name, diag);
    if (replaced && put_in_place(output->older, diag))
        return true;
    restore_old_file(output, replaced);
    return false;
}

bool outputs_commit(struct diag *diag)
{
    bool ok = true;
    for (const struct output_file *output = outputs; ok && output; output = output->older)
        ok = !output->path || check_output(output, diag); /* more may have been read since */
    signals_hold();
    ok = ok && put_in_place(outputs, diag);
    forget_outputs(!ok);
    signals_release();
    return ok;
}
