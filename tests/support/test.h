/* cmocka, with the headers that it needs before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_between(value, low, high)                                                   \
    do {                                                                                   \
        long long value_ = (long long)(value);                                             \
        if (value_ < (long long)(low) || value_ > (long long)(high))                       \
            fail_msg("%s is %lld, outside %lld to %lld", #value, value_, (long long)(low), \
                     (long long)(high));                                                   \
    } while (0)

#define assert_contains(text, part)                                               \
    do {                                                                          \
        const char *text_ = (text), *part_ = (part);                              \
        if (!strstr(text_, part_)) fail_msg("\"%s\" lacks \"%s\"", text_, part_); \
    } while (0)
