#include "client/term/arguments.h"

#include <stdio.h>
#include <string.h>

#include "common/base/parse.h"
#include "common/io/address.h"
#include "common/io/ini.h"

const char USAGE[] =
    "Usage: rensa                          the menu: play the computer, host, join, watch\n"
    "       rensa ADDRESS [FLAGS]          join a server\n"
    "       rensa watch ADDRESS [FLAGS]    watch a room, or the liveliest match\n"
    "       rensa replay FILE [--verify]   play a replay back, or check it and print its result\n"
    "       rensa chain FIELD              show a chain link by link, as for G...../RGG.../RRRG..\n"
    "       rensa chain --tsv FILE         resolve one field a line; - is standard input\n"
    "       rensa name export ADDRESS      print the line that moves a claimed name\n"
    "       rensa name import              read such a line from standard input\n"
    "       rensa settings [FILE]          print the settings in force, or what is wrong\n"
    "\n"
    "An ADDRESS is host, host:port, [v6]:port or an invite (rensa://...).\n"
    "\n"
    "  --name NAME       play as NAME, or not at all\n"
    "  --room ROOM       go to ROOM, making it if need be; without it, the lobby opens\n"
    "  --ready           be ready at once; with no room, ask for a quick match\n"
    "  --private         make a new private room, and show its invite\n"
    "  --set NAME=VALUE  a rule for the room that this makes; repeat it for more. NAME is one of\n"
    "                    players, first_to, win_by_two, rule_set, colours, pop_size,\n"
    "                    target_points, margin_time, gravity, spectator_delay, rated and\n"
    "                    handicap_1 to handicap_8\n"
    "  --plain           do not encrypt\n"
    "  --help, --version\n";

static const struct Form {
    const char *word, *operand;
    int fewest, most;
} FORMS[] = {
    [RUN_MENU] = {"", NULL, 0, 0},
    [RUN_JOIN] = {"", "an ADDRESS", 1, 1},
    [RUN_WATCH] = {"watch", "an ADDRESS", 1, 1},
    [RUN_REPLAY] = {"replay", "a FILE", 1, 1},
    [RUN_CHAIN] = {"chain", "a FIELD, or --tsv and a FILE", 1, 1},
    [RUN_SETTINGS] = {"settings", NULL, 0, 1},
    [RUN_NAME] = {"name", "export ADDRESS, or import", 1, 2},
};

typedef enum { NAME, ROOM, SET, READY, PRIVATE, PLAIN_TCP, VERIFY, TSV, FLAG_COUNT } Flag;

#define WITH(run) (1U << (run))
static const struct {
    const char *word;
    unsigned runs;
} FLAGS[FLAG_COUNT] = {
    [NAME] = {"--name", WITH(RUN_MENU) | WITH(RUN_JOIN) | WITH(RUN_WATCH) | WITH(RUN_NAME)},
    [ROOM] = {"--room", WITH(RUN_JOIN) | WITH(RUN_WATCH)},
    [SET] = {"--set", WITH(RUN_JOIN)},
    [READY] = {"--ready", WITH(RUN_JOIN)},
    [PRIVATE] = {"--private", WITH(RUN_JOIN)},
    [PLAIN_TCP] = {"--plain", WITH(RUN_JOIN) | WITH(RUN_WATCH)},
    [VERIFY] = {"--verify", WITH(RUN_REPLAY)},
    [TSV] = {"--tsv", WITH(RUN_CHAIN)},
};

static bool parse_rule_value(const char *name, const char *text, int *value, Problem *problem) {
    bool is_on;
    if (strcmp(name, "rule_set") == 0) {
        return rule_set_named(text, value) ||
               parse_int(name, text, 0, RULE_SET_COUNT - 1, value, NULL) ||
               problem_set(problem, "rule_set must be tsu or classic");
    }
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (strcmp(setting->name, name) != 0) continue;
        if (setting->high > 1)
            return parse_int(name, text, setting->low, setting->high, value, problem);
        if (!ini_parse_switch(name, text, &is_on, problem)) return false;
        *value = is_on;
        return true;
    }
    return problem_set(problem, "there is no rule called '%s'", name);
}

static bool add_rule(SettingList *list, const char *text, Problem *problem) {
    const char *equals = strchr(text, '=');
    if (!equals) return problem_set(problem, "--set needs NAME=VALUE, as in --set first_to=3");
    NamedValue rule = {0};
    snprintf(rule.name, sizeof rule.name, "%.*s", (int)(equals - text), text);
    for (char *dash; (dash = strchr(rule.name, '-'));) *dash = '_';
    if (!parse_rule_value(rule.name, equals + 1, &rule.value, problem)) return false;
    setting_list_put(list, &rule);
    return true;
}

