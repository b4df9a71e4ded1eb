#include "client/net/kept_file.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/parse.h"

enum { HEADER_WORD_SIZE = 32, VERSION_TEXT_SIZE = 12 };

static const char BLANKS[] = " \t\r\n";

bool kept_server_folder(const char *folder, const Address *address, char out[PATH_SIZE],
                        Problem *problem) {
    char name[ENDPOINT_SIZE];
    snprintf(name, sizeof name, "%s_%d", address->host, address->port);
    return path_join(out, folder, name, problem);
}

char *kept_trim(char *text) {
    return parse_trim(text, BLANKS);
}

/* Ends the first word of `line` and puts it in lower case. Returns what follows it. */
static char *split_word(char *line) {
    for (; *line && !strchr(BLANKS, *line); line++) *line = (char)tolower((unsigned char)*line);
    if (*line) *line++ = '\0';
    return line + strspn(line, BLANKS);
}

static void header_word(const KeptFormat *format, char word[HEADER_WORD_SIZE]) {
    snprintf(word, HEADER_WORD_SIZE, "rensa-%s", format->kind);
}

static bool check_header(const KeptFormat *format, const char *path, const char *word,
                         const char *value, Problem *problem) {
    char expected[HEADER_WORD_SIZE];
    int version;
    header_word(format, expected);
    if (strcmp(word, expected) != 0 || !parse_int("", value, 1, INT32_MAX, &version, NULL))
        return problem_set(problem, "%s does not start with '%s %d'. Mend it or move it away.",
                           path, expected, KEPT_VERSION);
    if (version > KEPT_VERSION)
        return problem_set(problem, "%s was written by a newer Rensa (format %d; this reads %d).",
                           path, version, KEPT_VERSION);
    return true;
}

bool kept_parse(const KeptFormat *format, const char *path, char *text, void *context,
                Problem *problem) {
    bool has_header = false;
    for (int number = 1; text; number++) {
        char *word = kept_trim(strsep(&text, "\n"));
        if (*word == '\0' || *word == '#') continue;
        const char *value = split_word(word);
        if (!has_header && !check_header(format, path, word, value, problem)) return false;
        if (has_header && !format->take(context, word, value))
            return problem_set(problem, "%s:%d: this line is damaged. Mend it or remove it.", path,
                               number);
        has_header = true;
    }
    return true;
}

bool kept_read(const KeptFormat *format, const char *path, void *context, Problem *problem) {
    Buffer text = {0};
    FileStatus status = file_read(path, KEPT_FILE_BYTES, &text, problem);
    bool ok = status == FILE_MISSING;
    if (status == FILE_READ && strlen((char *)text.data) != text.size)
        problem_set(problem, "%s is not UTF-8 text. Mend it or move it away.", path);
    else if (status == FILE_READ)
        ok = kept_parse(format, path, (char *)text.data, context, problem);
    buffer_free(&text);
    return ok;
}

void kept_append_header(Buffer *out, const KeptFormat *format) {
    char word[HEADER_WORD_SIZE], version[VERSION_TEXT_SIZE];
    header_word(format, word);
    snprintf(version, sizeof version, "%d", KEPT_VERSION);
    kept_append(out, word, version);
}

void kept_append(Buffer *out, const char *word, const char *value) {
    buffer_append(out, word, strlen(word));
    if (*value) buffer_append(out, " ", 1);
    buffer_append(out, value, strlen(value));
    buffer_append(out, "\n", 1);
}

void secret_format(const Secret *secret, char text[SECRET_TEXT_SIZE]) {
    sodium_bin2hex(text, SECRET_TEXT_SIZE, secret->bytes, SECRET_BYTES);
}

bool secret_parse(const char *text, Secret *secret) {
    size_t digits = strcspn(text, BLANKS);
    secret->present = digits == SECRET_TEXT_SIZE - 1 &&
                      !sodium_hex2bin(secret->bytes, SECRET_BYTES, text, digits, NULL, NULL, NULL);
    return secret->present;
}
