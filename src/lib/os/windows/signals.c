/* Ctrl-C and a closing console arrive on a thread of their own, which a hold keeps out by a lock.
 */
#include "lib/os/signals.h"

#include <stdatomic.h>

#include "lib/os/windows/win32.h"

static void (*on_ending)(void);
static SRWLOCK lock = SRWLOCK_INIT;
static atomic_bool is_waiting;
static int holds;

/* Windows' own handler comes next, and ends the program. */
static BOOL WINAPI end_by_signal(DWORD event)
{
    (void)event;
    is_waiting = true;
    AcquireSRWLockExclusive(&lock);
    on_ending();
    return FALSE;
}

void signals_catch(void (*last_act)(void))
{
    if (!on_ending)
        SetConsoleCtrlHandler(end_by_signal, TRUE);
    on_ending = last_act;
}

void signals_hold(void)
{
    if (holds++ == 0)
        AcquireSRWLockExclusive(&lock);
}

void signals_release(void)
{
    if (--holds > 0)
        return;
    ReleaseSRWLockExclusive(&lock);
    if (is_waiting)
        Sleep(INFINITE); /* the handler ends the program */
}

bool signals_are_waiting(void)
{
    return is_waiting;
}

void signals_raise_closed_pipe(void)
{
    on_ending();
    ExitProcess(ERROR_BROKEN_PIPE);
}

void signals_release_all(void)
{
    if (holds > 0) {
        holds = 1;
        signals_release();
    }
}
