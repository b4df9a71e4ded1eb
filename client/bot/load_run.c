#include "client/bot/load_run.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/bot/duellist.h"
#include "client/bot/load_figures.h"
#include "client/bot/online.h"

enum { AUTOMATIC_ENTRIES_PER_SECOND = 1000, SECONDS_PER_MINUTE = 60, MOST_UPSETS_A_PULSE = 100 };

#define SURVEY_INTERVAL (100 * MILLISECOND)
#define PROGRESS_INTERVAL (500 * MILLISECOND)
/* How long to wait for the next arrival, and for the server's figures. */
#define RAMP_PATIENCE (20 * SECOND)
#define STATS_PATIENCE (5 * SECOND)
/* No upsets in the last moments, so that everyone is back for the final count. */
#define CALM_ENDING (2 * SECOND)

typedef enum {
    STAGE_RAMP, /* one role at a time, in the order of ENTRY_ORDER */
    STAGE_WARM_UP,
    STAGE_MEASURE,
    STAGE_STATS, /* waiting for the server's last figures */
    STAGE_OVER,
} Stage;

/* The monitor goes first, to find a wrong address at once; spectators need their rooms. */
static const Role ENTRY_ORDER[] = {ROLE_MONITOR, ROLE_PLAYER, ROLE_SPECTATOR, ROLE_IDLE};
static const char *const ROLE_NAMES[ROLE_COUNT] = {"players", "spectators", "idle", "connecting"};

typedef struct {
    const LoadPlan *plan;
    Crowd crowd;
    StopSignals signals;
    bool shows_progress;

    Stage stage;
    Micros started_at, stage_began_at, surveyed_at, progress_at;
    int wave, entered, settled;
    Micros settled_at;
    bool ramp_lagged; /* it was cut short while this program was behind */
    int64_t rejoins, cuts;
    Reading start;
    ServerReading server_start, server_end;
    int stats_asked, stats_heard;

    LoadOutcome outcome;
    LoadReport *report;
    Problem *problem;
} Run;

static void begin(Run *run, Stage stage) {
    run->stage = stage;
    run->stage_began_at = run->settled_at = run->crowd.now;
}

static void clear_progress(const Run *run) {
    if (run->shows_progress) fputs("\r\033[K", stderr);
}

static void finish(Run *run) {
    clear_progress(run);
    run->stage = STAGE_OVER;
    crowd_stop(&run->crowd);
    stop_signals_close(&run->signals);
}

static void fail(Run *run, const char *cause) {
    run->outcome = LOAD_FAILED;
    problem_set(run->problem, "%s", cause);
    finish(run);
}

static Micros ramp_span(const Run *run, int count) {
    if (run->plan->ramp_seconds != AUTOMATIC_RAMP) return run->plan->ramp_seconds * SECOND;
    return count * SECOND / AUTOMATIC_ENTRIES_PER_SECOND;
}

static void let_in(Run *run, Role role) {
    int count = run->crowd.counts[role];
    Micros span = ramp_span(run, count), passed = run->crowd.now - run->stage_began_at;
    int due = passed >= span ? count : min_int((int)(count * passed / span) + 1, count);
    for (; run->entered < due; run->entered++) {
        visitor_enter(&run->crowd.visitors[role][run->entered]);
        run->settled_at = run->crowd.now;
    }
}

/* Whether it has arrived, or never will. */
static bool has_settled(const Visitor *all, int number) {
    const Visitor *visitor = &all[number];
    if (visitor->has_failed) return true;
    if (visitor->duellist) return visitor->duellist->has_played || all[number ^ 1].has_failed;
    return visitor_is_in_place(visitor);
}

static bool wave_is_over(Run *run, Role role) {
    Crowd *crowd = &run->crowd;
    int count = crowd->counts[role];
    if (count > 1 && crowd->now < run->surveyed_at + SURVEY_INTERVAL) return false;
    run->surveyed_at = crowd->now;
    int settled = 0;
    for (int number = 0; number < run->entered; number++)
        settled += has_settled(crowd->visitors[role], number);
    if (settled > run->settled) {
        run->settled = settled;
        run->settled_at = crowd->now;
    }
    return settled == count ||
           (run->entered == count && crowd->now > run->settled_at + RAMP_PATIENCE);
}

static void ramp(Run *run) {
    Crowd *crowd = &run->crowd;
    Role role = ENTRY_ORDER[run->wave];
    let_in(run, role);
    if (!wave_is_over(run, role)) return;

    int present = crowd_count_in_place(crowd, role);
    const char *cause = crowd->last_error.text[0] ? crowd->last_error.text : "No answer came.";
    bool all_failed = present == 0 && run->settled > 0 && run->settled == crowd->counts[role];
    if ((role == ROLE_MONITOR && present == 0) || (role == ROLE_PLAYER && all_failed)) {
        fail(run, cause);
        return;
    }
    if (present < crowd->counts[role] || run->settled < crowd->counts[role]) {
        run->ramp_lagged |= own_lag_has_a_pause(&crowd->meters.own_lag);
        clear_progress(run);
        fprintf(stderr, "only %d of %d %s arrived. %s\n", min_int(present, run->settled),
                crowd->counts[role], ROLE_NAMES[role], cause);
    }
    run->entered = run->settled = 0;
    run->report->figures[FIGURE_RAMP_SECONDS] = (double)(crowd->now - run->started_at) / SECOND;
    begin(run, ++run->wave < COUNT_OF(ENTRY_ORDER) ? STAGE_RAMP : STAGE_WARM_UP);
}

