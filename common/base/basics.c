#include "common/base/basics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"

static void *require_memory(void *memory) {
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    abort();
}

void *allocate(size_t size) {
    return require_memory(calloc(1, size ? size : 1));
}

void *reallocate(void *memory, size_t size) {
    return require_memory(realloc(memory, size ? size : 1));
}

bool problem_set(Problem *problem, const char *format, ...) {
    if (!problem) return false;
    va_list arguments;
    va_start(arguments, format);
    char text[sizeof problem->text + 1]; /* one more shows whether the cut splits a character */
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    TEXT_COPY(problem->text, text);
    return false;
}
