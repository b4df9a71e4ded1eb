/* inih reads sections and keys. It is not shown values, since it would cut one at 200 bytes, or at
 * a `;` inside quotes, and Rensa itself writes such values. */
#include "common/io/ini.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/spelling.h"
#include "common/base/text.h"
#include "common/base/typed.h"
#include "common/io/encoding.h"
#include "common/io/files.h"

#define BLANKS " \t"
#define COMMENT_MARKS ";#"
#define QUOTES "\"'"

enum { SHOWN_NAME_SIZE = 160, LEFT_DOUBLE_QUOTE = 0x201C, RIGHT_DOUBLE_QUOTE = 0x201D };

typedef struct {
    IniHandler handler;
    void *context;
    char *unread;
    int line_number;
    char *value; /* what follows the = on the current line */
    int first_bad_line;
    Problem cause;
} IniReader;

/* Makes pasted text read as it looks: what is invisible and spells nothing goes, such as a
 * byte-order mark, and no-break spaces and curly quotes become plain ones. */
static void simplify_pasted_text(char *line) {
    char *out = line;
    int32_t character = 0;
    for (int size = 0; *line; line += size) {
        /* Taking a character from between bytes that are not UTF-8 could join them into one. */
        bool may_drop = character >= 0;
        size = max_int((int)utf8proc_iterate((uint8_t *)line, -1, &character), 1);
        const utf8proc_property_t *is = utf8proc_get_property(character);
        if (may_drop && is->category == UTF8PROC_CATEGORY_CF && !character_shapes(character))
            continue;
        if (is->category == UTF8PROC_CATEGORY_ZS && is->decomp_type == UTF8PROC_DECOMP_TYPE_NOBREAK)
            *out++ = ' ';
        else if (character == LEFT_DOUBLE_QUOTE || character == RIGHT_DOUBLE_QUOTE)
            *out++ = '"';
        else
            out = (char *)memmove(out, line, (size_t)size) + size;
    }
    *out = '\0';
}

static char *trim(char *text) {
    typed_trim(text, text, strlen(text) + 1);
    return text;
}

static bool is_blank_or_comment(const char *text) {
    text += strspn(text, BLANKS);
    return !text[0] || is_one_of(text[0], COMMENT_MARKS);
}

static void refuse_line(IniReader *reader, const char *cause) {
    if (reader->first_bad_line) return;
    reader->first_bad_line = reader->line_number;
    problem_set(&reader->cause, "%s", cause);
}

/* The size of a line up to and with its = or :, which an input method may have made wide. */
static size_t size_of_head(const char *line) {
    const char *at = line;
    for (; *at && !is_one_of(*at, "=:"); at++)
        if (!strncmp(at, "＝", strlen("＝")) || !strncmp(at, "：", strlen("：")))
            return (size_t)(at - line) + strlen("＝");
    return (size_t)(at - line) + (*at != '\0');
}

/* Gives inih the next line as far as its =, and keeps the rest in `reader->value`. */
static char *next_line(char *out, int capacity, void *context) {
    IniReader *reader = context;
    char *line = reader->unread, *end = line + strcspn(line, "\r\n");
    if (!*line) return NULL;
    reader->unread = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    reader->line_number++;
    *end = '\0';
    simplify_pasted_text(line);
    /* inih would take an indented line for more of the last value. */
    while (isspace((unsigned char)*line)) line++;

    Typed given, plain;
    size_t head_size = size_of_head(line);
    reader->value = line + head_size;
    snprintf(given.text, sizeof given.text, "%.*s", (int)head_size, line);
    const char *head = typed_read("", given.text, &plain, NULL) ? plain.text : given.text;

    const char *bracket = head[0] == '[' ? strchr(head, ']') : NULL;
    if (bracket && !is_blank_or_comment(bracket + 1))
        refuse_line(reader, "a [section] must be on a line of its own");
    snprintf(out, (size_t)capacity, "%.*s\n", capacity - 2, head);
    return out;
}

/* Removes the quotes around a value, inside which a doubled quote stands for one. Returns false,
 * and changes nothing, if the value is not quoted as a whole. */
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

static const char *read_value(char *value) {
    bool is_set_apart = is_one_of(value[0], BLANKS);
    if (unquote(trim(value))) return value;
    if (is_set_apart && is_blank_or_comment(value)) return "";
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

static int take_key(void *context, const char *raw_section, const char *raw_key,
                    const char *empty) {
    IniReader *reader = context;
    /* Some builds of inih also report a new section, with no key, and a key with no =. */
    if (!raw_key || !empty) return !raw_key;
    char section[INI_NAME_SIZE], key[INI_NAME_SIZE];
    normalize_name(raw_section, section);
    normalize_name(raw_key, key);
    IniEntry entry = {section, key, read_value(reader->value), reader->line_number};
    Problem cause = {0};
    if (!key[0])
        refuse_line(reader, "a key is missing before the =");
    else if (!reader->handler(reader->context, &entry, &cause))
        refuse_line(reader, cause.text);
    return true;
}

bool ini_read_text(const char *name, Bytes text, IniHandler handler, void *context,
                   Problem *problem) {
    char shown[SHOWN_NAME_SIZE];
    text_sanitize(shown, sizeof shown, name, strlen(name));
    Buffer utf8 = {0};
    bool is_text = true;
    if (has_utf16_mark(text))
        is_text = append_as_utf8(&utf8, text, "UTF-16");
    else
        buffer_append(&utf8, text.data, text.size);
    buffer_append(&utf8, "", 1);
    is_text = is_text && strlen((char *)utf8.data) == utf8.size - 1;

    IniReader reader = {.handler = handler, .context = context, .unread = (char *)utf8.data};
    int unparsed_line = is_text ? ini_parse_stream(next_line, &reader, take_key, &reader) : 0;
    buffer_free(&utf8);
    if (!is_text) return problem_set(problem, "%s is not text: save it as UTF-8", shown);
    if (unparsed_line > 0 && (!reader.first_bad_line || unparsed_line < reader.first_bad_line))
        return problem_set(problem, "%s:%d: expected key = value, a [section] or a # comment",
                           shown, unparsed_line);
    return !reader.first_bad_line ||
           problem_set(problem, "%s:%d: %s", shown, reader.first_bad_line, reader.cause.text);
}

bool ini_read_file(const char *path, IniHandler handler, void *context, Problem *problem) {
    Buffer text = {0};
    bool read = file_read(path, INI_FILE_BYTES, &text, problem) == FILE_READ &&
                ini_read_text(path, buffer_bytes(&text), handler, context, problem);
    buffer_free(&text);
    return read;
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
