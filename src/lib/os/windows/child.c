#include "lib/os/windows/child.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/buffer.h"
#include "lib/base/memory.h"

/* Backslashes are doubled only where a quote follows them. */
static void add_quoted(struct buffer *line, const char *word)
{
    buffer_add_byte(line, '"');
    for (const char *c = word; *c; c++) {
        char next = c[strspn(c, "\\")];
        if (next == '"' || !next)
            buffer_add_byte(line, '\\');
        buffer_add_byte(line, *c);
    }
    buffer_add_byte(line, '"');
}

char *child_command_line(const char *const *words)
{
    struct buffer line = {0};
    for (const char *const *word = words; *word; word++) {
        buffer_add_text(&line, word == words ? "" : " ");
        add_quoted(&line, *word);
    }
    return (char *)line.data;
}

static HANDLE new_job(void)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

/* It starts suspended, so that it is in the job before it can start anything. */
bool child_start(struct child *child, const char *program, const char *command_line,
                 const char *folder, const HANDLE streams[3])
{
    for (int i = 0; i < 3; i++)
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = streams[0],
                          .hStdOutput = streams[1],
                          .hStdError = streams[2]};
    PROCESS_INFORMATION started;
    wchar_t *wide_program = win32_path(program), *wide_line = win32_to_wide(command_line);
    wchar_t *wide_folder = folder ? win32_to_wide(folder) : NULL;
    bool ok = win32_check(CreateProcessW(wide_program, wide_line, NULL, NULL, TRUE,
                                         CREATE_SUSPENDED, NULL, wide_folder, &start, &started));
    free(wide_program);
    free(wide_line);
    free(wide_folder);
    if (!ok)
        return false;
    *child = (struct child){started.hProcess, new_job()};
    AssignProcessToJobObject(child->job, child->process);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return true;
}

bool child_await(const struct child *child, DWORD milliseconds, int *status)
{
    DWORD code = 0;
    if (WaitForSingleObject(child->process, milliseconds) == WAIT_TIMEOUT)
        return false;
    GetExitCodeProcess(child->process, &code);
    *status = (int)code;
    return true;
}
