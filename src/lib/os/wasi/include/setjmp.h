/*
 * WASI has no setjmp, and libpng leaves a damaged file by longjmp. Here the jump ends the program,
 * whose atexit handler can still report the error that was noted before it.
 */
#ifndef LIB_OS_WASI_SETJMP_H
#define LIB_OS_WASI_SETJMP_H

typedef int jmp_buf[1];

#define setjmp(buffer) ((void)(buffer), 0)
_Noreturn void longjmp(jmp_buf buffer, int value);

#endif
