/* The text files that people edit and that the programs keep. The first byte picks the file. One is
 * refused with a reason, or it reads back the same once written again. */
#include <unistd.h>

#include "client/bot/offline/bench.h"
#include "client/net/key_file.h"
#include "client/net/names_file.h"
#include "client/net/seat_file.h"
#include "client/term/chain_command.h"
#include "client/term/progress_file.h"
#include "client/term/recent_servers.h"
#include "client/term/settings_file.h"
#include "common/game/chain.h"
#include "common/io/ini.h"
#include "server/host/config.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/folder.h"

static Path folder; /* every kind of file goes in it */

/* Waiting for the disk would take nearly all of the time. */
int fsync(UNUSED int fd) {
    return 0;
}

static Path put(const char *name, Bytes text) {
    Path path = path_in(folder.text, name);
    unlink(path.text);
    file_put(path.text, text.data, text.size);
    return path;
}

static void require_untouched(const Path *path, Bytes text) {
    Buffer now = file_contents(path->text);
    REQUIRE(same_bytes(buffer_bytes(&now), text));
    buffer_free(&now);
}

static bool write_value(void *out, const IniEntry *entry, UNUSED Problem *problem) {
    REQUIRE(is_printable(entry->section) && is_printable(entry->key) && entry->key[0]);
    REQUIRE(!strpbrk(entry->value, "\r\n"));
    if (is_printable(entry->value)) ini_append(out, "key", entry->value);
    return true;
}

static void check_ini(Bytes text) {
    Buffer once = {0}, twice = {0};
    Problem problem = {{0}};
    if (!ini_read_text("file", text, write_value, &once, &problem)) require_reason(&problem);
    REQUIRE(ini_read_text("file", buffer_bytes(&once), write_value, &twice, NULL));
    REQUIRE(same_bytes(buffer_bytes(&once), buffer_bytes(&twice)));
    buffer_free(&once), buffer_free(&twice);
}

static bool rewrite_config(Bytes text, Buffer *out) {
    Config config;
    Problem problem = {{0}};
    config_init(&config);
    if (!config_read_file(&config, put("server.ini", text).text, &problem)) {
        require_reason(&problem);
        return false;
    }
    config.database[0] = '\0'; /* it is shown without its password */
    config_format(&config, out);
    return true;
}

static void check_config(Bytes text) {
    Buffer once = {0}, twice = {0};
    if (rewrite_config(text, &once) && once.size <= INI_FILE_BYTES) {
        REQUIRE(rewrite_config(buffer_bytes(&once), &twice));
        REQUIRE(same_bytes(buffer_bytes(&once), buffer_bytes(&twice)));
    }
    buffer_free(&once), buffer_free(&twice);
}

static void require_settings(const Path *path, const Preferences *expected) {
    Preferences found;
    Buffer ours = {0}, theirs = {0};
    REQUIRE(settings_file_read(path->text, &found, NULL) == FILE_READ);
    settings_file_format(expected, &ours);
    settings_file_format(&found, &theirs);
    REQUIRE(same_bytes(buffer_bytes(&ours), buffer_bytes(&theirs)));
    buffer_free(&ours), buffer_free(&theirs);
}

/* Each number and choice is changed, and saved into the file as its owner left it. */
static void check_settings(Bytes text) {
    Path path = put("settings.ini", text);
    Preferences before;
    Problem problem = {{0}};
    bool is_read = settings_file_read(path.text, &before, &problem) == FILE_READ;
    Preferences after = before;
    for (const Preference *which = PREFERENCES; which < PREFERENCES + PREFERENCE_COUNT; which++)
        if (which->kind == AS_NUMBER || which->kind == AS_CHOICE) preference_step(&after, which, 1);
    REQUIRE(settings_file_update(path.text, &before, &after, NULL) == is_read);
    if (is_read) {
        require_settings(&path, &after);
    } else {
        require_reason(&problem);
        require_untouched(&path, text);
    }
}

static void check_progress(Bytes text) {
    Path path = put("progress.ini", text);
    Progress before = {0}, after = {0};
    Problem problem = {{0}};
    bool is_read = progress_file_read(&before, &problem);
    REQUIRE(progress_file_add(course_at(0)->id, NULL) == is_read);
    if (is_read) {
        before.is_solved[0] = true;
        REQUIRE(progress_file_read(&after, NULL) && memcmp(&before, &after, sizeof after) == 0);
    } else {
        require_reason(&problem);
        require_untouched(&path, text);
    }
}

static void check_recent(Bytes text) {
    put("recent.ini", text);
    Destination before[RECENT_SERVERS], after[RECENT_SERVERS];
    int count = recent_servers_list(before);
    for (int i = 0; i < count; i++) REQUIRE(is_printable(before[i].address));
    if (count == 0) return;
    REQUIRE(recent_servers_add(&before[0], NULL) && recent_servers_list(after) > 0);
    REQUIRE(strcmp(before[0].address, after[0].address) == 0 && before[0].plain == after[0].plain);
}

