#include "common/cli/flags.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/buffer.h"
#include "tests/support/test.h"

enum { MOST_WORDS = 8 };

static bool note(void *out, const char *flag, const char *value, Problem *problem) {
    (void)problem;
    buffer_printf(out, "%s<%s> ", flag, value);
    return true;
}

/* Reads `line`, split at each space. Returns what was stored, or else the mistake. */
static Problem outcome_of(const char *line) {
    Problem copy, outcome;
    TEXT_COPY(copy.text, line);
    char *words[MOST_WORDS + 1] = {0}, *rest = copy.text;
    for (int i = 0; rest; i++) words[i] = strsep(&rest, " ");

    Buffer seen = {0};
    bool ready = false, help = false;
    int offset = 0;
    const char *name = NULL, *operand_words[2];
    const Flag shared[] = {{"ready", .on = &ready}, {"help", .on = &help}, {0}};
    const Flag flags[] = {
        {"name", .text = &name},
        {.table = shared},
        {"offset", .number = &offset, -9, 9},
        {"max_rooms", .read = note, .context = &seen},
        {"max", .read = note, .context = &seen},
        {"web", .read = note, .context = &seen, .implied_value = "true"},
        {"data", .read = note, .context = &seen, .refuses_empty = true},
        {"exec", .read = note, .context = &seen, .takes_any_word = true},
        {0},
    };
    Operands operands = {operand_words, .capacity = COUNT_OF(operand_words)};
    if (flags_read(flags, words, &operands, &outcome)) {
        if (name) buffer_printf(&seen, "name<%s> ", name);
        if (offset) buffer_printf(&seen, "offset<%d> ", offset);
        buffer_printf(&seen, "%s%s", ready ? "ready " : "", help ? "help " : "");
        for (int i = 0; i < operands.count; i++) buffer_printf(&seen, "[%s] ", operand_words[i]);
        problem_set(&outcome, "%.*s", (int)seen.size - 1, (char *)seen.data);
    }
    buffer_free(&seen);
    return outcome;
}

static const char *const CASES[][2] = {
    {"--name Aki", "name<Aki>"},
    {"--name=A_k=I", "name<A_k=I>"},
    {"--name= x", "name<> [x]"},
    {"--name a --name b", "name<b>"},
    {"--max 1 --max-rooms=2 --max 3", "--max<1> --max-rooms<2> --max<3>"},
    {"--MAX_Rooms A_b", "--MAX_Rooms<A_b>"},
    {"-h", "help"},
    {"--name postgres://a:b@c/d", "--name cannot be a database's URL"},
    {"jdbc:PostgreSQL://c/d", "an argument cannot be a database's URL"},
    {"host=c;Password=b", "an argument cannot be a database's URL"},
    {"password=b /srv/postgres/a", "[password=b] [/srv/postgres/a]"},

    /* Operands may stand anywhere. */
    {"a --ready b --name c", "name<c> ready [a] [b]"},
    {"- --ready", "ready [-]"},
    {"--ready -- --name --", "ready [--name] [--]"},
    {"a b c", "unexpected argument 'c'"},

    /* Values that start with a dash. */
    {"--offset -3", "offset<-3>"},
    {"--offset -10", "--offset must be a whole number from -9 to 9, not '-10'"},
    {"--name -h", "name<-h>"},
    {"--name=--ready", "name<--ready>"},
    {"--name --ready", "--name needs a value"},
    {"--name -- a", "--name needs a value"},
    {"--exec --ready", "--exec<--ready>"},

    /* Values that are missing, optional or unwanted. */
    {"--name", "--name needs a value"},
    {"--exec", "--exec needs a value"},
    {"--data=", "--data needs a value"},
    {"--data  a", "--data needs a value"},
    {"--web", "--web<true>"},
    {"--web --ready", "--web<true> ready"},
    {"--web off", "--web<off>"},
    {"--web=off a", "--web<off> [a]"},
    {"--ready=yes", "--ready takes no value"},
    {"--ready=", "--ready takes no value"},

    /* No name may be shortened, though getopt_long would allow it. */
    {"--nam a", "unknown flag '--nam'"},
    {"--nam=a", "unknown flag '--nam=a'"},
    {"--nam", "unknown flag '--nam'"},
    {"--rea=a", "unknown flag '--rea=a'"},
    {"--ma 1", "unknown flag '--ma'"},
    {"--=a", "unknown flag '--=a'"},
    {"--names a", "unknown flag '--names'"},
    {"---name a", "unknown flag '---name'"},
    {"-name a", "unknown flag '-name'"},
    {"-hh", "unknown flag '-hh'"},
    {"-3", "unknown flag '-3'"},
    {"-あ", "unknown flag '-あ'"},
    {"--\033[2J", "unknown flag '--?[2J'"},
};

static void check_cases(void) {
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Problem outcome = outcome_of(CASES[i][0]);
        if (strcmp(outcome.text, CASES[i][1]) != 0) fail_msg("%s: %s", CASES[i][0], outcome.text);
    }
}

TEST(each_spelling_is_read_or_refused_by_name) {
    unsetenv("POSIXLY_CORRECT");
    check_cases();
}

TEST(posixly_correct_changes_nothing) {
    setenv("POSIXLY_CORRECT", "1", true);
    check_cases();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spelling_is_read_or_refused_by_name),
        cmocka_unit_test(posixly_correct_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
