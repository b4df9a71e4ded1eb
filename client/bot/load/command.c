/* `load`: its flags, its output, and the search for the most players. */
#include "client/bot/load/command.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/bot/load/html.h"
#include "client/bot/load/search.h"
#include "client/bot/load/stages.h"
#include "client/bot/load/visitors.h"
#include "client/bot/shared/online.h"
#include "client/bot/shared/usage.h"
#include "common/io/descriptors.h"
#include "protocol/messages/setting_text.h"

enum {
    MOST_CONNECTIONS = 100000,
    MOST_SECONDS = 7 * 24 * 60 * 60,
    MOST_RAMP_SECONDS = 3600,
    MOST_LAG_MS = 60000,
    MOST_DISRUPTIONS_PER_MINUTE = 600000,
    MOST_PAGE_LOADS_PER_MINUTE = 60000,
    DEFAULT_PLAYERS = 100,
    DEFAULT_SECONDS = 30,
    DEFAULT_STALL_GAP_MS = 4000,
    MOST_THREADS = 64,
    SPARE_DESCRIPTORS = 32,
    DESCRIPTORS_A_THREAD = 8, /* after the first */
    REST_BETWEEN_TRIALS_MS = 1000,
};

static const char COMMAND[] = "rensa-bot load";
static const char SUMMARY[] =
    "Usage: rensa-bot load ADDRESS [FLAGS]\n\n"
    "Keeps bots in duels on a server of yours, and reports how well it served them.\n";
static const char *const SEARCH_LIMITS[] = {"tick_late_ms.p99=2", "relay_ms.p99=67", "misdrops=0"};

typedef struct {
    LoadPlan plan;
    Thresholds thresholds;
    bool json, search;
    HtmlReport html; /* with no path unless it is wanted */
    int ceiling;
    int threads; /* the most that a run uses; 0 until it is chosen */
} LoadOptions;

typedef struct {
    LoadReport report;
    Timeline timeline;
} Results;

static bool check_options(const LoadOptions *options, Problem *problem) {
    const LoadPlan *plan = &options->plan;
    if (plan->players % MIN_SEATS != 0)
        return problem_set(problem, "--players must be even, as they play duels");
    bool has_others = plan->idle > 0 || plan->page_loads_per_minute > 0;
    if (plan->players == 0 && (!has_others || plan->spectators > 0 || options->search ||
                               plan->rejoins_per_minute > 0 || plan->cuts_per_minute > 0))
        return problem_set(
            problem, "--players may be 0 only for a run of --idle connections or --page-loads");
    for (int i = 0; i < plan->settings.count; i++) {
        const NamedValue *setting = &plan->settings.values[i];
        if (strcmp(setting->name, "players") == 0 && setting->value != MIN_SEATS)
            return problem_set(problem, "--set players must be 2, as the bots play duels");
    }
    if (options->search && plan->players > options->ceiling)
        return problem_set(problem, "--players, where the search starts, is above --up-to");
    return true;
}

