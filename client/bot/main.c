#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/bot/load/command.h"
#include "client/bot/offline/commands.h"
#include "client/bot/play/command.h"
#include "common/base/text.h"
#include "common/cli/command.h"
#include "common/io/descriptors.h"
#include "common/io/tls_memory.h"

static const char PROGRAM[] = "rensa-bot";

static const Verb COMMANDS[] = {
    {"play", "play on a server", play_command},
    {"load", "load-test a server with many bots", load_command},
    {"duel", "play two bots against each other, offline", duel_command},
    {"solo", "let one bot build chains alone, offline", solo_command},
    {"league", "rate levels and programs by a round robin, offline", league_command},
    {"tune", "tune the top level by self-play, offline", tune_command},
    {"bench", "time the chain resolver on a file of fields", bench_command},
    {0},
};

static void print_help(void) {
    puts("Usage: rensa-bot COMMAND [FLAGS]\n");
    verbs_print_help(COMMANDS);
    puts("\nEach command has its own --help.");
}

static int run(int argc, char **argv) {
    if (argc < 2) return command_misused(PROGRAM, "it needs a command, such as play or load");
    const char *word = argv[1];
    const Verb *command = verb_named(COMMANDS, word);
    if (command) return command->run(argv + 1);
    if (strcmp(word, "--version") == 0) {
        puts("rensa-bot " RENSA_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        print_help();
        return EXIT_SUCCESS;
    }
    Problem problem;
    problem_set(&problem, "unknown command '%s'", text_quotable(word).text);
    return command_misused(PROGRAM, problem.text);
}

int main(int argc, char **argv) {
    descriptors_prepare();
    tls_memory_install();
    int status = run(argc, argv);
    return status == EXIT_SUCCESS ? command_finished(PROGRAM) : status;
}
