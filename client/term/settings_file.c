#include "client/term/settings_file.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/parse.h"
#include "common/io/address.h"
#include "common/io/encoding.h"
#include "common/io/ini.h"

enum { FILE_VERSION = 1, PERMISSION_BITS = 0777 };

typedef struct {
    Preferences preferences;
    int lines[PREFERENCE_COUNT]; /* where each is set, or 0 */
} ParsedSettings;

bool settings_file_path(char path[PATH_SIZE], Problem *problem) {
    return path_for_user(FOLDER_CONFIG, "settings.ini", path, problem);
}

static bool check_version(const char *text, Problem *problem) {
    int version;
    if (!parse_int("version", text, 1, INT32_MAX, &version, problem)) return false;
    return version == FILE_VERSION ||
           problem_set(problem, "version %d is from a newer Rensa; this one reads version %d",
                       version, FILE_VERSION);
}

/* A line may take a key from a default binding. One that takes it from another line is a mistake.
 */
static bool check_no_clash(const ParsedSettings *parsed, const Preferences *changed,
                           Problem *problem) {
    for (int i = 0; i < PREFERENCE_COUNT; i++) {
        if (PREFERENCES[i].kind != AS_KEYS || parsed->lines[i] == 0) continue;
        Command command = preference_command(&PREFERENCES[i]);
        if (changed->bindings[command].count != parsed->preferences.bindings[command].count)
            return problem_set(problem, "one of these keys is already given to %s, on line %d",
                               PREFERENCES[i].key, parsed->lines[i]);
    }
    return true;
}

static bool check_listen(const Preferences *preferences, Problem *problem) {
    Address address;
    return !preferences->listen[0] || address_parse_listen(preferences->listen, &address, problem);
}

static bool take_entry(void *context, const IniEntry *entry, Problem *problem) {
    ParsedSettings *parsed = context;
    if (!entry->section[0] && strcmp(entry->key, "version") == 0)
        return check_version(entry->value, problem);
    const Preference *which = preference_find(entry->section, entry->key, problem);
    if (!which) return false;
    int *line = &parsed->lines[which - PREFERENCES];
    if (*line) return problem_set(problem, "%s is already set, on line %d", which->key, *line);

    Preferences changed = parsed->preferences;
    if (!preference_parse(&changed, which, entry->value, problem) ||
        !check_no_clash(parsed, &changed, problem) || !check_listen(&changed, problem))
        return false;
    parsed->preferences = changed;
    *line = entry->line;
    return true;
}

static FileStatus read_into(const char *path, Buffer *text, ParsedSettings *parsed,
                            Problem *problem) {
    *parsed = (ParsedSettings){.preferences = preferences_default()};
    FileStatus status = file_read(path, INI_FILE_BYTES, text, problem);
    if (status != FILE_READ) return status;
    return ini_read_text(path, buffer_bytes(text), take_entry, parsed, problem) ? FILE_READ
                                                                                : FILE_FAILED;
}

FileStatus settings_file_read(const char *path, Preferences *preferences, Problem *problem) {
    Buffer text = {0};
    ParsedSettings parsed;
    FileStatus status = read_into(path, &text, &parsed, problem);
    buffer_free(&text);
    *preferences = parsed.preferences;
    return status;
}

static void append_line(Buffer *text, const char *before, const char *middle, const char *after) {
    buffer_append(text, before, strlen(before));
    buffer_append(text, middle, strlen(middle));
    buffer_append(text, after, strlen(after));
    buffer_append(text, "\n", 1);
}

static void append_setting(Buffer *text, const Preferences *preferences, const Preference *which) {
    char value[PREFERENCE_TEXT_SIZE];
    preference_format(preferences, which, value);
    ini_append(text, which->key, value);
}

void settings_file_format(const Preferences *preferences, Buffer *text) {
    char version[INI_NAME_SIZE];
    snprintf(version, sizeof version, "%d", FILE_VERSION);
    ini_append(text, "version", version);
    for (const Preference *which = PREFERENCES; which < PREFERENCES + PREFERENCE_COUNT; which++) {
        if (which == PREFERENCES || strcmp(which->section, which[-1].section) != 0)
            append_line(text, "\n[", which->section, "]");
        if (which->kind != AS_KEYS) append_line(text, "; ", which->help, "");
        append_setting(text, preferences, which);
    }
}

