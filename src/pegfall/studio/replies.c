#include "pegfall/studio/replies.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/buffer.h"
#include "lib/base/encoding.h"
#include "lib/base/memory.h"
#include "lib/os/disk.h"

enum { PROGRESS_STEPS = 50 };

void reply_send(const char *kind, json_t *fields)
{
    json_object_set_new(fields, "kind", json_string(kind));
    char *json = json_dumps(fields, JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (json && disk_write(STREAM_OUTPUT, json, strlen(json)))
        disk_write(STREAM_OUTPUT, "\n", 1);
    free(json);
    json_decref(fields);
}

/* A quote in a message may have been cut within a character. */
static json_t *message_to_json(const char *message)
{
    char *copy = memory_format("%s", message);
    for (size_t at = 0, size = strlen(copy); at < size;) {
        const int length = encoding_character_size((uint8_t *)copy + at, size - at);
        if (length == 0)
            copy[at++] = '?';
        at += (size_t)length;
    }
    json_t *json = json_string(copy);
    free(copy);
    return json;
}

static void send_problem(const char *kind, const char *where, const char *message, const char *hint)
{
    reply_send(kind, json_pack("{so so so}", "where", message_to_json(where), "message",
                               message_to_json(message), "hint", message_to_json(hint)));
}

static void send_error(const struct diag *diag)
{
    send_problem("error", diag->where, diag->message, diag->hint);
}

static void send_warning(const struct diag *diag, const char *where, const char *message)
{
    (void)diag;
    send_problem("warning", where, message, "");
}

static void send_progress(const struct diag *diag, const char *task, int done, int total)
{
    static int64_t last_step = -1;
    const int64_t step = total > 0 ? (int64_t)done * PROGRESS_STEPS / total : 0;
    if (step != last_step)
        reply_send("progress", json_pack("{ss si si si}", "task", task, "done", done, "total",
                                         total, "part", diag->part - 1));
    last_step = step;
}

void reply_with_diagnostics(struct diag *diag)
{
    diag->on_error = send_error;
    diag->on_warning = send_warning;
    diag->on_progress = send_progress;
}
