#include "client/bot/load/stages.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/bot/load/figures.h"
#include "client/bot/load/page_load.h"
#include "client/bot/load/workers.h"
#include "client/bot/shared/online.h"

enum { TAGS = 100000, MOST_STATS_AWAITED = 3 };

#define QUICK_SURVEY_INTERVAL (50 * MILLISECOND)
#define SURVEY_INTERVAL SECOND
#define PROGRESS_INTERVAL (500 * MILLISECOND)
/* How long to wait for the next arrival, and for the server's figures. */
#define RAMP_PATIENCE (20 * SECOND)
#define STATS_PATIENCE (5 * SECOND)

typedef enum {
    STAGE_EXPLORE, /* finding the files of a page load */
    STAGE_RAMP,    /* one role at a time, in the order of ENTRY_ORDER */
    STAGE_WARM_UP,
    STAGE_MEASURE,
    STAGE_STATS, /* waiting for the server's last figures, and the last page loads */
    STAGE_OVER,
} Stage;

/* The monitor goes first, to find a wrong address at once; spectators need their rooms. */
static const LoadRole ENTRY_ORDER[] = {ROLE_MONITOR, ROLE_PLAYER, ROLE_SPECTATOR, ROLE_IDLE};
static const char *const ROLE_NAMES[ROLE_COUNT] = {"players", "spectators", "idle", "connecting"};

typedef struct {
    const LoadPlan *plan;
    LoadRun run; /* the monitor's */
    Workers *workers;
    PageFiles files;
    PageLoad explorer;
    StopSignals signals;
    bool shows_progress;

    Stage stage;
    Micros started_at, stage_began_at, progress_at;
    int role_index, arrivals;
    Micros arrived_at; /* when a client last started or settled */
    bool ramp_lagged;  /* some clients never arrived, while this program was behind */
    LoadTally start, latest;
    ServerReading server_start, server_latest, server_end;

    LoadOutcome outcome;
    LoadReport *report;
    Timeline *timeline;
    Problem *problem;
} Stages;

static void begin(Stages *stages, Stage stage) {
    stages->stage = stage;
    stages->stage_began_at = stages->arrived_at = stages->run.shared.now;
}

static void clear_progress(const Stages *stages) {
    if (stages->shows_progress) fputs("\r\033[K", stderr);
}

static void finish(Stages *stages) {
    clear_progress(stages);
    stages->stage = STAGE_OVER;
    page_load_stop(&stages->explorer);
    load_run_stop(&stages->run);
    stop_signals_close(&stages->signals);
    workers_finish(stages->workers);
}

static void fail(Stages *stages, const char *cause) {
    stages->outcome = LOAD_FAILED;
    problem_set(stages->problem, "%s", cause);
    finish(stages);
}

static void survey(Stages *stages, void (*ask)(Workers *workers, LoadTally *total)) {
    stages->latest = tally_take(&stages->run);
    ask(stages->workers, &stages->latest);
}

static void start_ramp(Stages *stages) {
    stages->started_at = stages->run.shared.now;
    begin(stages, STAGE_RAMP);
    load_client_start(stages->run.clients[ROLE_MONITOR]);
}

static void start_exploring(Stages *stages) {
    page_files_init(&stages->files);
    stages->explorer =
        (PageLoad){.network = stages->run.shared.network,
                   .dial = plan_dial(stages->plan, stages->run.clients[ROLE_MONITOR]->transport),
                   .files = &stages->files,
                   .found = &stages->files};
    begin(stages, STAGE_EXPLORE);
    page_load_start(&stages->explorer);
}

static void explore(Stages *stages) {
    if (!page_load_is_over(&stages->explorer)) return;
    if (!stages->explorer.failure.text[0]) {
        start_ramp(stages);
        return;
    }
    Problem cause;
    problem_set(&cause, "--page-loads needs the server's pages: %s", stages->explorer.failure.text);
    fail(stages, cause.text);
}

