#include "pegfall/child.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { POLL_NANOSECONDS = 10000000, GRACE_POLLS = 200 };

pid_t child_fork(struct child *child)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* so that child_stop can wait for what a shell started */
    pid_t id = fork();
    if (id < 0)
        return id;
    setpgid(id, id);
    child->id = id;
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        signal(SIGTTOU, SIG_IGN); /* a group in the background may still print */
        int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
        dup2(nothing, STDIN_FILENO);
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
    }
    return id;
}

/* The child stays a zombie, which keeps its group's number from being used again. */
bool child_has_ended(const struct child *child, int *signal_number)
{
    siginfo_t info = {0};
    if (!child->id || waitid(P_PID, (id_t)child->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return false;
    *signal_number = info.si_code == CLD_EXITED ? 0 : info.si_status;
    return info.si_pid != 0;
}

void child_stop(struct child *child)
{
    if (!child->id)
        return;
    kill(-child->id, SIGTERM);
    int polls = 0;
    for (pid_t ended; (ended = waitpid(-child->id, NULL, WNOHANG)) >= 0;) {
        if (ended == 0 && ++polls > GRACE_POLLS)
            kill(-child->id, SIGKILL);
        if (ended == 0)
            nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    child->id = 0;
}