static void check_key(Bytes text) {
    char pin[PIN_SIZE], again[PIN_SIZE];
    Problem problem = {{0}};
    put(KEY_FILE_NAME, text);
    if (!key_file_read(folder.text, pin, &problem)) {
        require_reason(&problem);
    } else if (pin[0]) {
        REQUIRE(key_file_write(folder.text, pin, NULL) && key_file_read(folder.text, again, NULL));
        REQUIRE(strlen(pin) == PIN_SIZE - 1 && strcmp(pin, again) == 0);
    }
    put("trusted", text);
    REQUIRE(!trust_file_names(folder.text, "example.net") ||
            memmem(text.data, text.size, "example.net", strlen("example.net")));
}

/* A new name must not cost an old one its secret. */
static void check_names(Bytes text) {
    static const KeptName NEW = {"Newcomer", {.present = true, .bytes = {1}}};
    Path path = put(NAMES_FILE_NAME, text);
    KeptName old, found;
    Problem problem = {{0}};
    bool is_read = names_file_find(folder.text, "", &old, &problem);
    REQUIRE(names_file_add(folder.text, &NEW, NULL) == is_read);
    if (!is_read) {
        require_reason(&problem);
        require_untouched(&path, text);
        return;
    }
    REQUIRE(names_file_find(folder.text, NEW.name, &found, NULL));
    REQUIRE(memcmp(found.secret.bytes, NEW.secret.bytes, SECRET_BYTES) == 0);
    if (!old.secret.present) return;
    REQUIRE(text_check_name(old.name, NAME_COLUMNS, NULL));
    REQUIRE(names_file_find(folder.text, old.name, &found, NULL));
    REQUIRE(strcmp(found.name, NEW.name) == 0 ||
            memcmp(found.secret.bytes, old.secret.bytes, SECRET_BYTES) == 0);
}

/* Only a file that says so gives its token to a link that is not private. */
static void check_seat(Bytes text) {
    char *words = copy_of(text, 1);
    put("seat-1", text);
    SeatFile file = {0};
    KeptSeat seat = {.room = "den"};
    if (seat_file_adopt(&file, folder.text, &seat))
        REQUIRE(seat.token.present && strcasestr(words, "private") && strstr(words, "no"));
    seat_file_forget(&file);
    free(words);
}

static void check_fields(Bytes text) {
    char *table;
    size_t size;
    Problem problem = {{0}};
    FILE *in = fopen(put("fields.tsv", text).text, "re"), *out = open_memstream(&table, &size);
    if (!chain_tabulate(in, out, &problem)) require_reason(&problem);
    fclose(in), fclose(out);
    for (char *rest = table, *row; *(row = strsep(&rest, "\n"));) {
        Field last;
        REQUIRE(field_parse(&last, strrchr(row, '\t') + 1, NULL));
    }
    free(table);
}

/* Empty if the file is refused. */
static Buffer bench_fields(Bytes text) {
    char *copy = copy_of(text, 1);
    Buffer fields = {0};
    Problem problem = {{0}};
    bool is_read = bench_parse_fields(&fields, "file", copy, text.size, &problem);
    free(copy);
    REQUIRE(!is_read || fields.size > 0);
    if (is_read) return fields;
    require_reason(&problem);
    buffer_free(&fields);
    return (Buffer){0};
}

/* The kind of line ending does not matter, and nothing in a file hides the rows after it. */
static void check_bench(Bytes text) {
    Buffer fields = bench_fields(text), other = {0};
    for (const uint8_t *at = text.data; at < text.data + text.size; at++)
        buffer_append(&other, *at == '\n' ? (const uint8_t *)"\r" : at, 1);
    Buffer again = bench_fields(buffer_bytes(&other));
    REQUIRE(same_bytes(buffer_bytes(&fields), buffer_bytes(&again)));
    buffer_printf(&other, "\n\"RRRR..\"\t1\t\"40\"\r\n");
    Buffer longer = bench_fields(buffer_bytes(&other));
    REQUIRE(fields.size == 0 || longer.size == fields.size + sizeof(Field));
    buffer_free(&fields), buffer_free(&other), buffer_free(&again), buffer_free(&longer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Check *const CHECKS[] = {check_ini,    check_config, check_settings, check_progress,
                                    check_recent, check_key,    check_names,    check_seat,
                                    check_fields, check_bench};
    if (!folder.text[0]) {
        Path home = temporary_folder();
        setenv("XDG_DATA_HOME", home.text, true);
        setenv("XDG_STATE_HOME", home.text, true);
        folder = path_in(home.text, "rensa");
        REQUIRE(folder_make(folder.text, NULL));
    }
    return run_chosen_check(CHECKS, COUNT_OF(CHECKS), (Bytes){data, size});
}
