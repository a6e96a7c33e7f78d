/* The signals that ask a program to end, such as Ctrl-C and a closed pipe. */
#ifndef LIB_OS_SIGNALS_H
#define LIB_OS_SIGNALS_H

#include <stdbool.h>

/* `last_act` runs in the handler, and then the signal ends the program. */
void signals_catch(void (*last_act)(void));

/* Between the two, a signal waits. Pairs may nest. */
void signals_hold(void);
void signals_release(void);

/* Whether a signal is waiting to be released. */
bool signals_are_waiting(void);

/* Acts as if nobody read standard output any more. */
void signals_raise_closed_pipe(void);

/* For a forked child, which inherits its parent's holds. */
void signals_release_all(void);

#endif
