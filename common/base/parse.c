#include "common/base/parse.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

bool parse_int(const char *name, const char *text, int low, int high, int *value,
               Problem *problem) {
    char *end;
    long long number = strtoll(text, &end, 10);
    if (end != text && *end == '\0' && number >= low && number <= high) {
        *value = (int)number;
        return true;
    }
    char shown[NAME_SIZE];
    text_sanitize(shown, sizeof shown, text, strlen(text));
    return problem_set(problem, "%s must be a whole number from %d to %d, not '%s'", name, low,
                       high, shown);
}

char *parse_trim(char *text, const char *padding) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    text += strspn(text, padding);
    for (size_t size = strlen(text); size > 0 && strchr(padding, text[size - 1]);)
        text[--size] = '\0';
    return text;
}
