#include "client/bot/load/tally.h"

#include <time.h>

/* A bot that is late by half the server's window is the likely cause of any late input. */
#define MOST_OWN_LAG (250 * MILLISECOND)

bool own_lag_has_a_pause(const Histogram *own_lag) {
    return histogram_percentile(own_lag, 100) > MOST_OWN_LAG;
}

bool own_lag_is_small(const Histogram *own_lag) {
    return histogram_percentile(own_lag, 99) <= HARMLESS_OWN_LAG && !own_lag_has_a_pause(own_lag);
}

static void add_histogram(Histogram *total, const Histogram *more) {
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
        total->counts[bucket] += more->counts[bucket];
    total->total += more->total;
    total->sum += more->sum;
}

static bool has_settled(const LoadClient *all, int index) {
    const LoadClient *bot = &all[index];
    if (bot->has_failed) return true;
    if (bot->player) return bot->player->has_played || all[index ^ 1].has_failed;
    return load_client_is_in_place(bot);
}

static void count_role(LoadTally *tally, const LoadRun *run, LoadRole role) {
    tally->counters[role] = run->shared.departed[role];
    for (int index = 0; index < run->counts[role]; index++) {
        const LoadClient *bot = &run->clients[role][index];
        if (!bot->client) continue;
        bool is_present = load_client_is_in_place(bot);
        counters_add(&tally->counters[role], &client_state(bot->client)->counters);
        tally->started[role]++;
        tally->settled[role] += has_settled(run->clients[role], index);
        tally->present[role] += is_present;
        tally->transports[bot->transport] += is_present && role != ROLE_MONITOR;
    }
}

LoadTally tally_take(LoadRun *run) {
    LoadContext *shared = &run->shared;
    LoadTally tally = {.at = clock_now(),
                       .own_cpu = (Micros)clock() * SECOND / CLOCKS_PER_SEC,
                       .last_error = shared->last_error,
                       .last_error_at = shared->last_error_at};
    for (LoadRole role = 0; role < ROLE_COUNT; role++) count_role(&tally, run, role);

    Histogram awaited = {0};
    for (int index = 0; index < run->counts[ROLE_SPECTATOR]; index++)
        if (run->feeds[index].trail && !run->clients[ROLE_SPECTATOR][index].has_failed)
            feed_meter_check(&run->feeds[index], tally.at, &shared->meters.feed, &awaited);
    /* The monitor's thread waits for the others at each tally, and runs no bot. */
    if (run->thread == MONITOR_THREAD)
        shared->meters = (LoadMeters){.errors = shared->meters.errors};
    tally.meters = shared->meters;
    add_histogram(&tally.meters.feed.times, &awaited);
    shared->meters.feed.recent = 0;

    tally.fell_behind = !own_lag_is_small(&tally.meters.own_lag);
    tally.has_paused = own_lag_has_a_pause(&tally.meters.own_lag);
    return tally;
}

static void add_meters(LoadMeters *total, const LoadMeters *more) {
    total->rounds += more->rounds;
    total->forfeits += more->forfeits;
    total->errors += more->errors;
    add_histogram(&total->relay, &more->relay);
    add_histogram(&total->own_lag, &more->own_lag);
    add_histogram(&total->feed.times, &more->feed.times);
    total->feed.worst = max_micros(total->feed.worst, more->feed.worst);
    total->feed.recent = max_micros(total->feed.recent, more->feed.recent);
    total->thread_cpu = max_micros(total->thread_cpu, more->thread_cpu);
    total->behind += more->behind;
    total->held_up += more->held_up;
    total->page_failures += more->page_failures;
    total->page_bytes += more->page_bytes;
    add_histogram(&total->page_times, &more->page_times);
}

void tally_add(LoadTally *total, const LoadTally *more) {
    total->at = max_micros(total->at, more->at);
    total->own_cpu = max_micros(total->own_cpu, more->own_cpu);
    for (LoadRole role = 0; role < ROLE_COUNT; role++) {
        counters_add(&total->counters[role], &more->counters[role]);
        total->started[role] += more->started[role];
        total->settled[role] += more->settled[role];
        total->present[role] += more->present[role];
    }
    for (Transport transport = 0; transport < TRANSPORT_COUNT; transport++)
        total->transports[transport] += more->transports[transport];
    add_meters(&total->meters, &more->meters);
    total->pages_loading += more->pages_loading;
    total->fell_behind |= more->fell_behind;
    total->has_paused |= more->has_paused;
    if (more->last_error_at > total->last_error_at) {
        total->last_error = more->last_error;
        total->last_error_at = more->last_error_at;
    }
}
