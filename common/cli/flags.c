#include "common/cli/flags.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/database_url.h"
#include "common/base/parse.h"
#include "common/base/text.h"

enum {
    FLAG_SIZE = 64,    /* a flag's name with its dashes and NUL */
    FIRST_CODE = 256,  /* getopt_long's code for the first flag, above those of letters */
    HELP_COLUMNS = 28, /* the widest flag that has its help on the same line */
};

typedef struct {
    const Flag *flag;
    char spelling[FLAG_SIZE]; /* as in --max-rooms */
} Entry;

/* A table with those that it includes, as one list. */
typedef struct {
    Entry *entries;
    int count;
} FlagList;

/* Changes the name in `--Max_Rooms=VALUE` to its usual spelling. The value stays as it is. */
static void normalise_name(char *word) {
    for (; *word && *word != '='; word++)
        *word = (char)(*word == '_' ? '-' : tolower((unsigned char)*word));
}

static void add_table(FlagList *list, const Flag *table) {
    for (const Flag *flag = table; flag->name || flag->table; flag++) {
        if (flag->table) {
            add_table(list, flag->table);
            continue;
        }
        list->entries = reallocate(list->entries, (size_t)(list->count + 1) * sizeof(Entry));
        Entry *entry = &list->entries[list->count++];
        entry->flag = flag;
        snprintf(entry->spelling, sizeof entry->spelling, "--%s", flag->name);
        normalise_name(entry->spelling);
    }
}

/* The list in getopt_long's form, for the caller to free. */
static struct option *make_options(const FlagList *list) {
    struct option *options = allocate((size_t)(list->count + 1) * sizeof *options);
    for (int i = 0; i < list->count; i++) {
        const Entry *entry = &list->entries[i];
        options[i] = (struct option){.name = entry->spelling + strlen("--"),
                                     .has_arg = entry->flag->on ? no_argument : required_argument,
                                     .val = FIRST_CODE + i};
    }
    return options;
}

static bool refuse_word(Problem *problem, const char *fault, const char *word) {
    return problem_set(problem, "%s '%s'", fault, text_quotable(word).text);
}

static bool is_long_flag(const char *word) {
    return strncmp(word, "--", strlen("--")) == 0;
}

typedef struct {
    const Flag *flag;  /* NULL if the word names none */
    const char *value; /* NULL if it has none */
    bool value_is_next_word;
} Match;

/* Matches the flag at `words[0]`. getopt_long is shown only that word and the next. So the C
 * library and POSIXLY_CORRECT have no say in the order of flags and operands. */
static Match match_flag(const FlagList *list, const struct option *options, char *const *words) {
    const char *typed = strcmp(words[0], "-h") == 0 ? "--help" : words[0];
    if (!is_long_flag(typed)) return (Match){0};
    Buffer copy = {0};
    buffer_printf(&copy, "%s", typed);
    char *word = (char *)copy.data, program[] = "";
    normalise_name(word);
    char *window[] = {program, word, words[1], NULL};

    optind = 0; /* starts afresh, in glibc, musl and the BSDs alike */
    optopt = 0;
    int code = getopt_long(words[1] ? 3 : 2, window, "+:", options, NULL);
    /* When a value is missing or unwanted, the flag's code is in optopt. */
    int index = (code >= FIRST_CODE ? code : optopt) - FIRST_CODE;
    size_t name_size = strcspn(word, "=");

    Match match = {0};
    /* getopt_long also matches the start of a name, which the length rules out. */
    if (index >= 0 && index < list->count && strlen(list->entries[index].spelling) == name_size) {
        match.flag = list->entries[index].flag;
        match.value_is_next_word = optind == 3 && code >= FIRST_CODE;
        if (match.value_is_next_word) match.value = words[1];
        if (word[name_size] == '=') match.value = words[0] + name_size + 1;
    }
    buffer_free(&copy);
    return match;
}