/* As usage_read. */
static bool read_options(LoadOptions *options, char **argv, int *status) {
    *options = (LoadOptions){.plan = {.players = DEFAULT_PLAYERS,
                                      .seconds = DEFAULT_SECONDS,
                                      .ramp_seconds = AUTOMATIC_RAMP,
                                      .seed = (uint64_t)getpid()},
                             .ceiling = MOST_CONNECTIONS};
    LoadPlan *plan = &options->plan;
    const char *address = NULL;
    bool tls = false, websocket = false;
    int rtt_ms = 0, jitter_ms = 0, stall_ms = 0, stall_gap_ms = DEFAULT_STALL_GAP_MS;
    const Flag flags[] = {
        {"players", "N", "bots in duels (100)", .number = &plan->players, 0, MOST_CONNECTIONS},
        {"seconds", "S", "to measure for, once all are playing (30)", .number = &plan->seconds, 1,
         MOST_SECONDS},
        {"ramp", "S", "to connect over; 0 is all at once (1,000 a second)",
         .number = &plan->ramp_seconds, 0, MOST_RAMP_SECONDS},
        {"warm-up", "S", "to play for first (0)", .number = &plan->warm_up_seconds, 0,
         MOST_SECONDS},
        {"spectators", "N", "spread over the duels (0)", .number = &plan->spectators, 0,
         MOST_CONNECTIONS},
        {"watched", "N", "or over only this many of them", .number = &plan->watched, 1,
         MOST_CONNECTIONS},
        {"idle", "N", "connections that stay in the lobby (0)", .number = &plan->idle, 0,
         MOST_CONNECTIONS},
        {"page-loads", "N", "a minute, each a browser's first visit (0)",
         .number = &plan->page_loads_per_minute, 0, MOST_PAGE_LOADS_PER_MINUTE},
        {"thin", NULL, "send placements, not stamped inputs", .on = &plan->thin},
        {"tls", NULL, "encrypt, as an invite always does", .on = &tls},
        {"websocket", NULL, "connect by WebSocket, as a browser does", .on = &websocket},
        {"mix", "SHARES", "of transports, as in plain=1,tls=2,ws=1,wss=4", .read = mix_read_flag,
         .context = &plan->mix},
        {"threads", "N", "that run the bots (one for each core)", .number = &options->threads, 1,
         MOST_THREADS},
        {"rtt", "MS", "added to the round trip (0)", .number = &rtt_ms, 0, MOST_LAG_MS},
        {"jitter", "MS", "up to this much more, each way (0)", .number = &jitter_ms, 0,
         MOST_LAG_MS},
        {"stall", "MS", "each direction stops for this long (0)", .number = &stall_ms, 0,
         MOST_LAG_MS},
        {"stall-gap", "MS", "between its stalls (4000)", .number = &stall_gap_ms, 1, MOST_LAG_MS},
        {"rejoins", "N", "players a minute who leave and join again (0)",
         .number = &plan->rejoins_per_minute, 0, MOST_DISRUPTIONS_PER_MINUTE},
        {"cuts", "N", "links a minute that are cut, and resume (0)",
         .number = &plan->cuts_per_minute, 0, MOST_DISRUPTIONS_PER_MINUTE},
        {"set", "NAME=VALUE", "a setting of the rooms, as in rule_set=classic",
         .read = setting_list_read_flag, .context = &plan->settings},
        {"max", "KEY=VALUE", "fail if a figure is higher, as in relay_ms.p99=67",
         .read = thresholds_read_max, .context = &options->thresholds},
        {"min", "KEY=VALUE", "fail if it is lower", .read = thresholds_read_min,
         .context = &options->thresholds},
        {"search", NULL, "find the most players that pass, from --players on",
         .on = &options->search},
        {"up-to", "N", "the most that the search tries", .number = &options->ceiling, MIN_SEATS,
         MOST_CONNECTIONS},
        {"json", NULL, "print the report as one JSON object", .on = &options->json},
        {"html", "FILE", "also write it as a page, with plots over time",
         .text = &options->html.path, .refuses_empty = true},
        {0},
    };
    Usage usage = {COMMAND, SUMMARY, flags, &address, "a server's address"};
    if (!usage_read(&usage, argv, status)) return false;

    Problem problem;
    if (!address_parse(address, &plan->address, &problem) ||
        !mix_settle(&plan->mix, &plan->address, tls, websocket, &problem) ||
        !check_options(options, &problem)) {
        *status = command_misused(COMMAND, problem.text);
        return false;
    }
    options->html.is_search = options->search;
    plan->lag = (Lag){rtt_ms * MILLISECOND / 2, jitter_ms * MILLISECOND, stall_ms * MILLISECOND,
                      stall_gap_ms * MILLISECOND};
    return true;
}

/* Says on standard error what was wrong, and adds the run to the HTML report. */
static Verdict judge(LoadOptions *options, const Results *results) {
    Judgement judgement;
    judge_run(&judgement, &options->thresholds, &results->report);
    for (int i = 0; i < judgement.count; i++) command_warn(COMMAND, judgement.reasons[i].text);
    if (options->html.path)
        html_report_add(&options->html, &options->plan, &options->thresholds, &results->report,
                        &results->timeline, &judgement);
    return judgement.verdict;
}

/* With no run to show, a file that is already there is kept. */
static bool write_html(const LoadOptions *options, const char *remark) {
    Problem problem;
    if (options->html.runs.size == 0 ||
        html_report_write(&options->html, &options->plan, remark, &problem))
        return true;
    command_warn(COMMAND, problem.text);
    return false;
}

/* What a run needs besides its players. */
static int other_descriptors(const LoadOptions *options) {
    return options->plan.spectators + options->plan.idle + SPARE_DESCRIPTORS +
           visitors_descriptors(&options->plan) +
           max_int(options->threads - 1, 0) * DESCRIPTORS_A_THREAD;
}

static LoadOutcome measure(LoadOptions *options, Results *results, Problem *problem) {
    LoadPlan *plan = &options->plan;
    int shares = max_int(plan->players / MIN_SEATS, max_int(plan->spectators, plan->idle));
    plan->threads = min_int(options->threads, max_int(shares, plan->page_loads_per_minute));
    descriptors_make_room(plan->players + other_descriptors(options));
    return load_measure(plan, &results->report, &results->timeline, problem);
}

