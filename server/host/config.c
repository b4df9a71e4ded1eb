#include "server/host/config.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/parse.h"
#include "common/io/ini.h"
#include "server/store/data_folder.h"

#define VARIABLE_PREFIX "RENSA_"

enum { LARGEST = 10 * 1000 * 1000, HOUR_SECONDS = 3600, DEFAULT_LOG_LINES_PER_MINUTE = 600 };

typedef enum {
    KEY_NUMBER,
    KEY_SWITCH,
    KEY_CHOICE, /* an int: the word's place in `words` */
    KEY_PATH,
    KEY_LISTEN_ADDRESS,
    KEY_PUBLIC_ADDRESS,
    KEY_URL,
    KEY_IP_RANGES,
    KEY_DATABASE,
} KeyKind;

typedef struct {
    const char *section, *name;
    size_t offset;
    KeyKind kind;
    int low, high;
    const char *words;             /* separated by ", " */
    const char *value_name, *help; /* only for the few that --help lists */
} ConfigKey;

#define IN(member) .offset = offsetof(Config, member)
#define HELP(value, text) .value_name = (value), .help = (text)
#define LIMIT(name, member) \
    { "limits", name, IN(limits.member), KEY_NUMBER, 0, LARGEST }

static const ConfigKey KEYS[] = {
    {"server", "listen", IN(listen), KEY_LISTEN_ADDRESS,
     HELP("HOST:PORT", "where to listen (every interface, port 7460)")},
    {"server", "public_address", IN(public_address), KEY_PUBLIC_ADDRESS,
     HELP("HOST[:PORT]", "the address in the invite, behind NAT or in a container")},
    {"server", "http", IN(http), KEY_LISTEN_ADDRESS,
     HELP("HOST:PORT", "serve /healthz, /readyz and /metrics there")},
    {"server", "data", IN(data), KEY_PATH,
     HELP("DIR", "for the key, players and replays (under XDG_DATA_HOME)")},
    {"server", "database", IN(database), KEY_DATABASE,
     HELP("URL", "keep the key, players and replays in PostgreSQL instead")},
    {"server", "replay_megabytes", IN(replay_megabytes), KEY_NUMBER, 0, LARGEST},
    {"server", "seat_hold_seconds", IN(limits.seat_hold_seconds), KEY_NUMBER, 1, HOUR_SECONDS},
    {"server", "drain_seconds", IN(limits.drain_seconds), KEY_NUMBER, 1, HOUR_SECONDS},
    {"web", "web", IN(web), KEY_SWITCH,
     HELP("true|false", "whether to serve browsers on the game's port (true)")},
    {"web", "public_url", IN(public_url), KEY_URL,
     HELP("URL", "what links start with, behind a proxy")},
    {"web", "own_url", IN(own_url), KEY_URL,
     HELP("URL", "where browsers reach this server, if several share that")},
    {"web", "trusted_proxies", IN(trusted_proxies), KEY_IP_RANGES,
     HELP("LIST", "addresses or ranges that may name a player's address")},
    {"tls", "allow_plain", IN(limits.allow_plain), KEY_SWITCH,
     HELP("true|false", "whether to serve connections that are not TLS (true)")},
    {"tls", "certificate", IN(certificate), KEY_PATH,
     HELP("FILE", "a PEM chain to use instead of the server's own key")},
    {"tls", "certificate_key", IN(certificate_key), KEY_PATH,
     HELP("FILE", "that chain's key; SIGHUP reads both again")},
    {"log", "log_format", IN(log_format), KEY_CHOICE, .words = "text, json",
     HELP("text|json", "the log goes to standard error (text)")},
    {"log", "log_level", IN(log_level), KEY_CHOICE, .words = "debug, info, warning, error"},
    {"log", "log_lines_per_minute", IN(log_lines_per_minute), KEY_NUMBER, 0, LARGEST},
    LIMIT("max_connections", connections),
    LIMIT("max_connections_per_address", connections_per_address),
    LIMIT("new_connections_per_minute", new_connections_per_minute),
    {"limits", "limit_loopback", IN(limits.limit_loopback), KEY_SWITCH},
    {"limits", "hello_seconds", IN(limits.hello_seconds), KEY_NUMBER, 1, HOUR_SECONDS},
    LIMIT("bytes_per_second", bytes_per_second),
    LIMIT("messages_per_second", messages_per_second),
    LIMIT("max_rooms", rooms),
    LIMIT("max_spectators_per_room", spectators_per_room),
    LIMIT("chat_per_minute", chat_per_minute),
    LIMIT("claims_per_minute", claims_per_minute),
    LIMIT("max_claimed_names", claimed_names),
    LIMIT("invite_guesses_per_minute", invite_guesses_per_minute),
    LIMIT("replay_downloads_per_minute", replay_downloads_per_minute),
};

