/* `bench`: how long the game's resolver takes over a file of fields. */
#include "client/bot/offline/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "client/bot/offline/commands.h"
#include "client/bot/shared/usage.h"
#include "common/base/parse.h"
#include "common/game/chain.h"
#include "common/io/files.h"

enum { MAX_FILE_BYTES = 64 << 20, PASSES = 21, FEWEST_A_PASS = 2000 };

static const char COMMAND[] = "rensa-bot bench";
static const char SUMMARY[] =
    "Usage: rensa-bot bench FILE.tsv [FLAGS]\n\n"
    "Times the chain resolver, with score, and gives the median of 21 passes over the file.\n"
    "Each line starts with a field, as for `rensa chain`. A third column is its score, which is\n"
    "checked. The file may have up to 64 MB.\n";

static bool add_field(Buffer *fields, char *line, const Rules *rules, Problem *problem) {
    const char *text = parse_trim(strsep(&line, "\t"), " \"");
    if (!*text || strcasecmp(text, "field") == 0) return true; /* as `rensa chain` does */
    Field field;
    if (!field_parse(&field, text, problem)) return false;
    field_settle(&field);
    buffer_append(fields, &field, sizeof field);

    strsep(&line, "\t");
    int score = chain_resolve(&field, rules).score;
    const char *claim = line ? parse_trim(strsep(&line, "\t"), " \"") : "";
    if (!*claim || parse_int("", claim, score, score, &(int){0}, NULL)) return true;
    return problem_set(problem, "the field scores %d, which is not what its third column says",
                       score);
}

/* A line ends with LF, CRLF or CR. */
static char *cut_line(char **text) {
    const char *end = strpbrk(*text, "\r\n");
    bool is_crlf = end && end[0] == '\r' && end[1] == '\n';
    char *line = strsep(text, "\r\n");
    if (is_crlf) ++*text;
    return line;
}

bool bench_parse_fields(Buffer *fields, const char *path, char *text, size_t size,
                        Problem *problem) {
    if (strlen(text) < size) return problem_set(problem, "%s is not UTF-8 text", path);
    Rules rules = rules_default(RULES_TSU);
    for (int number = 1; text; number++) {
        Problem fault;
        if (!add_field(fields, cut_line(&text), &rules, &fault))
            return problem_set(problem, "%s, line %d: %s", path, number, fault.text);
    }
    return fields->size > 0 || problem_set(problem, "%s holds no fields", path);
}

static double time_pass(const Field *fields, size_t count, const Rules *rules) {
    volatile int score; /* so that the work cannot be left out */
    size_t done = 0;
    clock_t start = clock();
    for (; done < FEWEST_A_PASS; done += count) {
        for (size_t i = 0; i < count; i++) {
            Field field = fields[i];
            score = chain_resolve(&field, rules).score;
        }
    }
    (void)score;
    return (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / (double)done;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int bench(const char *path, bool json) {
    Rules rules = rules_default(RULES_TSU);
    Buffer text = {0}, fields = {0};
    Problem problem;
    bool read = file_read(path, MAX_FILE_BYTES, &text, &problem) == FILE_READ &&
                bench_parse_fields(&fields, path, (char *)text.data, text.size, &problem);
    if (read) {
        size_t count = fields.size / sizeof(Field);
        double ns[PASSES];
        for (int pass = 0; pass < PASSES; pass++)
            ns[pass] = time_pass((const Field *)fields.data, count, &rules);
        qsort(ns, PASSES, sizeof *ns, compare_doubles);
        printf(json ? "{\"ns_per_field\":%.1f,\"fields\":%zu}\n" : "%.1f ns a field, over %zu\n",
               ns[PASSES / 2], count);
    }
    buffer_free(&text);
    buffer_free(&fields);
    return read ? EXIT_SUCCESS : command_failed(COMMAND, problem.text);
}

int bench_command(char **argv) {
    const char *path = NULL;
    bool json = false;
    const Flag flags[] = {{"json", NULL, "print the result as a JSON line", .on = &json}, {0}};
    Usage usage = {COMMAND, SUMMARY, flags, &path, "a file of fields"};
    int status;
    return usage_read(&usage, argv, &status) ? bench(path, json) : status;
}
