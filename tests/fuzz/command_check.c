/* The linker puts each stand-in here in the place of a command's first step that would touch a
 * file, a program or the network. A stand-in checks what it is asked for, and then fails. */
#include "tests/fuzz/command_check.h"

#include <sys/socket.h>

#include "client/bot/load/command.h"
#include "client/bot/load/html.h"
#include "client/bot/offline/commands.h"
#include "client/bot/play/command.h"
#include "client/bot/shared/usage.h"
#include "server/admin/tournament_actions.h"
#include "server/cli/admin_call.h"
#include "server/cli/commands.h"
#include "server/cli/subcommand.h"
#include "server/cli/tournament_order.h"
#include "server/core/tournament/bracket/plan.h"
#include "server/host/config.h"
#include "server/store/fleet/folder_id.h"

WRAPPED(admin_call);
WRAPPED(command_failed);
WRAPPED(command_misused);
WRAPPED(config_read_file);
WRAPPED(folder_id_exists);
WRAPPED(folder_make);
WRAPPED(html_report_check);
WRAPPED(subcommand_read);
WRAPPED(usage_read);
WRAPPED(uv_loop_init);

static bool stops_after_flags; /* the command checks nothing more that a stand-in could see */
static int explanations;

/* If a command ever gets past its stand-in, it still cannot dial. */
int socket(UNUSED int domain, UNUSED int type, UNUSED int protocol) {
    abort();
}

/* The real ones make the text printable. */
int __wrap_command_failed(UNUSED const char *command, const char *text) {
    REQUIRE(text[0]);
    explanations++;
    return EXIT_FAILURE;
}

int __wrap_command_misused(const char *command, const char *text) {
    __wrap_command_failed(command, text);
    return EXIT_USAGE;
}

/* Zero and -1 are the defaults that mean "not given". */
static void require_in_range(const Flag *flag) {
    for (; flag && (flag->name || flag->table); flag++) {
        require_in_range(flag->table);
        if (flag->number && *flag->number != 0 && *flag->number != -1)
            REQUIRE(*flag->number >= flag->low && *flag->number <= flag->high);
        if (flag->text && *flag->text && flag->refuses_empty) REQUIRE(**flag->text);
    }
}

bool __wrap_usage_read(const Usage *usage, char **argv, int *status) {
    if (!__real_usage_read(usage, argv, status)) return false;
    require_in_range(usage->flags);
    REQUIRE(!usage->operand || *usage->operand);
    *status = EXIT_SUCCESS;
    return !stops_after_flags;
}

bool __wrap_subcommand_read(Subcommand *command, char **argv) {
    if (!__real_subcommand_read(command, argv)) return false;
    require_in_range(command->flags);
    REQUIRE(command->data[0] || command->database[0]);
    REQUIRE(!command->database[0] || postgres_url_check(command->database, NULL));
    REQUIRE(!command->to || **command->to);
    command->status = EXIT_SUCCESS;
    return !stops_after_flags;
}

bool __wrap_config_read_file(UNUSED Config *config, UNUSED const char *path, Problem *problem) {
    return refuse(problem);
}

bool __wrap_folder_id_exists(UNUSED const char *folder) {
    return false;
}

bool __wrap_folder_make(UNUSED const char *path, Problem *problem) {
    return refuse(problem);
}

bool __wrap_html_report_check(UNUSED const HtmlReport *report, Problem *problem) {
    return refuse(problem);
}

int __wrap_uv_loop_init(UNUSED uv_loop_t *loop) {
    return UV_ECANCELED;
}

/* No word can add a line or a field to a request. */
static void require_request(Bytes request, int field_count) {
    REQUIRE(request.size <= ADMIN_REQUEST_BYTES && request.data[request.size - 1] == '\n');
    char *line = copy_of((Bytes){request.data, request.size - 1}, 1);
    for (char *rest = line; rest; field_count--) REQUIRE(is_printable(strsep(&rest, "\t")));
    REQUIRE(field_count == 0);
    free(line);
}

bool __wrap_admin_call(UNUSED const char *data, Bytes request, UNUSED AdminRowTaker *take,
                       UNUSED void *context, Problem *problem) {
    require_request(request, 6);
    return refuse(problem);
}

/* As tournament_command, up to where it opens the file of entrants. */
static int read_tournament(char **argv) {
    TournamentOptions options;
    tournament_options_init(&options);
    Subcommand command = {"tournament", "", options.flags, .operands = &options.operands};
    if (!__wrap_subcommand_read(&command, argv)) return command.status;
    TournamentOrder order = {0};
    Problem problem = {{0}};
    if (!tournament_order_read(&options, &order, &problem))
        return __wrap_command_misused(command.name, problem.text);
    const TournamentCommand *asked = &order.command;
    REQUIRE(is_printable(asked->tournament) && is_printable(asked->set));
    REQUIRE(is_printable(asked->name) && is_printable(asked->plan.title));
    if (order.kind != ORDER_COMMAND) return EXIT_SUCCESS;
    REQUIRE(asked->verb != VERB_CREATE || bracket_plan_check(&asked->plan.bracket, NULL));
    Buffer request = {0};
    tournament_request_write(&request, asked, NULL, 0);
    require_request(buffer_bytes(&request), 3);
    buffer_free(&request);
    return EXIT_SUCCESS;
}

void check_command(char *const *words) {
    static const struct {
        const char *name;
        int (*run)(char **argv);
        bool stops_after_flags;
    } COMMANDS[] = {
        {"play", play_command},           {"load", load_command},
        {"league", league_command},       {"duel", duel_command, true},
        {"solo", solo_command, true},     {"tune", tune_command, true},
        {"bench", bench_command, true},   {"admin", admin_command},
        {"tournament", read_tournament},  {"backup", backup_command, true},
        {"export", export_command, true}, {"migrate", migrate_command, true},
    };
    static FILE *nowhere; /* for the help */
    if (!nowhere) REQUIRE((nowhere = freopen("/dev/null", "we", stdout)));
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(words[0], COMMANDS[i].name) != 0) continue;
        stops_after_flags = COMMANDS[i].stops_after_flags;
        explanations = 0;
        int status = COMMANDS[i].run((char **)words);
        REQUIRE(explanations == (status != EXIT_SUCCESS));
    }
}