static int run_once(LoadOptions *options) {
    Results results = {0};
    Problem problem;
    LoadOutcome outcome = measure(options, &results, &problem);
    if (outcome == LOAD_FAILED) return command_failed(COMMAND, problem.text);
    if (options->json)
        print_json_line(load_report_json(&results.report));
    else
        load_report_print(&results.report);
    fflush(stdout); /* before the verdict */

    Verdict verdict = judge(options, &results);
    if (!write_html(options, outcome == LOAD_INTERRUPTED ? "The run was interrupted." : NULL))
        return EXIT_FAILURE;
    if (outcome == LOAD_INTERRUPTED) return command_failed(COMMAND, "interrupted");
    /* With no thresholds the report is the result, and it says that it is invalid. */
    if (verdict == VERDICT_INVALID && !thresholds_are_set(&options->thresholds))
        return EXIT_SUCCESS;
    return verdict == VERDICT_PASSED ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void print_trial(const LoadOptions *options, const LoadReport *report, Verdict verdict) {
    static const char *const VERDICTS[] = {"passed", "failed", "failed", "invalid"};
    if (options->json) {
        json_t *object = load_report_json(report);
        json_object_set_new(object, "tried", json_integer(options->plan.players));
        json_object_set_new(object, "verdict", json_string(VERDICTS[verdict]));
        print_json_line(object);
    } else {
        printf("%6d players: %s (p99: tick lateness %.2f ms, relay %.1f ms)\n",
               options->plan.players, verdict_words(verdict), report->figures[FIGURE_TICK_LATE_P99],
               report->figures[FIGURE_RELAY_P99]);
        fflush(stdout);
    }
}

/* `bound` is the verdict on the fewest players that did not pass. As write_html. */
static bool give_answer(const LoadOptions *options, int players, Verdict bound) {
    static const char *const KEYS[] = {"ceiling", "server", "machine", "load_generator"};
    static const char *const SENTENCES[] = {
        "The search could go no higher, so the server may hold more.",
        "More than that broke a limit.",
        "Past that the server's machine was late, so the server itself may hold more.",
        "Past that the load generator fell behind, so the server may hold more."};
    Problem answer;
    problem_set(&answer, "%d players passed. %s", players, SENTENCES[bound]);
    if (options->json)
        print_json_line(json_pack("{si ss}", "max_players", players, "limited_by", KEYS[bound]));
    else
        puts(answer.text);
    fflush(stdout);
    return write_html(options, answer.text);
}

static int search(LoadOptions *options) {
    if (!thresholds_are_set(&options->thresholds))
        for (int i = 0; i < COUNT_OF(SEARCH_LIMITS); i++)
            thresholds_read_max(&options->thresholds, "--max", SEARCH_LIMITS[i], NULL);
    LoadSearch progress = {.ceiling = options->ceiling};
    Verdict bound = VERDICT_PASSED;
    for (int *players = &options->plan.players; *players > 0;) {
        Results results = {0};
        Problem problem = {"interrupted"};
        if (measure(options, &results, &problem) != LOAD_MEASURED)
            return command_failed(COMMAND, problem.text);
        Verdict verdict = judge(options, &results);
        print_trial(options, &results.report, verdict);
        write_html(options, "The search had not ended.");
        if (verdict != VERDICT_PASSED) bound = verdict;
        *players = load_search_next(&progress, *players, verdict == VERDICT_PASSED);
        if (*players > 0) uv_sleep(REST_BETWEEN_TRIALS_MS);
    }
    if (!give_answer(options, progress.passed, bound)) return EXIT_FAILURE;
    return progress.passed > 0 ? EXIT_SUCCESS
                               : command_failed(COMMAND, "no number of players passed");
}

static int usable_cores(void) {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

int load_command(char **argv) {
    LoadOptions options;
    int status;
    if (!read_options(&options, argv, &status)) return status;

    Problem problem;
    if (options.html.path && !html_report_check(&options.html, &problem))
        return command_failed(COMMAND, problem.text);

    int limit = descriptors_raise_limit();
    if (options.threads == 0) {
        int spare = limit - options.plan.players - other_descriptors(&options);
        options.threads =
            clamp_int(min_int(usable_cores(), 1 + spare / DESCRIPTORS_A_THREAD), 1, MOST_THREADS);
    }
    int others = other_descriptors(&options);
    if (options.plan.players + others > limit) {
        problem_set(&problem,
                    "this run needs %d open files, and the system allows %d. Raise the hard limit: "
                    "`ulimit -n %d` as root, or nofile in /etc/security/limits.conf",
                    options.plan.players + others, limit, options.plan.players + others);
        return command_failed(COMMAND, problem.text);
    }
    options.ceiling = min_int(options.ceiling, limit - others);
    status = options.search ? search(&options) : run_once(&options);
    buffer_free(&options.html.runs);
    return status;
}