void config_init(Config *config) {
    *config = (Config){
        .listen = {true, {.port = DEFAULT_PORT}},
        .web = true,
        .replay_megabytes = DEFAULT_REPLAY_MEGABYTES,
        .log_format = LOG_TEXT,
        .log_level = LEVEL_INFO,
        .log_lines_per_minute = DEFAULT_LOG_LINES_PER_MINUTE,
        .limits = limits_default(),
    };
}

/* By the first `length` bytes of `name`, in either case and with `-` or `_`. NULL if unknown. */
static const ConfigKey *key_named(const char *name, size_t length) {
    char plain[INI_NAME_SIZE] = "";
    for (size_t i = 0; i < length && i < sizeof plain - 1; i++)
        plain[i] = (char)(name[i] == '-' ? '_' : tolower((unsigned char)name[i]));
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (strcmp(KEYS[i].name, plain) == 0) return &KEYS[i];
    return NULL;
}

/* False when the key has no such choice. */
static bool choice_word(const ConfigKey *key, int choice, char out[INI_NAME_SIZE]) {
    const char *word = key->words;
    for (; word && choice > 0; choice--)
        if ((word = strchr(word, ' '))) word++;
    if (word) snprintf(out, INI_NAME_SIZE, "%.*s", (int)strcspn(word, ","), word);
    return word != NULL;
}

static bool parse_choice(const ConfigKey *key, const char *shown, const char *value, int *out,
                         Problem *problem) {
    char word[INI_NAME_SIZE];
    Typed typed;
    typed_read(shown, value, &typed, NULL);
    for (int choice = 0; choice_word(key, choice, word); choice++) {
        if (strcasecmp(word, typed.text) != 0) continue;
        *out = choice;
        return true;
    }
    return problem_set(problem, "%s must be one of %s, not '%s'", shown, key->words,
                       text_quotable(value).text);
}

static bool refuse_value(const char *shown, const char *value, const Problem *cause,
                         Problem *problem) {
    return problem_set(problem, "%s cannot be '%s': %s", shown, text_quotable(value).text,
                       cause->text);
}

static bool parse_url(const char *shown, const char *value, OptionalUrl *out, Problem *problem) {
    Problem cause;
    out->is_set = value[0];
    Typed bare;
    return !out->is_set ||
           (address_unwrap(value, &bare, &cause) && base_url_parse(bare.text, &out->url, &cause)) ||
           refuse_value(shown, value, &cause, problem);
}

static bool parse_ranges(const char *shown, const char *value, IpRangeList *out, Problem *problem) {
    Problem cause;
    return ip_range_list_parse(value, out, &cause) ||
           problem_set(problem, "%s: %s", shown, cause.text);
}

static bool parse_address(const ConfigKey *key, const char *shown, const char *value,
                          OptionalAddress *out, Problem *problem) {
    out->is_set = value[0] || key->offset == offsetof(Config, listen);
    if (!out->is_set) return true;
    Problem cause;
    bool parsed = key->kind == KEY_LISTEN_ADDRESS
                      ? address_parse_listen(value, &out->address, &cause)
                      : address_parse(value, &out->address, &cause);
    if (parsed && (out->address.form == FORM_INVITE || out->address.room[0]))
        parsed = problem_set(&cause, "give HOST or HOST:PORT, not an invite");
    const char *host = out->address.host;
    if (parsed && key->kind == KEY_PUBLIC_ADDRESS && !host[strspn(host, "0.:")])
        parsed = problem_set(&cause, "give the address that players reach this server at");
    if (parsed && key->offset == offsetof(Config, http) && !out->address.has_port)
        parsed = problem_set(&cause, "a port is needed, as in 127.0.0.1:7461");
    return parsed || refuse_value(shown, value, &cause, problem);
}

