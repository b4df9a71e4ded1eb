/* inih finds the sections and keys. It cuts long lines, has no quotes and takes an indented key
 * for a continuation, so it is handed trimmed lines, and values are taken from the whole line. */
#include "common/io/ini.h"

#include <ctype.h>
#include <iconv.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/text.h"
#include "common/io/files.h"

#define BLANKS " \t"
#define COMMENT_MARKS ";#"
#define QUOTES "\"'"

enum { SHOWN_NAME_SIZE = 160 };

typedef struct {
    char section[INI_NAME_SIZE], key[INI_NAME_SIZE];
    int line;
} SeenKey;

typedef struct {
    IniHandler handler;
    void *context;
    char *rest, *end; /* what is still to be read */
    char *line;
    int number;
    Buffer seen; /* of SeenKey */
    int bad_line;
    Problem cause;
} IniReader;

/* What word processors and web pages put into pasted text, and what was meant. */
static const struct {
    const char *found, *meant;
} TYPOGRAPHY[] = {{"\xEF\xBB\xBF", ""},
                  {"\xE2\x80\x8B", ""},
                  {"\xC2\xA0", " "},
                  {"\xE2\x80\x9C", "\""},
                  {"\xE2\x80\x9D", "\""}};

static bool is_one_of(char character, const char *set) {
    return character && strchr(set, character);
}

static const char *utf16_encoding(Bytes text) {
    if (text.size < 2) return NULL;
    uint8_t first = text.data[0], second = text.data[1];
    if ((first == 0xFF && second == 0xFE) || (first && !second)) return "UTF-16LE";
    if ((first == 0xFE && second == 0xFF) || (!first && second)) return "UTF-16BE";
    return NULL;
}

/* Fills `out` with UTF-8 and a NUL that is not counted. */
static bool decode(Bytes text, Buffer *out) {
    buffer_reserve(out, 2 * text.size + 1);
    const char *encoding = utf16_encoding(text);
    if (encoding) {
        iconv_t converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)converter == -1) return false;
        char *from = (char *)text.data, *to = (char *)out->data;
        size_t room = 2 * text.size;
        iconv(converter, &from, &text.size, &to, &room);
        iconv_close(converter);
        if (text.size) return false;
        out->size = (size_t)(to - (char *)out->data);
    } else {
        buffer_append(out, text.data, text.size);
    }
    out->data[out->size] = '\0';
    return true;
}

static void undo_typography(char *line) {
    char *out = line;
    while (*line) {
        int kind = 0;
        while (kind < COUNT_OF(TYPOGRAPHY) &&
               strncmp(line, TYPOGRAPHY[kind].found, strlen(TYPOGRAPHY[kind].found)) != 0)
            kind++;
        if (kind == COUNT_OF(TYPOGRAPHY)) {
            *out++ = *line++;
            continue;
        }
        line += strlen(TYPOGRAPHY[kind].found);
        if (TYPOGRAPHY[kind].meant[0]) *out++ = TYPOGRAPHY[kind].meant[0];
    }
    *out = '\0';
}

static char *trim(char *text) {
    text += strspn(text, BLANKS);
    for (char *end = text + strlen(text); end > text && is_one_of(end[-1], BLANKS);) *--end = '\0';
    return text;
}

static bool is_blank_or_comment(const char *text) {
    text += strspn(text, BLANKS);
    return !text[0] || is_one_of(text[0], COMMENT_MARKS);
}

static void refuse_line(IniReader *reader, const char *cause) {
    if (reader->bad_line) return;
    reader->bad_line = reader->number;
    problem_set(&reader->cause, "%s", cause);
}

static char *next_line(char *out, int capacity, void *context) {
    IniReader *reader = context;
    if (reader->rest >= reader->end) return NULL;
    char *line = reader->rest, *end = line;
    while (end < reader->end && !is_one_of(*end, "\r\n")) end++;
    reader->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
    reader->number++;
    *end = '\0';
    if (line + strlen(line) != end) {
        refuse_line(reader, "this is not text: it has a NUL byte");
        line = end;
    }
    undo_typography(line);
    reader->line = trim(line);
    const char *bracket = reader->line[0] == '[' ? strchr(reader->line, ']') : NULL;
    if (bracket && !is_blank_or_comment(bracket + 1))
        refuse_line(reader, "a [section] must be on a line of its own");
    /* Other white space at the start would make inih continue the last value. */
    while (isspace((unsigned char)reader->line[0])) reader->line++;
    snprintf(out, (size_t)capacity, "%.*s\n", capacity - 2, reader->line);
    return out;
}

