#include "lib/cli/report.h"

#include <signal.h>
#include <stdint.h>

#include "lib/base/buffer.h"
#include "lib/base/encoding.h"
#include "lib/os/clock.h"
#include "lib/os/disk.h"

enum { PROGRESS_INTERVAL_MS = 100 };

static volatile sig_atomic_t progress_is_shown;

void report_end_progress(void)
{
    static const char erase_line[] = "\r\033[K";
    if (progress_is_shown && disk_write(STREAM_ERROR, erase_line, sizeof erase_line - 1))
        progress_is_shown = false;
}

/* Quoted input must not steer the terminal, and a quote may have been cut within a character. */
static void mask_unprintable(struct buffer *line)
{
    for (uint8_t *c = line->data, *end = c + line->size; c < end;) {
        int size = encoding_character_size(c, (size_t)(end - c));
        bool is_control = *c < ' ' || *c == 0x7F || (*c == 0xC2 && c[1] < 0xA0);
        if (size == 0 || is_control)
            *c++ = '?';
        else
            c += size;
    }
}

/* In one write, since the stages of a pipe share standard error. */
static void print_line(const char *program, const char *where, const char *kind, const char *text)
{
    struct buffer line = {0};
    buffer_format(&line, "%s: %s%s%s: %s", program, where, *where ? ": " : "", kind, text);
    mask_unprintable(&line);
    buffer_add_byte(&line, '\n');
    report_end_progress();
    disk_write(STREAM_ERROR, line.data, line.size);
    buffer_free(&line);
}

static void print_warning(const struct diag *diag, const char *where, const char *message)
{
    print_line(diag->program, where, "warning", message);
}

static void print_progress(const struct diag *diag, const char *task, int done, int total)
{
    static int64_t shown_at;
    if (done >= total) {
        report_end_progress();
        return;
    }
    int64_t now = clock_milliseconds();
    if (now - shown_at < PROGRESS_INTERVAL_MS)
        return;
    shown_at = now;
    progress_is_shown = true;
    struct buffer line = {0};
    buffer_format(&line, "\r%s: %s: %d of %d\033[K", diag->program, task, done, total);
    disk_write(STREAM_ERROR, line.data, line.size);
    buffer_free(&line);
}

void report_start(struct diag *diag, const char *program)
{
    diag->program = program;
    diag->on_error = report_error;
    diag->on_warning = print_warning;
    diag->on_progress = disk_is_terminal(STREAM_ERROR) ? print_progress : NULL;
}

void report_error(const struct diag *diag)
{
    print_line(diag->program, diag->where, "error", diag->message);
    if (*diag->hint)
        print_line(diag->program, "", "hint", diag->hint);
}