static bool role_has_settled(Stages *stages, LoadRole role) {
    const LoadTally *tally = &stages->latest;
    int count = plan_count(stages->plan, role);
    if (count > 1 && stages->run.shared.now < tally->at + QUICK_SURVEY_INTERVAL) return false;
    survey(stages, workers_tally);
    int arrivals = tally->started[role] + tally->settled[role];
    if (arrivals > stages->arrivals) {
        stages->arrivals = arrivals;
        stages->arrived_at = tally->at;
    }
    return tally->settled[role] == count ||
           (tally->started[role] == count && tally->at > stages->arrived_at + RAMP_PATIENCE);
}

static void ramp(Stages *stages) {
    LoadRole role = ENTRY_ORDER[stages->role_index];
    if (!role_has_settled(stages, role)) return;

    const LoadTally *tally = &stages->latest;
    int count = plan_count(stages->plan, role);
    int present = tally->present[role], settled = tally->settled[role];
    const char *cause = tally->last_error.text[0] ? tally->last_error.text : "No answer came.";
    bool all_failed = present == 0 && settled > 0 && settled == count;
    if ((role == ROLE_MONITOR && present == 0) || (role == ROLE_PLAYER && all_failed)) {
        fail(stages, cause);
        return;
    }
    if (present < count || settled < count) {
        stages->ramp_lagged |= tally->has_paused;
        clear_progress(stages);
        fprintf(stderr, "only %d of %d %s arrived. %s\n", min_int(present, settled), count,
                ROLE_NAMES[role], cause);
    }
    stages->arrivals = 0;
    stages->report->figures[FIGURE_RAMP_SECONDS] =
        (double)(tally->at - stages->started_at) / SECOND;
    begin(stages, ++stages->role_index < COUNT_OF(ENTRY_ORDER) ? STAGE_RAMP : STAGE_WARM_UP);
    if (stages->stage == STAGE_RAMP)
        workers_enter(stages->workers, ENTRY_ORDER[stages->role_index]);
}

static int stats_awaited(const Stages *stages) {
    return stages->run.clients[ROLE_MONITOR]->stats_awaited;
}

static void start_measuring(Stages *stages) {
    stages->run.shared.meters = (LoadMeters){0};
    survey(stages, workers_begin_measuring);
    stages->start = stages->latest;
    clear_progress(stages);
    fputs("measuring\n", stderr);
    load_run_ask_stats(&stages->run);
    begin(stages, STAGE_MEASURE);
}

static void survey_for_timeline(Stages *stages, void (*ask)(Workers *workers, LoadTally *total)) {
    LoadTally before = stages->latest;
    survey(stages, ask);
    timeline_note_run(stages->timeline, stages->start.at, &before, &stages->latest);
}

static void stop_measuring(Stages *stages) {
    survey_for_timeline(stages, workers_end_measuring);
    figures_from_run(stages->report, stages->plan, &stages->start, &stages->latest);
    stages->report->valid &= !stages->ramp_lagged;
    load_run_ask_stats(&stages->run);
    begin(stages, STAGE_STATS);
}

static void measure(Stages *stages) {
    Micros passed = stages->run.shared.now - stages->start.at;
    if (passed >= stages->plan->seconds * SECOND) {
        stop_measuring(stages);
    } else if (passed / SURVEY_INTERVAL >
               (stages->latest.at - stages->start.at) / SURVEY_INTERVAL) {
        /* Questions must not pile up at a frozen server, which would refuse them as too many. */
        if (stats_awaited(stages) < MOST_STATS_AWAITED) load_run_ask_stats(&stages->run);
        survey_for_timeline(stages, workers_tally);
    }
}

static void wind_down(Stages *stages) {
    Micros now = stages->run.shared.now;
    if (stages->latest.pages_loading > 0 && stages->outcome != LOAD_INTERRUPTED) {
        if (now >= stages->latest.at + QUICK_SURVEY_INTERVAL) survey(stages, workers_tally);
    } else if (stats_awaited(stages) == 0 || now >= stages->stage_began_at + STATS_PATIENCE) {
        figures_from_pages(stages->report, stages->plan, &stages->latest);
        figures_from_server(stages->report, &stages->server_start, &stages->server_end);
        finish(stages);
    }
}

