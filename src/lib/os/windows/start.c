/* Each program starts here, so that its main gets UTF-8 arguments and streams that pass bytes. */
#include <fcntl.h>
#include <io.h>

#include "lib/base/memory.h"
#include "lib/os/disk.h"
#include "lib/os/windows/win32.h"

int main(int argc, char **argv);
int wmain(int argc, wchar_t **wide_argv);

/* The progress line erases itself with one. */
static void allow_escape_sequences(HANDLE console)
{
    DWORD mode;
    if (GetConsoleMode(console, &mode))
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int wmain(int argc, wchar_t **wide_argv)
{
    for (int stream = STREAM_INPUT; stream <= STREAM_ERROR; stream++)
        _setmode(stream, _O_BINARY);
    allow_escape_sequences(win32_handle(STREAM_ERROR));
    char **argv = NEW_ARRAY(char *, argc + 1);
    for (int i = 0; i < argc; i++)
        argv[i] = win32_from_wide(wide_argv[i]);
    return main(argc, argv);
}