static bool parse_path(const char *value, char out[PATH_SIZE], Problem *problem) {
    const char *home = getenv("HOME");
    if (home && strncmp(value, "~/", 2) == 0) return path_join(out, home, value + 2, problem);
    return path_join(out, value, "", problem);
}

static bool parse_database(const char *shown, const char *value, char out[DATABASE_URL_SIZE],
                           Problem *problem) {
    /* A Secret that is made from a file keeps its line's end, which libpq would take as a name's.
     */
    char url[DATABASE_URL_SIZE + 1];
    snprintf(url, sizeof url, "%s", value);
    bool is_given = url[0];
    if (strlen(url) < DATABASE_URL_SIZE) value = parse_trim(url, " \t\r\n");
    if (is_given && !value[0]) return problem_set(problem, "%s is blank: give the URL", shown);
    Problem cause;
    if (!postgres_url_check(value, &cause))
        return problem_set(problem, "%s: %s", shown, cause.text);
    text_copy(out, DATABASE_URL_SIZE, value);
    return true;
}

/* `shown` is how the user spelt the key, for the problem. */
static bool set_key(Config *config, const ConfigKey *key, const char *shown, const char *value,
                    Problem *problem) {
    void *member = (char *)config + key->offset;
    if (key->kind != KEY_DATABASE && text_may_hold_password(value))
        return problem_set(problem, "%s cannot be a database's URL: that setting is database",
                           shown);
    switch (key->kind) {
    case KEY_DATABASE: return parse_database(shown, value, member, problem);
    case KEY_NUMBER: return parse_int(shown, value, key->low, key->high, member, problem);
    case KEY_SWITCH: return parse_switch(shown, value, member, problem);
    case KEY_CHOICE: return parse_choice(key, shown, value, member, problem);
    case KEY_PATH: return parse_path(value, member, problem);
    case KEY_URL: return parse_url(shown, value, member, problem);
    case KEY_IP_RANGES: return parse_ranges(shown, value, member, problem);
    default: return parse_address(key, shown, value, member, problem);
    }
}

bool config_read_flag(void *config, const char *flag, const char *value, Problem *problem) {
    const char *name = flag + strlen("--");
    return set_key(config, key_named(name, strlen(name)), flag, value, problem);
}

Flag *config_flags(Config *config) {
    Flag *flags = allocate((COUNT_OF(KEYS) + 1) * sizeof *flags);
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const ConfigKey *key = &KEYS[i];
        flags[i] = (Flag){key->name, key->value_name, key->help, .read = config_read_flag,
                          .context = config};
        if (key->kind == KEY_SWITCH) flags[i].implied_value = "true";
        /* An empty --data, as from a script's unset variable, must not mean the default folder. */
        flags[i].refuses_empty = key->offset == offsetof(Config, data) || key->kind == KEY_DATABASE;
    }
    return flags;
}

typedef struct {
    Config *config;
    const char *path;
    int lines[COUNT_OF(KEYS)]; /* where each key was set */
} ConfigFile;

static bool anchor_path(char path[PATH_SIZE], const char *file, Problem *problem) {
    const char *slash = strrchr(file, '/');
    if (!slash || !path[0] || path[0] == '/') return true;
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - file), file);
    return path_join(path, folder, path, problem);
}

/* Every key's name is unique, so one before the first section is taken too. */
static bool take_entry(void *context, const IniEntry *entry, Problem *problem) {
    ConfigFile *file = context;
    const ConfigKey *key = key_named(entry->key, strlen(entry->key));
    if (!key) return problem_set(problem, "there is no setting named '%s'", entry->key);
    if (entry->section[0] && strcmp(entry->section, key->section) != 0)
        return problem_set(problem, "%s belongs in [%s], not in [%s]", key->name, key->section,
                           entry->section);
    int *line = &file->lines[key - KEYS];
    if (*line) return problem_set(problem, "%s is already set on line %d", key->name, *line);
    *line = entry->line;
    return set_key(file->config, key, key->name, entry->value, problem) &&
           (key->kind != KEY_PATH ||
            anchor_path((char *)file->config + key->offset, file->path, problem));
}

