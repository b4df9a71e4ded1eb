/* rensa-server: reads its flags and settings, then hosts or runs a subcommand. */
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/cli/command.h"
#include "common/io/certificate.h"
#include "common/io/descriptors.h"
#include "common/io/tls_memory.h"
#include "server/cli/commands.h"
#include "server/host/host.h"

static const char COMMAND[] = "rensa-server";

static const Verb SUBCOMMANDS[] = {
    {"admin", "act on the server that is running", admin_command},
    {"backup", "copy the database and the key", backup_command},
    {"export", "write results, players and replays as files", export_command},
    {"migrate", "copy a data folder into an empty PostgreSQL database", migrate_command},
    {"tournament", "create and run tournaments on the server that is running", tournament_command},
    {0},
};

typedef struct {
    const char *file;
    bool check, exit_with_stdin, help, version;
} ServerOptions;

static void print_help(const Flag *flags) {
    puts("Usage: rensa-server [FLAGS]\n"
         "       rensa-server COMMAND ...\n"
         "\n"
         "Hosts Rensa matches, and prints the invite to send to players.\n");
    flags_print_help(flags);
    puts("\n"
         "Every setting, such as max_rooms, is also a flag (--max-rooms 50) and a variable\n"
         "(RENSA_MAX_ROOMS=50). Flags override variables, which override the file. To list them:\n"
         "rensa-server --check-config /dev/null\n"
         "\n"
         "Ctrl-C or SIGTERM lets running sets finish. A second one stops at once.\n"
         "\n"
         "Each COMMAND has its own --help:");
    verbs_print_help(SUBCOMMANDS);
}

static bool read_check_config(void *context, const char *flag, const char *file, Problem *problem) {
    (void)flag, (void)problem;
    ServerOptions *options = context;
    options->file = file;
    options->check = true;
    return true;
}

/* The server takes no operand. One that is there anyway explains any later mistake best. */
static bool read_flags(const Flag *flags, char **words, Problem *problem) {
    const char *word = NULL;
    bool good = flags_read(flags, words, &(Operands){&word, .capacity = 1}, problem);
    if (!word) return good;
    if (verb_named(SUBCOMMANDS, word))
        return problem_set(problem, "%s must come before the flags", word);
    return problem_set(problem, "unknown command '%s'", text_quotable(word).text);
}

static int check(const Config *config) {
    Certificate certificate = {0};
    Problem problem;
    if (config->certificate[0] &&
        !certificate_load(&certificate, config->certificate, config->certificate_key, &problem))
        return command_failed(COMMAND, problem.text);
    if (certificate.warning.text[0])
        fprintf(stderr, "%s: warning about the certificate: %s\n", COMMAND,
                certificate.warning.text);
    certificate_free(&certificate);
    Buffer text = {0};
    config_format(config, &text);
    fwrite(text.data, 1, text.size, stdout);
    buffer_free(&text);
    return command_finished(COMMAND);
}

/* `flags` store into `options` and `config`. */
static int run(const Flag *flags, char **words, const ServerOptions *options, Config *config) {
    Problem problem;
    if (!read_flags(flags, words, &problem)) return command_misused(COMMAND, problem.text);
    if (options->help) {
        print_help(flags);
        return command_finished(COMMAND);
    }
    if (options->version) {
        puts("rensa-server " RENSA_VERSION);
        return command_finished(COMMAND);
    }

    /* The flags named the file, and are read again to override it. */
    const char *file = options->file;
    if ((file && file[0] && !config_read_file(config, file, &problem)) ||
        !config_read_environment(config, environ, &problem) ||
        !read_flags(flags, words, &problem) || !config_finish(config, &problem))
        return command_failed(COMMAND, problem.text);
    if (options->check) return check(config);
    if (host_run(config, options->exit_with_stdin, &problem)) return EXIT_SUCCESS;
    command_warn(COMMAND, problem.text);
    /* After a lost lease, or while its database is out of reach, a server is worth restarting. */
    return config->database[0] ? EX_TEMPFAIL : EXIT_FAILURE;
}

static int serve(char **words) {
    ServerOptions options = {.file = getenv(CONFIG_VARIABLE)};
    Config config;
    config_init(&config);
    Flag *settings = config_flags(&config);
    const Flag flags[] = {
        {.table = settings},
        {"config", "FILE", "read settings from an INI file", .text = &options.file,
         .refuses_empty = true},
        {"check-config", "FILE", "print the settings in force, or what is wrong, and exit",
         .read = read_check_config, .context = &options, .refuses_empty = true},
        {"exit-with-stdin", NULL, "stop at once when standard input closes",
         .on = &options.exit_with_stdin},
        {"help", NULL, "print this", .on = &options.help},
        {"version", NULL, "print the version", .on = &options.version},
        {0},
    };
    int status = run(flags, words, &options, &config);
    free(settings);
    return status;
}

int main(int argc, char **argv) {
    descriptors_prepare();
    tls_memory_install();
    const Verb *subcommand = argc > 1 ? verb_named(SUBCOMMANDS, argv[1]) : NULL;
    return subcommand ? subcommand->run(argv + 1) : serve(argv + (argc > 0));
}
