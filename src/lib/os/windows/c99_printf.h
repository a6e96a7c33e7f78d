/* Included before the libraries' sources. jansson calls Windows' own printf, which lacks %zu. */
#ifndef LIB_OS_WINDOWS_C99_PRINTF_H
#define LIB_OS_WINDOWS_C99_PRINTF_H

#include <stdio.h>
#include <string.h>

#define _snprintf __mingw_snprintf
#define _vsnprintf __mingw_vsnprintf

#endif
