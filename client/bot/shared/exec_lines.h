/* Splits a program's output into lines, however it arrives. */
#pragma once

#include "client/bot/shared/exec_format.h"

/* Starts zeroed. The caller reads into the rest of `text`, and adds to `size`. */
typedef struct {
    size_t size;
    char text[EXEC_MAX_LINE_BYTES + 1];
} ExecLines;

/* The line is the first `size` bytes of `text`. It may change those and the newline after them. */
typedef void ExecLineTaker(void *context, size_t size);

/* Gives `take` each whole line, and removes it. False if the next is too long, and fills `text`. */
bool exec_lines_take(ExecLines *lines, ExecLineTaker *take, void *context);
