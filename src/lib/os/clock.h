/* Real time, for progress lines and polling. Nothing that decides a ROM's bytes may use it. */
#ifndef LIB_OS_CLOCK_H
#define LIB_OS_CLOCK_H

#include <stdint.h>

/* Since some moment in the past. It never runs backwards. */
int64_t clock_milliseconds(void);

void clock_sleep(int milliseconds);

#endif