static void show_progress(Stages *stages) {
    const LoadRun *run = &stages->run;
    if (!stages->shows_progress || run->shared.now < stages->progress_at + PROGRESS_INTERVAL)
        return;
    stages->progress_at = run->shared.now;
    int seconds = (int)((run->shared.now - stages->stage_began_at) / SECOND);
    clear_progress(stages);
    if (stages->stage == STAGE_RAMP) {
        LoadRole role = ENTRY_ORDER[stages->role_index];
        fprintf(stderr, "%s: %d started, %d of %d arrived", ROLE_NAMES[role],
                stages->latest.started[role], stages->latest.settled[role],
                plan_count(stages->plan, role));
    } else if (stages->stage == STAGE_WARM_UP) {
        fprintf(stderr, "warming up: %d/%d s", seconds, stages->plan->warm_up_seconds);
    } else if (stages->stage == STAGE_MEASURE) {
        LoadReport so_far;
        figures_from_run(&so_far, stages->plan, &stages->start, &stages->latest);
        const double *figures = so_far.figures;
        fprintf(stderr, "%d/%d s: %.0f playing, %.0f misdrops, %.0f errors, own lag %.0f ms",
                seconds, stages->plan->seconds, figures[FIGURE_PLAYERS], figures[FIGURE_MISDROPS],
                figures[FIGURE_ERRORS], figures[FIGURE_OWN_LAG_P99]);
    }
}

static void on_pulse(void *context) {
    Stages *stages = context;
    Micros passed = stages->run.shared.now - stages->stage_began_at;
    show_progress(stages);
    switch (stages->stage) {
    case STAGE_EXPLORE: explore(stages); break;
    case STAGE_RAMP: ramp(stages); break;
    case STAGE_WARM_UP:
        if (passed >= stages->plan->warm_up_seconds * SECOND) start_measuring(stages);
        break;
    case STAGE_MEASURE: measure(stages); break;
    case STAGE_STATS: wind_down(stages); break;
    case STAGE_OVER: break;
    }
}

static void on_stats(void *context, const Stats *stats) {
    Stages *stages = context;
    ServerReading reading = {stages->run.shared.now, *stats};
    if (!stages->server_start.at)
        stages->server_start = reading;
    else if (stages->stage == STAGE_STATS && stats_awaited(stages) == 0)
        stages->server_end = reading;
    timeline_note_server(stages->timeline, stages->start.at, &stages->server_latest, &reading);
    stages->server_latest = reading;
}

static void on_signal(void *context) {
    Stages *stages = context;
    if (stages->stage < STAGE_MEASURE) {
        fail(stages, "interrupted before any figures were taken");
        return;
    }
    stages->outcome = LOAD_INTERRUPTED;
    if (stages->stage == STAGE_MEASURE) stop_measuring(stages);
}

LoadOutcome load_measure(const LoadPlan *plan, LoadReport *report, Timeline *timeline,
                         Problem *problem) {
    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status != 0) {
        problem_set(problem, "%s", uv_strerror(status));
        return LOAD_FAILED;
    }
    int tag = (int)(hash_mix((uint64_t)clock_now(), plan->seed) % TAGS);
    Stages stages = {
        .plan = plan,
        .run = {.shared = {.plan = plan, .owner = &stages, .stats = on_stats, .tag = tag},
                .thread = MONITOR_THREAD,
                .pulse = on_pulse},
        .workers = workers_start(plan, tag, &stages.files, problem),
        .shows_progress = isatty(STDERR_FILENO),
        .report = report,
        .timeline = timeline,
        .problem = problem};
    if (!stages.workers) {
        uv_loop_close(&loop);
        return LOAD_FAILED;
    }
    load_run_start(&stages.run, &loop);
    if (plan->page_loads_per_minute > 0)
        start_exploring(&stages);
    else
        start_ramp(&stages);
    stop_signals_start(&stages.signals, &loop, on_signal, &stages);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    load_run_free(&stages.run);
    return stages.outcome;
}
