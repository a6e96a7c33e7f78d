#include "lib/os/signals.h"

#include <signal.h>

#include "lib/base/memory.h"

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};

static void (*on_ending)(void);
static int holds;

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_IGN;
}

static void end_by_signal(int number)
{
    on_ending();
    signal(number, SIG_DFL);
    raise(number);
}

void signals_catch(void (*last_act)(void))
{
    struct sigaction action = {.sa_handler = end_by_signal};
    sigfillset(&action.sa_mask);
    on_ending = last_act;
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (!is_ignored(endings[i]))
            sigaction(endings[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* so that a file size limit is an ordinary write error */
}

static void mask_endings(int how)
{
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < COUNT_OF(endings); i++)
        sigaddset(&set, endings[i]);
    sigprocmask(how, &set, NULL);
}

void signals_hold(void)
{
    if (holds++ == 0)
        mask_endings(SIG_BLOCK);
}

void signals_release(void)
{
    if (--holds == 0)
        mask_endings(SIG_UNBLOCK);
}

bool signals_are_waiting(void)
{
    sigset_t waiting;
    sigpending(&waiting);
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (sigismember(&waiting, endings[i]) && !is_ignored(endings[i]))
            return true;
    return false;
}

void signals_raise_closed_pipe(void)
{
    raise(SIGPIPE);
}

void signals_release_all(void)
{
    holds = 1;
    signals_release();
}
