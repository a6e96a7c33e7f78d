#include "lib/os/clock.h"

#include "lib/os/windows/win32.h"

int64_t clock_milliseconds(void)
{
    return (int64_t)GetTickCount64();
}

void clock_sleep(int milliseconds)
{
    Sleep((DWORD)milliseconds);
}
