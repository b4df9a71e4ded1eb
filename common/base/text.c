#include "common/base/text.h"

#include <string.h>
#include <utf8proc.h>

#include "common/base/cluster.h"
#include "common/base/database_url.h"
#include "common/base/spelling.h"

enum { ASCII_END = 0x80, FIRST_JOINING_SCRIPT = 0x0590 };

typedef struct {
    const char *text;
    size_t size;
    Spelling spelling;
    int32_t code;      /* the character just read */
    const char *fault; /* what is wrong with it, or NULL */
} Reader;

static const char *const FAULTS[] = {
    [SPELLING_CONTROL] = "a control character",
    [SPELLING_INVISIBLE] = "an invisible character",
    [SPELLING_LINE_BREAK] = "a line break",
    [SPELLING_PRIVATE] = "an unknown character",
    [SPELLING_UNASSIGNED] = "an unknown character",
    [SPELLING_TOO_MANY_MARKS] = "too many accents on one letter",
};

/* Reads a character, or one byte that starts none. Returns its size. */
static size_t read_next(Reader *reader) {
    utf8proc_ssize_t size = 1;
    reader->code = (uint8_t)*reader->text;
    if (reader->code >= ASCII_END)
        size = utf8proc_iterate((const uint8_t *)reader->text, (utf8proc_ssize_t)reader->size,
                                &reader->code);
    if (size < 1) {
        size = 1;
        reader->fault = "bytes that are not UTF-8";
    } else {
        reader->fault = FAULTS[spelling_fault(&reader->spelling, reader->code)];
    }
    spelling_add(&reader->spelling, reader->fault ? '?' : reader->code);
    reader->text += size;
    reader->size -= (size_t)size;
    return (size_t)size;
}

static bool check(const char *subject, const char *text, size_t size, Problem *problem) {
    for (Reader reader = {.text = text, .size = size}; reader.size;) {
        read_next(&reader);
        if (reader.fault)
            return problem_set(problem, "%s must not contain %s", subject, reader.fault);
    }
    return true;
}

bool text_check(const char *text, size_t size, Problem *problem) {
    return check("text", text, size, problem);
}

static bool is_letter_or_digit(utf8proc_category_t category) {
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND;
}

/* After a Latin, Greek or Cyrillic letter, or another joiner, a joiner changes nothing. */
static bool is_idle_joiner(int32_t previous, int32_t code) {
    if (!character_shapes(code) || character_is_tag(code)) return false;
    return previous < FIRST_JOINING_SCRIPT || character_shapes(previous);
}

bool text_check_name(const char *name, int columns, Problem *problem) {
    Reader reader = {.text = name, .size = strlen(name)};
    if (!check("a name", name, reader.size, problem)) return false;
    bool has_letter = false;
    /* Marks are not counted, though some take a column: stored names were measured without them. */
    int width = 0;
    for (bool after_space = true; reader.size;) {
        int32_t previous = after_space ? ' ' : reader.code;
        read_next(&reader);
        utf8proc_category_t category = utf8proc_category(reader.code);
        bool space = category == UTF8PROC_CATEGORY_ZS, mark = character_is_mark(reader.code);
        if (space && (after_space || !reader.size))
            return problem_set(problem, "a name must not have a space at an end or two in a row");
        if (mark && after_space)
            return problem_set(problem, "an accent in a name must follow a letter");
        if (is_idle_joiner(previous, reader.code))
            return problem_set(problem, "a name must not contain an invisible character");
        has_letter |= is_letter_or_digit(category);
        width += mark ? 0 : character_columns(reader.code);
        after_space = space;
    }
    char skeleton[SKELETON_SIZE];
    text_skeleton(name, skeleton);
    if (!has_letter || !skeleton[0]) return problem_set(problem, "a name needs a letter or digit");
    if (width > columns)
        return problem_set(problem, "a name must be at most %d columns wide", columns);
    return true;
}

void text_sanitize(char *out, size_t capacity, const char *text, size_t size) {
    if (!capacity) return;
    size_t used = 0;
    for (Reader reader = {.text = text, .size = size}; reader.size;) {
        const char *character = reader.text;
        size_t length = read_next(&reader);
        if (reader.fault) character = "?", length = 1;
        if (used + length >= capacity) break;
        memmove(out + used, character, length);
        used += length;
    }
    out[used] = '\0';
}

bool text_may_hold_password(const char *text) {
    return has_password_option(text) || has_database_url(text);
}

Quotable text_quotable(const char *text) {
    if (text_may_hold_password(text)) text = "(a database's URL)";
    Quotable quotable;
    text_sanitize(quotable.text, sizeof quotable.text, text, strlen(text));
    return quotable;
}

int text_columns(const char *text) {
    int columns = 0;
    for (size_t at = 0; text[at];) columns += character_columns(character_take(text, &at));
    return columns;
}
