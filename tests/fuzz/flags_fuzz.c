/* Command lines, variables, and the values in them. The first byte picks the reader, and a line of
 * the input is a word. An address is only parsed. */
#include <libpq-fe.h>

#include "client/bot/load/report.h"
#include "client/term/arguments.h"
#include "protocol/messages/setting_text.h"
#include "server/host/config.h"
#include "server/store/sql/settings_json.h"
#include "tests/fuzz/command_check.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_WORDS = 32 };

static void with_words(Bytes text, void (*check)(char *const *words)) {
    char *lines = copy_of(text, 1), *words[MOST_WORDS + 1] = {0};
    char *rest = lines;
    for (int i = 0; i < MOST_WORDS && rest; i++) words[i] = strdup(strsep(&rest, "\n"));
    check(words);
    for (int i = 0; i < MOST_WORDS; i++) free(words[i]);
    free(lines);
}

static RoomSettings require_acceptable(const SettingList *list) {
    RoomSettings settings = settings_default();
    REQUIRE(list->count <= SETTING_COUNT);
    for (const NamedValue *pair = list->values; pair < list->values + list->count; pair++)
        REQUIRE(settings_set(&settings, pair->name, pair->value, NULL));
    return settings;
}

static void read_client_flags(char *const *words) {
    Arguments arguments;
    Problem problem = {{0}};
    if (!arguments_read(words, &arguments, &problem)) {
        require_reason(&problem);
        return;
    }
    require_acceptable(&arguments.visit.join.settings);
    REQUIRE(is_printable(arguments.visit.join.room));
    if (arguments.run == RUN_JOIN || arguments.run == RUN_WATCH)
        REQUIRE(address_parse(arguments.visit.server.address, &(Address){0}, NULL));
}

/* `--NAME=VALUE` and `RENSA_NAME=VALUE` mean the same. */
static void read_server_flags(char *const *words) {
    Config by_flag, by_variable;
    Problem problem = {{0}};
    config_init(&by_flag), config_init(&by_variable);
    Flag *flags = config_flags(&by_flag);
    bool is_read = flags_read(flags, words, &(Operands){0}, &problem);
    free(flags);
    if (!is_read) require_reason(&problem);
    const char *equals = strchr(words[0], '=');
    if (!is_read || words[1] || !equals || !equals[1]) return;

    Buffer variable = {0}, one = {0}, other = {0};
    buffer_printf(&variable, "RENSA_%s", words[0] + strlen("--"));
    REQUIRE(config_read_environment(&by_variable, (char *[]){(char *)variable.data, NULL}, NULL));
    config_format(&by_flag, &one);
    config_format(&by_variable, &other);
    REQUIRE(same_bytes(buffer_bytes(&one), buffer_bytes(&other)));
    buffer_free(&variable), buffer_free(&one), buffer_free(&other);
}

static void read_variables(char *const *words) {
    Config config;
    Problem problem = {{0}};
    config_init(&config);
    if (!config_read_environment(&config, words, &problem)) require_reason(&problem);
}

static void require_storable(RoomSettings settings) {
    char *text = settings_json_write(&settings);
    RoomSettings again = settings_json_read((Bytes){(const uint8_t *)text, strlen(text)});
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        int32_t value = settings_get(&settings, setting);
        REQUIRE(value >= setting->low && value <= setting->high);
        REQUIRE(value == settings_get(&again, setting));
    }
    free(text);
}

static void read_room_settings(char *const *words) {
    SettingList list = {0};
    require_storable(settings_json_read((Bytes){(const uint8_t *)words[0], strlen(words[0])}));
    for (Problem problem = {{0}}; *words; words++)
        if (!setting_list_read(&list, *words, &problem)) require_reason(&problem);
    require_storable(require_acceptable(&list));
}

/* What is shown means the same to libpq, but for its secrets. */
static void read_database_url(char *const *words) {
    Problem problem = {{0}};
    if (!postgres_url_check(words[0], &problem)) {
        require_reason(&problem);
        return;
    }
    Buffer text = {0};
    postgres_url_show(words[0], &text);
    PQconninfoOption *given = PQconninfoParse(words[0], NULL);
    PQconninfoOption *shown = PQconninfoParse((const char *)text.data, NULL);
    REQUIRE(given && shown);
    for (int i = 0; given[i].keyword; i++) {
        REQUIRE(!given[i].val == !shown[i].val);
        if (given[i].val)
            REQUIRE(strcmp(shown[i].val, given[i].dispchar[0] ? "***" : given[i].val) == 0);
    }
    PQconninfoFree(given), PQconninfoFree(shown);
    buffer_free(&text);
}

static void read_base_url(char *const *words) {
    BaseUrl url, again;
    Problem problem = {{0}};
    if (!base_url_parse(words[0], &url, &problem)) {
        require_reason(&problem);
        return;
    }
    char text[BASE_URL_SIZE];
    base_url_format(&url, text);
    REQUIRE(is_printable(text) && !strpbrk(text, " \"'<>"));
    REQUIRE(base_url_parse(text, &again, NULL) && again.secure == url.secure);
    REQUIRE(strcmp(url.address.host, again.address.host) == 0);
    REQUIRE(url.address.port == again.address.port);
}

static void read_threshold(char *const *words) {
    Thresholds thresholds = {0};
    Problem problem = {{0}};
    bool is_read = thresholds_read_max(&thresholds, "--max", words[0], &problem);
    REQUIRE(is_read == thresholds_are_set(&thresholds));
    if (!is_read) require_reason(&problem);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const READERS[])(char *const *words) = {
        read_client_flags, read_server_flags, read_variables, read_room_settings,
        read_database_url, read_base_url,     read_threshold, check_command};
    if (size > 0) with_words((Bytes){data + 1, size - 1}, READERS[data[0] % COUNT_OF(READERS)]);
    return 0;
}