static void start_measuring(Run *run) {
    clear_progress(run);
    fputs("measuring\n", stderr);
    run->crowd.meters = (CrowdMeters){0};
    run->start = reading_take(&run->crowd);
    run->stats_asked = crowd_ask_stats(&run->crowd);
    begin(run, STAGE_MEASURE);
}

static void stop_measuring(Run *run) {
    figures_from_crowd(run->report, &run->crowd, &run->start);
    run->report->valid &= !run->ramp_lagged;
    if (run->stats_asked > 0) run->stats_asked += crowd_ask_stats(&run->crowd);
    begin(run, STAGE_STATS);
}

static void rejoin(Visitor *visitor) {
    visitor_leave(visitor);
    visitor_enter(visitor);
}

/* Keeps `*done` up with its rate, each time upsetting a player who is picked at random. */
static void upset(Run *run, int per_minute, int64_t *done, void (*how)(Visitor *visitor)) {
    Crowd *crowd = &run->crowd;
    int64_t due = per_minute * (crowd->now - run->stage_began_at) / (SECONDS_PER_MINUTE * SECOND);
    for (int tries = 0; *done < due && tries < MOST_UPSETS_A_PULSE; tries++) {
        int number = random_below(&crowd->random, crowd->counts[ROLE_PLAYER]);
        Visitor *player = &crowd->visitors[ROLE_PLAYER][number];
        /* A room that both had left would close under its spectators. */
        if (!visitor_is_in_place(player) ||
            !visitor_is_in_place(&crowd->visitors[ROLE_PLAYER][number ^ 1]))
            continue;
        how(player);
        ++*done;
    }
}

static void measure(Run *run) {
    Micros left = run->start.at + run->plan->seconds * SECOND - run->crowd.now;
    if (left <= 0) {
        stop_measuring(run);
    } else if (left > CALM_ENDING) {
        upset(run, run->plan->rejoins_per_minute, &run->rejoins, rejoin);
        upset(run, run->plan->cuts_per_minute, &run->cuts, visitor_cut);
    }
}

static void show_progress(Run *run) {
    const Crowd *crowd = &run->crowd;
    if (!run->shows_progress || crowd->now < run->progress_at + PROGRESS_INTERVAL) return;
    run->progress_at = crowd->now;
    int seconds = (int)((crowd->now - run->stage_began_at) / SECOND);
    clear_progress(run);
    if (run->stage == STAGE_RAMP) {
        Role role = ENTRY_ORDER[run->wave];
        fprintf(stderr, "%s: %d started, %d of %d arrived", ROLE_NAMES[role], run->entered,
                run->settled, crowd->counts[role]);
    } else if (run->stage == STAGE_WARM_UP) {
        fprintf(stderr, "warming up: %d/%d s", seconds, run->plan->warm_up_seconds);
    } else if (run->stage == STAGE_MEASURE) {
        LoadReport so_far;
        figures_from_crowd(&so_far, crowd, &run->start);
        const double *figures = so_far.figures;
        fprintf(stderr, "%d/%d s: %.0f playing, %.0f misdrops, %.0f errors, own lag %.0f ms",
                seconds, run->plan->seconds, figures[FIGURE_PLAYERS], figures[FIGURE_MISDROPS],
                figures[FIGURE_ERRORS], figures[FIGURE_OWN_LAG_P99]);
    }
}

static void on_pulse(void *context) {
    Run *run = context;
    Micros passed = run->crowd.now - run->stage_began_at;
    show_progress(run);
    switch (run->stage) {
    case STAGE_RAMP: ramp(run); break;
    case STAGE_WARM_UP:
        if (passed >= run->plan->warm_up_seconds * SECOND) start_measuring(run);
        break;
    case STAGE_MEASURE: measure(run); break;
    case STAGE_STATS:
        if (run->stats_heard < run->stats_asked && passed < STATS_PATIENCE) break;
        figures_from_server(run->report, &run->server_start, &run->server_end);
        finish(run);
        break;
    case STAGE_OVER: break;
    }
}

static void on_stats(void *context, const Stats *stats) {
    Run *run = context;
    *(run->stats_heard++ == 0 ? &run->server_start : &run->server_end) =
        (ServerReading){run->crowd.now, *stats};
}

static void on_signal(void *context) {
    Run *run = context;
    if (run->stage < STAGE_MEASURE) {
        fail(run, "interrupted before any figures were taken");
        return;
    }
    run->outcome = LOAD_INTERRUPTED;
    if (run->stage == STAGE_MEASURE) stop_measuring(run);
}

LoadOutcome load_run(const LoadPlan *plan, LoadReport *report, Problem *problem) {
    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status != 0) {
        problem_set(problem, "%s", uv_strerror(status));
        return LOAD_FAILED;
    }
    Run run = {.plan = plan,
               .crowd = {.plan = plan, .context = &run, .pulse = on_pulse, .stats = on_stats},
               .shows_progress = isatty(STDERR_FILENO),
               .report = report,
               .problem = problem};
    crowd_start(&run.crowd, &loop);
    run.started_at = run.crowd.now;
    begin(&run, STAGE_RAMP);
    stop_signals_start(&run.signals, &loop, on_signal, &run);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    crowd_free(&run.crowd);
    return run.outcome;
}
