/* cmocka, with the headers that must come before it. */
#ifndef UNIT_H
#define UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Defines a test case; cmocka's state argument is never needed here. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
