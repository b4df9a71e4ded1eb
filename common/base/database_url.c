#include "common/base/database_url.h"

#include <string.h>
#include <strings.h>

/* Whether `word`, in any letter case, is followed by any of `filler` and then by `mark`. */
static bool has_word(const char *text, const char *word, const char *filler, const char *mark) {
    for (; *text; text++) {
        if (strncasecmp(text, word, strlen(word)) != 0) continue;
        const char *rest = text + strlen(word);
        if (strncmp(rest + strspn(rest, filler), mark, strlen(mark)) == 0) return true;
    }
    return false;
}

static bool has_option(const char *text, const char *name) {
    return has_word(text, name, " ", "=");
}

bool has_password_option(const char *text) {
    return has_option(text, "password");
}

bool has_database_url(const char *text) {
    return has_word(text, "postgres", "abcdefghijklmnopqrstuvwxyzQL0123456789+", ":/") ||
           (has_password_option(text) && (has_option(text, "host") || has_option(text, "dbname")));
}
