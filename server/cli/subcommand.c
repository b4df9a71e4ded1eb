#include "server/cli/subcommand.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/host/config.h"
#include "server/store/fleet/folder_id.h"

/* As the server does: the flag, else the variable, else the file, else the default. */
static bool choose_data(Subcommand *command, const char *data, const char *database,
                        const char *file, Problem *problem) {
    Config config;
    config_init(&config);
    bool chosen = database ? config_read_flag(&config, "--database", database, problem)
                  : data   ? config_read_flag(&config, "--data", data, problem)
                           : (!file || !*file || config_read_file(&config, file, problem)) &&
                               config_read_environment(&config, environ, problem) &&
                               config_finish(&config, problem);
    TEXT_COPY(command->data, config.data);
    TEXT_COPY(command->database, config.database);
    return chosen;
}

static bool check_to(const char *to, Problem *problem) {
    return to || problem_set(problem, "--to is needed: the folder to write");
}

/* A folder keeps its old records after a migration, and a nightly backup would go on copying them.
 */
static void warn_of_other_records(const Subcommand *command) {
    if (command->takes_database && !command->database[0] && folder_id_exists(command->data))
        command_warn(command->name,
                     "this folder's server has run with --database, and what it saved in "
                     "PostgreSQL is left out. For that, give --database URL instead.");
}

bool subcommand_read(Subcommand *command, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is an error with a name */
    const char *data = NULL, *database = NULL, *file = getenv(CONFIG_VARIABLE);
    bool help = false;
    const Flag none[] = {{0}};
    const Flag to[] = {
        {"to", "OUT", "the folder to write", .text = command->to, .refuses_empty = true}, {0}};
    const Flag url[] = {
        {"database", "URL", "or its PostgreSQL database", .text = &database, .refuses_empty = true},
        {0}};
    const Flag flags[] = {
        {"data", "DIR", "the server's data folder", .text = &data, .refuses_empty = true},
        {.table = command->takes_database ? url : none},
        {"config", "FILE", "or the server's INI file, which names it", .text = &file,
         .refuses_empty = true},
        {.table = command->to ? to : none},
        {.table = command->flags ? command->flags : none},
        {"help", .on = &help},
        {0},
    };
    Operands no_operands = {0};
    Problem *problem = &command->problem;
    if (!flags_read(flags, argv + 1, command->operands ? command->operands : &no_operands,
                    problem) ||
        (!help && command->to && !check_to(*command->to, problem))) {
        command->status = command_misused(command->name, problem->text);
    } else if (help) {
        puts(command->summary);
        flags_print_help(flags);
        command->status = command_finished(command->name);
    } else if (!choose_data(command, data, database, file, problem)) {
        command->status = command_failed(command->name, problem->text);
    } else {
        warn_of_other_records(command);
        return true;
    }
    return false;
}
