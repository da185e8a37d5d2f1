// test.h: cmocka, with the headers it needs first and a few more assertions.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// Unlike assert_true, tells the static analyser that the test ends here.
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)
#define assert_between(value, low, high)                                                           \
    check_between((double)(value), (low), (high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))

void check_contains(const char *text, const char *part, const char *file, int line);
void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
