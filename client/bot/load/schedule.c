#include "client/bot/load/schedule.h"

enum { AUTOMATIC_ENTRIES_PER_SECOND = 1000, MOST_DISRUPTIONS_A_PULSE = 100 };

#define MINUTE (60 * SECOND)
/* No rejoins or cuts in the last moments, so that everyone is back for the final count. */
#define CALM_ENDING (2 * SECOND)

void schedule_enter(Schedule *schedule, LoadRole role, Micros now) {
    schedule->entering = role;
    schedule->started = 0;
    schedule->entry_began_at = now;
}

void schedule_measure(Schedule *schedule, Micros now) {
    schedule->began_at = now;
    schedule->ends_at = now + schedule->run->shared.plan->seconds * SECOND;
}

/* Handshakes that this program left half done would hold the server's memory, and count as its
 * players'. So unless it was given a ramp, it dials no faster than it can finish. */
static bool has_too_many_dials(const Schedule *schedule) {
    enum { MOST_DIALS = 32 };
    const LoadRun *run = schedule->run;
    if (run->shared.plan->ramp_seconds != AUTOMATIC_RAMP || schedule->started < MOST_DIALS)
        return false;
    Micros dialled_at = run->clients[schedule->entering][schedule->started - MOST_DIALS].dialled_at;
    return dialled_at && run->shared.now < dialled_at + SECOND;
}

/* The threads take turns, so that arrivals are as even as from one. */
static void start_clients(Schedule *schedule) {
    LoadRun *run = schedule->run;
    const LoadPlan *plan = run->shared.plan;
    LoadRole role = schedule->entering;
    Micros span = plan->ramp_seconds == AUTOMATIC_RAMP
                      ? plan_count(plan, role) * SECOND / AUTOMATIC_ENTRIES_PER_SECOND
                      : plan->ramp_seconds * SECOND;
    Micros passed = clock_now() - schedule->entry_began_at;
    for (int count = run->counts[role]; schedule->started < count; schedule->started++) {
        int turn = schedule->started * plan->threads + run->thread;
        if (span * turn / count / plan->threads > passed || has_too_many_dials(schedule)) break;
        load_client_start(&run->clients[role][schedule->started]);
    }
}

static void rejoin(LoadClient *bot) {
    load_client_stop(bot);
    load_client_start(bot);
}

/* Every thread draws the same lot for a disruption, so exactly one takes it. */
static bool falls_here(const LoadRun *run, int64_t disruption) {
    Random lot = {hash_mix(run->shared.plan->seed, (uint64_t)disruption)};
    int index = random_below(&lot, run->shared.plan->players) - run->clients[ROLE_PLAYER]->number;
    return index >= 0 && index < run->counts[ROLE_PLAYER];
}

/* Applies `how` to random players until `*done` has caught up with `per_minute`. */
static void disrupt(Schedule *schedule, int per_minute, int64_t *done,
                    void (*how)(LoadClient *bot)) {
    LoadRun *run = schedule->run;
    int64_t due = per_minute * (run->shared.now - schedule->began_at) / MINUTE;
    for (int tries = 0; *done < due && tries < MOST_DISRUPTIONS_A_PULSE;) {
        if (falls_here(run, *done)) {
            tries++;
            int index = random_below(&run->shared.random, run->counts[ROLE_PLAYER]);
            LoadClient *player = &run->clients[ROLE_PLAYER][index];
            /* If both players left, the room would close and send its spectators away. */
            if (!load_client_is_in_place(player) ||
                !load_client_is_in_place(&run->clients[ROLE_PLAYER][index ^ 1]))
                continue;
            how(player);
        }
        ++*done;
    }
}

static void send_visitors(Schedule *schedule) {
    const LoadRun *run = schedule->run;
    const LoadPlan *plan = run->shared.plan;
    Micros passed = min_micros(clock_now(), schedule->ends_at) - schedule->began_at;
    for (; schedule->visits * MINUTE < plan->page_loads_per_minute * passed; schedule->visits++)
        if (schedule->visits % plan->threads == run->thread) visitors_add(&schedule->visitors);
}

void schedule_stop(Schedule *schedule) {
    send_visitors(schedule);
    schedule->ends_at = 0;
}

void schedule_run(Schedule *schedule) {
    const LoadRun *run = schedule->run;
    const LoadPlan *plan = run->shared.plan;
    if (schedule->entry_began_at) start_clients(schedule);
    visitors_collect(&schedule->visitors);
    if (schedule->ends_at) send_visitors(schedule);
    if (run->counts[ROLE_PLAYER] > 0 && run->shared.now < schedule->ends_at - CALM_ENDING) {
        disrupt(schedule, plan->rejoins_per_minute, &schedule->rejoins, rejoin);
        disrupt(schedule, plan->cuts_per_minute, &schedule->cuts, load_client_cut);
    }
}