static bool check_name(const char *flag, const char *text, int columns, size_t size,
                       Problem *problem) {
    Problem cause;
    if (!text_check_name(text, columns, &cause))
        return problem_set(problem, "%s: %s", flag, cause.text);
    return strlen(text) < size || problem_set(problem, "%s must be under %zu bytes", flag, size);
}

static bool take_flag(Arguments *arguments, Flag flag, const char *value, Problem *problem) {
    Join *join = &arguments->visit.join;
    switch (flag) {
    case NAME:
        arguments->name = value;
        return check_name("--name", value, NAME_COLUMNS, NAME_SIZE, problem);
    case ROOM:
        TEXT_COPY(join->room, value);
        return check_name("--room", value, ROOM_NAME_COLUMNS, ROOM_NAME_SIZE, problem);
    case SET: return add_rule(&join->settings, value, problem);
    case READY: arguments->ready = true; break;
    case PRIVATE: join->make_private = true; break;
    case PLAIN_TCP: arguments->visit.server.plain = true; break;
    case VERIFY: arguments->verify = true; break;
    default: arguments->tsv = true; break;
    }
    return true;
}

/* Reads `--flag`, `--flag value` or `--flag=value`, and steps over it. */
static bool read_flag(char *const **words, Arguments *arguments, unsigned *given,
                      Problem *problem) {
    const char *word = *(*words)++, *value = strchr(word, '=');
    size_t size = strcspn(word, "=");
    Flag flag = 0;
    while (flag < FLAG_COUNT &&
           (strlen(FLAGS[flag].word) != size || strncmp(FLAGS[flag].word, word, size) != 0))
        flag++;
    if (flag == FLAG_COUNT) return problem_set(problem, "unknown flag '%s'", word);
    *given |= 1U << flag;
    if (flag > SET)
        return value ? problem_set(problem, "%s takes no value", FLAGS[flag].word)
                     : take_flag(arguments, flag, "", problem);
    if (!value && (!**words || strncmp(**words, "--", 2) == 0))
        return problem_set(problem, "%s needs a value", word);
    return take_flag(arguments, flag, value ? value + 1 : *(*words)++, problem);
}

static bool read_operand(const char *word, Arguments *arguments, Problem *problem) {
    if (arguments->run == RUN_MENU) {
        arguments->run = RUN_JOIN;
        for (int run = RUN_WATCH; run < COUNT_OF(FORMS); run++)
            if (strcmp(word, FORMS[run].word) == 0) arguments->run = (Run)run;
        if (arguments->run != RUN_JOIN) return true;
    }
    if (arguments->operand_count == FORMS[arguments->run].most)
        return problem_set(problem, "'%s' is one argument too many", word);
    arguments->operands[arguments->operand_count++] = word;
    return true;
}

static bool plan_visit(Arguments *arguments, Problem *problem) {
    Visit *visit = &arguments->visit;
    Address address;
    if (!address_parse(arguments->operands[0], &address, problem)) return false;
    TEXT_COPY(visit->server.address, arguments->operands[0]);
    bool has_room = visit->join.room[0] || address.room[0] || visit->join.make_private;
    if (visit->join.settings.count > 0 && !has_room)
        return problem_set(problem, "--set needs a room to make: add --room ROOM or --private");
    visit->aim = arguments->run == RUN_WATCH    ? AIM_WATCH
                 : has_room || arguments->ready ? AIM_JOIN
                                                : AIM_LOBBY;
    return true;
}

bool arguments_read(char *const *words, Arguments *arguments, Problem *problem) {
    *arguments = (Arguments){0};
    for (char *const *word = words; *word; word++) {
        if (!strcmp(*word, "--help") || !strcmp(*word, "-h")) arguments->run = RUN_HELP;
        if (!strcmp(*word, "--version")) arguments->run = RUN_VERSION;
    }
    if (words[0] && !strcmp(words[0], "help")) arguments->run = RUN_HELP;
    if (arguments->run != RUN_MENU) return true;

    unsigned given = 0;
    while (*words) {
        bool is_flag = (*words)[0] == '-' && (*words)[1];
        if (is_flag ? !read_flag(&words, arguments, &given, problem)
                    : !read_operand(*words++, arguments, problem))
            return false;
    }
    const struct Form *form = &FORMS[arguments->run];
    if (arguments->operand_count < form->fewest ||
        (arguments->run == RUN_NAME &&
         strcmp(arguments->operands[0], arguments->operands[1] ? "export" : "import") != 0))
        return problem_set(problem, "%s needs %s", form->word, form->operand);
    for (int flag = 0; flag < FLAG_COUNT; flag++)
        if (given & 1U << flag && !(FLAGS[flag].runs & WITH(arguments->run)))
            return problem_set(problem, "%s does not go with %s", FLAGS[flag].word,
                               form->word[0] ? form->word
                               : form->most  ? "joining a server"
                                             : "the menu");
    return (arguments->run != RUN_JOIN && arguments->run != RUN_WATCH) ||
           plan_visit(arguments, problem);
}
