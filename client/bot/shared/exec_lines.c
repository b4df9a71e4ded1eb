#include "client/bot/shared/exec_lines.h"

#include <string.h>

bool exec_lines_take(ExecLines *lines, ExecLineTaker *take, void *context) {
    for (char *end; (end = memchr(lines->text, '\n', lines->size));) {
        size_t size = (size_t)(end - lines->text);
        take(context, size);
        lines->size -= size + 1;
        memmove(lines->text, end + 1, lines->size);
    }
    return lines->size < sizeof lines->text;
}
