#include "lib/base/diag.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/buffer.h"

#define FORMAT_INTO(text, format)                                                                  \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(text, sizeof text, format, arguments);                                           \
        va_end(arguments);                                                                         \
    } while (0)

static bool is_identifier(const char *key)
{
    for (const char *c = key; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '_')
            return false;
    return *key && !isdigit((unsigned char)*key);
}

static void add_path(struct buffer *path, const struct place *at, bool skip_scene)
{
    if (!at || (skip_scene && !at->parent && at->key && strcmp(at->key, "scene") == 0))
        return;
    add_path(path, at->parent, skip_scene);
    if (!at->key)
        buffer_format(path, "[%d]", at->index);
    else
        buffer_format(path, is_identifier(at->key) ? ".%.60s" : ".\"%.60s\"", at->key);
}

static void name_place(const struct diag *diag, const struct place *at, struct buffer *where)
{
    struct buffer path = {0};
    if (diag->part)
        buffer_format(&path, ".parts[%d]", diag->part - 1);
    add_path(&path, at, diag->input_is_scene);
    buffer_format(where, "%s%s%s", diag->file, *diag->file && path.size ? ": " : "",
                  buffer_text(&path));
    buffer_free(&path);
}

static void name_position(const struct diag *diag, const char *file, int line, int column,
                          struct buffer *where)
{
    buffer_add_text(where, file ? file : diag->file);
    if (line > 0)
        buffer_format(where, ":%d:%d", line, column);
}

static bool fail(struct diag *diag, struct buffer *where, const char *message)
{
    snprintf(diag->where, sizeof diag->where, "%s", buffer_text(where));
    snprintf(diag->message, sizeof diag->message, "%s", message);
    diag->hint[0] = '\0';
    buffer_free(where);
    return false;
}

static void warn(const struct diag *diag, struct buffer *where, const char *message)
{
    if (diag->on_warning)
        diag->on_warning(diag, buffer_text(where), message);
    buffer_free(where);
}

bool diag_error(struct diag *diag, const struct place *at, const char *format, ...)
{
    char message[sizeof diag->message];
    struct buffer where = {0};
    FORMAT_INTO(message, format);
    name_place(diag, at, &where);
    return fail(diag, &where, message);
}

bool diag_error_in(struct diag *diag, const char *file, int line, int column, const char *format,
                   ...)
{
    char message[sizeof diag->message];
    struct buffer where = {0};
    FORMAT_INTO(message, format);
    name_position(diag, file, line, column, &where);
    return fail(diag, &where, message);
}

bool diag_hint(struct diag *diag, const char *format, ...)
{
    FORMAT_INTO(diag->hint, format);
    return false;
}

void diag_report_error(struct diag *diag)
{
    if (diag->on_error)
        diag->on_error(diag);
}

void diag_warn(struct diag *diag, const struct place *at, const char *format, ...)
{
    char message[sizeof diag->message];
    struct buffer where = {0};
    FORMAT_INTO(message, format);
    name_place(diag, at, &where);
    warn(diag, &where, message);
}

void diag_warn_in(struct diag *diag, const char *file, int line, int column, const char *format,
                  ...)
{
    char message[sizeof diag->message];
    struct buffer where = {0};
    FORMAT_INTO(message, format);
    name_position(diag, file, line, column, &where);
    warn(diag, &where, message);
}

void diag_progress(struct diag *diag, const char *task, int done, int total)
{
    if (diag->on_progress)
        diag->on_progress(diag, task, done, total);
}