/* Inside quotes, two of them stand for one. False, with nothing changed, if they do not close. */
static bool unquote(char *value) {
    char quote = value[0];
    if (!is_one_of(quote, QUOTES)) return false;
    char *end = value + 1;
    while (*end && (end[0] != quote || end[1] == quote)) end += end[0] == quote ? 2 : 1;
    if (!*end || !is_blank_or_comment(end + 1)) return false;
    char *out = value;
    for (const char *in = value + 1; in < end; in += *in == quote ? 2 : 1) *out++ = *in;
    *out = '\0';
    return true;
}

static const char *value_of(char *line) {
    char *value = line + strcspn(line, "=:") + 1;
    char *start = value + strspn(value, BLANKS);
    if (unquote(start)) return start;
    for (char *at = value; *at; at++) {
        if (!is_one_of(at[0], BLANKS) || !is_one_of(at[1], COMMENT_MARKS)) continue;
        *at = '\0';
        break;
    }
    return trim(value);
}

static void normalize_name(const char *name, char out[INI_NAME_SIZE]) {
    name += strspn(name, BLANKS);
    text_sanitize(out, INI_NAME_SIZE, name, strlen(name));
    for (char *letter = trim(out); *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : tolower((unsigned char)*letter));
}

static bool note_key(IniReader *reader, const SeenKey *key, Problem *problem) {
    const SeenKey *seen = (const SeenKey *)reader->seen.data;
    size_t count = reader->seen.size / sizeof *seen;
    if (!key->key[0]) return problem_set(problem, "a key is missing before the =");
    if (count == INI_KEYS) return problem_set(problem, "there are more than %d keys", INI_KEYS);
    for (size_t i = 0; i < count; i++)
        if (!strcmp(seen[i].key, key->key) && !strcmp(seen[i].section, key->section))
            return problem_set(problem, "%s is already set on line %d", key->key, seen[i].line);
    buffer_append(&reader->seen, key, sizeof *key);
    return true;
}

static int take_entry(void *context, const char *section, const char *name, const char *cut_value) {
    IniReader *reader = context;
    if (!name || !cut_value) return !name; /* as some builds of inih report other lines */
    SeenKey key = {.line = reader->number};
    normalize_name(section, key.section);
    normalize_name(name, key.key);
    IniEntry entry = {key.section, key.key, value_of(reader->line), key.line};
    Problem cause = {0};
    if (!note_key(reader, &key, &cause) || !reader->handler(reader->context, &entry, &cause))
        refuse_line(reader, cause.text);
    return true;
}

bool ini_read_text(const char *name, Bytes text, IniHandler handler, void *context,
                   Problem *problem) {
    IniReader reader = {.handler = handler, .context = context};
    Buffer decoded = {0};
    int unreadable = 0;
    if (decode(text, &decoded)) {
        reader.rest = (char *)decoded.data;
        reader.end = reader.rest + decoded.size;
        unreadable = ini_parse_stream(next_line, &reader, take_entry, &reader);
    } else {
        reader.number = 1;
        refuse_line(&reader, "this is not text in UTF-8 or UTF-16");
    }
    buffer_free(&decoded);
    buffer_free(&reader.seen);
    if (unreadable > 0 && (!reader.bad_line || unreadable < reader.bad_line)) {
        reader.bad_line = unreadable;
        problem_set(&reader.cause, "expected key = value, a [section] or a # comment");
    }
    if (!reader.bad_line) return true;
    char shown[SHOWN_NAME_SIZE];
    text_sanitize(shown, sizeof shown, name, strlen(name));
    return problem_set(problem, "%s:%d: %s", shown, reader.bad_line, reader.cause.text);
}

bool ini_read_file(const char *path, IniHandler handler, void *context, Problem *problem) {
    Buffer text = {0};
    bool read = file_read(path, INI_FILE_BYTES, &text, problem) == FILE_READ &&
                ini_read_text(path, buffer_bytes(&text), handler, context, problem);
    buffer_free(&text);
    return read;
}

bool ini_parse_switch(const char *name, const char *text, bool *value, Problem *problem) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(text, WORDS[i]) != 0) continue;
        *value = i % 2;
        return true;
    }
    char shown[NAME_SIZE];
    text_sanitize(shown, sizeof shown, text, strlen(text));
    return problem_set(problem, "%s must be true or false, not '%s'", name, shown);
}

void ini_append(Buffer *out, const char *key, const char *value) {
    size_t size = strlen(value);
    bool quoted = size && (is_one_of(value[0], BLANKS QUOTES) ||
                           is_one_of(value[size - 1], BLANKS) || strpbrk(value, COMMENT_MARKS));
    buffer_printf(out, "%s =%s%s", key, size ? " " : "", quoted ? "\"" : "");
    for (; *value; value++) {
        if (quoted && *value == '"') buffer_append(out, value, 1);
        buffer_append(out, value, 1);
    }
    buffer_printf(out, "%s\n", quoted ? "\"" : "");
}