bool config_read_file(Config *config, const char *path, Problem *problem) {
    if (text_may_hold_password(path))
        return problem_set(problem, "a database's URL is no file of settings: use --database");
    return ini_read_file(path, take_entry, &(ConfigFile){.config = config, .path = path}, problem);
}

/* The value of a RENSA_ variable that is not empty, or NULL. */
static const char *split_variable(const char *variable, char name[INI_NAME_SIZE],
                                  const ConfigKey **key) {
    size_t prefix = strlen(VARIABLE_PREFIX), length = strcspn(variable, "=");
    if (strncmp(variable, VARIABLE_PREFIX, prefix) != 0 || !variable[length]) return NULL;
    text_sanitize(name, INI_NAME_SIZE, variable, length);
    *key = key_named(variable + prefix, length - prefix);
    return variable[length + 1] ? variable + length + 1 : NULL;
}

bool config_read_environment(Config *config, char *const *variables, Problem *problem) {
    for (; *variables; variables++) {
        char name[INI_NAME_SIZE];
        const ConfigKey *key = NULL;
        const char *value = split_variable(*variables, name, &key);
        /* An empty Secret must not leave a server of a fleet on a database of its own. */
        if (key && key->kind == KEY_DATABASE && !value)
            return problem_set(problem, "%s is empty: give the URL, or unset it", name);
        if (value && key && !set_key(config, key, name, value, problem)) return false;
    }
    return true;
}

void config_log_strays(char *const *variables, Log *log) {
    for (; *variables; variables++) {
        char name[INI_NAME_SIZE];
        const ConfigKey *key = NULL;
        if (split_variable(*variables, name, &key) && !key && strcmp(name, CONFIG_VARIABLE) != 0)
            LOG(log, LEVEL_WARNING, "unknown_variable", TEXT_DETAIL("name", name));
    }
}

bool config_finish(Config *config, Problem *problem) {
    if (!config->certificate[0] != !config->certificate_key[0])
        return problem_set(problem, "certificate and certificate_key must be set together");
    return config->data[0] || path_for_user(FOLDER_DATA, DEFAULT_DATA_NAME, config->data, problem);
}

static void format_address(const ConfigKey *key, const OptionalAddress *value, char *out) {
    out[0] = '\0';
    if (!value->is_set) return;
    if (!value->address.host[0]) *out++ = '*';
    address_format(&value->address, out);
    if (key->kind == KEY_PUBLIC_ADDRESS && !value->address.has_port) *strrchr(out, ':') = '\0';
}

static const char *format_url(const OptionalUrl *value, char *out) {
    if (value->is_set) base_url_format(&value->url, out);
    return value->is_set ? out : "";
}

static const char *format_value(const Config *config, const ConfigKey *key, char *scratch) {
    const void *member = (const char *)config + key->offset;
    switch (key->kind) {
    case KEY_SWITCH: return *(const bool *)member ? "true" : "false";
    case KEY_PATH: return member;
    case KEY_IP_RANGES: return ((const IpRangeList *)member)->text;
    case KEY_URL: return format_url(member, scratch);
    case KEY_NUMBER: sprintf(scratch, "%d", *(const int *)member); break;
    case KEY_CHOICE: choice_word(key, *(const int *)member, scratch); break;
    default: format_address(key, member, scratch);
    }
    return scratch;
}

static void format_setting(const Config *config, const ConfigKey *key, Buffer *out) {
    char scratch[BASE_URL_SIZE];
    Buffer shown = {0};
    if (key->kind == KEY_DATABASE) postgres_url_show(config->database, &shown);
    ini_append(out, key->name,
               shown.data ? (char *)shown.data : format_value(config, key, scratch));
    buffer_free(&shown);
}

void config_format(const Config *config, Buffer *out) {
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        if (i == 0 || strcmp(KEYS[i].section, KEYS[i - 1].section) != 0)
            buffer_printf(out, "%s[%s]\n", i ? "\n" : "", KEYS[i].section);
        format_setting(config, &KEYS[i], out);
    }
}