static bool takes_url(const Flag *flag) {
    return flag->takes_any_word || (flag->value_name && strcmp(flag->value_name, "URL") == 0);
}

/* A command may print, log or publish its words, so a password must not get that far. */
static bool check_no_database_url(const char *place, const char *word, Problem *problem) {
    return !has_database_url(word) || problem_set(problem, "%s cannot be a database's URL", place);
}

static bool store(const Flag *flag, const char *typed, const char *value, Problem *problem) {
    if (flag->on) {
        if (value) return problem_set(problem, "%s takes no value", typed);
        *flag->on = true;
        return true;
    }
    if (!value) value = flag->implied_value;
    if (!value || (flag->refuses_empty && !value[0]))
        return problem_set(problem, "%s needs a value", typed);
    if (flag->read) return flag->read(flag->context, typed, value, problem);
    if (flag->number) return parse_int(typed, value, flag->low, flag->high, flag->number, problem);
    if (!takes_url(flag) && !check_no_database_url(typed, value, problem)) return false;
    *flag->text = value;
    return true;
}

/* Returns how many words the flag at `words[0]` took up, or 0 for a mistake. */
static int read_flag(const FlagList *list, const struct option *options, char *const *words,
                     Problem *problem) {
    Match match = match_flag(list, options, words);
    if (!match.flag) return refuse_word(problem, "unknown flag", words[0]);
    if (match.value_is_next_word && is_long_flag(words[1]) && !match.flag->takes_any_word)
        match = (Match){.flag = match.flag};

    char typed[FLAG_SIZE];
    text_sanitize(typed, sizeof typed, words[0], strcspn(words[0], "="));
    if (!store(match.flag, typed, match.value, problem)) return 0;
    return match.value_is_next_word ? 2 : 1;
}

static bool add_operand(Operands *operands, const char *word, Problem *problem) {
    if (operands->count == operands->capacity)
        return refuse_word(problem, "unexpected argument", word);
    if (!check_no_database_url("an argument", word, problem)) return false;
    operands->words[operands->count++] = word;
    return true;
}

bool flags_read(const Flag *table, char *const *words, Operands *operands, Problem *problem) {
    FlagList list = {0};
    add_table(&list, table);
    struct option *options = make_options(&list);
    bool good = true, flags_ended = false;
    while (good && *words) {
        const char *word = *words;
        if (flags_ended || word[0] != '-' || strcmp(word, "-") == 0) {
            good = add_operand(operands, *words++, problem);
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
            words++;
        } else {
            int used = read_flag(&list, options, words, problem);
            good = used > 0;
            words += used;
        }
    }
    free(options);
    free(list.entries);
    return good;
}

/* The width of `--name VALUE`. */
static int heading_columns(const Entry *entry) {
    const char *value_name = entry->flag->value_name;
    return (int)(strlen(entry->spelling) + (value_name ? 1 + strlen(value_name) : 0));
}

static void print_entry(const Entry *entry, int columns) {
    const Flag *flag = entry->flag;
    printf("  %s", entry->spelling);
    if (flag->value_name) printf(" %s", flag->value_name);
    int padding = columns - heading_columns(entry);
    if (padding < 0)
        printf("\n  %*s  ", columns, "");
    else
        printf("%*s  ", padding, "");
    for (const char *letter = flag->help; *letter; letter++) {
        putchar(*letter);
        if (*letter == '\n') printf("  %*s  ", columns, "");
    }
    putchar('\n');
}

void flags_print_help(const Flag *table) {
    FlagList list = {0};
    add_table(&list, table);
    int columns = 0;
    for (int i = 0; i < list.count; i++) {
        int width = heading_columns(&list.entries[i]);
        if (list.entries[i].flag->help && width <= HELP_COLUMNS) columns = max_int(columns, width);
    }
    for (int i = 0; i < list.count; i++)
        if (list.entries[i].flag->help) print_entry(&list.entries[i], columns);
    free(list.entries);
}
