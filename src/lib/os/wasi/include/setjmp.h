/*
 * WASI has no setjmp, and libpng leaves a damaged file by longjmp. The program defines longjmp
 * itself: it can report the error that was noted before the jump, and must then end.
 */
#ifndef LIB_OS_WASI_SETJMP_H
#define LIB_OS_WASI_SETJMP_H

typedef int jmp_buf[1];

#define setjmp(buffer) ((void)(buffer), 0)
_Noreturn void longjmp(jmp_buf buffer, int value);

#endif