static bool differs(const Preferences *a, const Preferences *b, const Preference *which) {
    char first[PREFERENCE_TEXT_SIZE], second[PREFERENCE_TEXT_SIZE];
    preference_format(a, which, first);
    preference_format(b, which, second);
    return strcmp(first, second) != 0;
}

/* Where a comment starts on a line with no quotes, with the blank before it; or the line's end. */
static size_t comment_start(const char *line, size_t size) {
    for (size_t i = 1; i < size && line[i] != '"' && line[i] != '\''; i++)
        if ((line[i] == ';' || line[i] == '#') && (line[i - 1] == ' ' || line[i - 1] == '\t'))
            return i - 1;
    return size;
}

/* The last line that sets something in `section`, or 0. */
static int last_line_in(const ParsedSettings *parsed, const char *section) {
    int last = 0;
    for (int i = 0; i < PREFERENCE_COUNT; i++)
        if (strcmp(PREFERENCES[i].section, section) == 0) last = max_int(last, parsed->lines[i]);
    return last;
}

/* The changes that have no line yet, for the section that ends on `line`; with 0, for the sections
 * that the file lacks. */
static void append_new(Buffer *text, const ParsedSettings *parsed, const Preferences *wanted,
                       int line) {
    const char *section = "";
    for (const Preference *which = PREFERENCES; which < PREFERENCES + PREFERENCE_COUNT; which++) {
        if (parsed->lines[which - PREFERENCES] || last_line_in(parsed, which->section) != line ||
            !differs(&parsed->preferences, wanted, which))
            continue;
        if (text->data[text->size - 1] != '\n') buffer_append(text, "\n", 1);
        if (line == 0 && strcmp(section, which->section) != 0)
            append_line(text, "\n[", which->section, "]");
        section = which->section;
        append_setting(text, wanted, which);
    }
}

static void edit_text(const char *old, const ParsedSettings *parsed, const Preferences *wanted,
                      Buffer *text) {
    for (int line = 1; *old; line++) {
        size_t size = strcspn(old, "\r\n"), kept_from = 0;
        for (int i = 0; i < PREFERENCE_COUNT; i++) {
            if (parsed->lines[i] != line || !differs(&parsed->preferences, wanted, &PREFERENCES[i]))
                continue;
            append_setting(text, wanted, &PREFERENCES[i]);
            text->size--; /* the line keeps its own comment and ending */
            kept_from = comment_start(old, size);
        }
        size += strncmp(old + size, "\r\n", 2) == 0 ? 2 : old[size] != '\0';
        buffer_append(text, old + kept_from, size - kept_from);
        old += size;
        append_new(text, parsed, wanted, line);
    }
    append_new(text, parsed, wanted, 0);
}

bool settings_file_update(const char *path, const Preferences *before, const Preferences *after,
                          Problem *problem) {
    Buffer old = {0}, text = {0};
    ParsedSettings parsed;
    FileStatus status = read_into(path, &old, &parsed, problem);
    Preferences wanted = parsed.preferences;
    for (const Preference *which = PREFERENCES; which < PREFERENCES + PREFERENCE_COUNT; which++) {
        char value[PREFERENCE_TEXT_SIZE];
        preference_format(after, which, value);
        if (differs(before, after, which)) preference_parse(&wanted, which, value, NULL);
    }
    /* UTF-16 is written afresh as UTF-8. */
    if (status == FILE_READ && old.size > 0 && !has_utf16_mark(buffer_bytes(&old))) {
        edit_text((const char *)old.data, &parsed, &wanted, &text);
    } else {
        settings_file_format(&wanted, &text);
    }
    struct stat file;
    mode_t mode = stat(path, &file) == 0 ? file.st_mode & PERMISSION_BITS : FILE_PUBLIC;
    bool written = status != FILE_FAILED && check_listen(&wanted, problem) &&
                   file_write(path, buffer_bytes(&text), mode, problem);
    buffer_free(&old);
    buffer_free(&text);
    return written;
}
