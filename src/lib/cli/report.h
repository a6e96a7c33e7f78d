/* Messages on standard error, for cli.c. */
#ifndef LIB_CLI_REPORT_H
#define LIB_CLI_REPORT_H

#include "lib/base/diag.h"

/* Gives `diag` its program's name and its callbacks. */
void report_start(struct diag *diag, const char *program);
void report_error(const struct diag *diag);
void report_end_progress(void); /* safe in a signal handler */

#endif
