#include "client/bot/load/figures.h"

#include <math.h>

static double percentile_ms(const Histogram *micros, double percent) {
    return micros->total ? (double)histogram_percentile(micros, percent) / MILLISECOND : NAN;
}

static void count_play(double *figures, const LoadPlan *plan, const LoadTally *start,
                       const LoadTally *end) {
#define RISE(role, counter) ((double)(end->counters[role].counter - start->counters[role].counter))
    figures[FIGURE_PIECES] = RISE(ROLE_PLAYER, pieces);
    figures[FIGURE_LINKS] = RISE(ROLE_PLAYER, links);
    figures[FIGURE_GARBAGE] = RISE(ROLE_PLAYER, garbage);
    figures[FIGURE_MISDROPS] = RISE(ROLE_PLAYER, misdrops);
    figures[FIGURE_DESYNCS] = RISE(ROLE_PLAYER, desyncs);
    figures[FIGURE_CORRECTIONS] = RISE(ROLE_PLAYER, corrections);
    figures[FIGURE_LATE_INPUTS] = RISE(ROLE_PLAYER, late_inputs);
    figures[FIGURE_RESUMES] = RISE(ROLE_PLAYER, resumes);
    figures[FIGURE_SPECTATOR_BYTES] = RISE(ROLE_SPECTATOR, bytes_down);

    double player_seconds = plan->players > 0 ? plan->players * figures[FIGURE_SECONDS] : NAN;
    figures[FIGURE_PIECE_RATE] = figures[FIGURE_PIECES] / player_seconds;
    figures[FIGURE_BYTE_RATE] = RISE(ROLE_PLAYER, bytes_down) / player_seconds;
    figures[FIGURE_MESSAGE_RATE] = RISE(ROLE_PLAYER, messages_down) / player_seconds;
#undef RISE
}

static void time_spectators(double *figures, const FeedLag *lag) {
    double worst = lag->times.total ? (double)lag->worst / MILLISECOND : NAN;
    figures[FIGURE_SPECTATOR_LAG_P50] = fmin(percentile_ms(&lag->times, 50), worst);
    figures[FIGURE_SPECTATOR_LAG_P99] = fmin(percentile_ms(&lag->times, 99), worst);
    figures[FIGURE_SPECTATOR_LAG_MAX] = worst;
}

void figures_from_run(LoadReport *report, const LoadPlan *plan, const LoadTally *start,
                      const LoadTally *end) {
    static const Figure PRESENT[] = {[ROLE_PLAYER] = FIGURE_PLAYERS,
                                     [ROLE_SPECTATOR] = FIGURE_SPECTATORS,
                                     [ROLE_IDLE] = FIGURE_IDLE};
    const LoadMeters *meters = &end->meters;
    double *figures = report->figures;
    double span = (double)max_micros(end->at - start->at, 1);
    figures[FIGURE_SECONDS] = span / SECOND;
    count_play(figures, plan, start, end);
    time_spectators(figures, &meters->feed);
    figures[FIGURE_ROUNDS] = (double)meters->rounds;
    figures[FIGURE_FORFEITS] = (double)meters->forfeits;
    figures[FIGURE_ERRORS] = (double)meters->errors;
    figures[FIGURE_RELAY_P50] = percentile_ms(&meters->relay, 50);
    figures[FIGURE_RELAY_P99] = percentile_ms(&meters->relay, 99);
    figures[FIGURE_OWN_LAG_P50] = percentile_ms(&meters->own_lag, 50);
    figures[FIGURE_OWN_LAG_P99] = percentile_ms(&meters->own_lag, 99);
    figures[FIGURE_OWN_LAG_MAX] = percentile_ms(&meters->own_lag, 100);
    figures[FIGURE_OWN_CPU] = 100 * (double)(end->own_cpu - start->own_cpu) / span;
    figures[FIGURE_THREADS] = plan->threads;
    figures[FIGURE_BUSIEST_THREAD] = 100 * (double)meters->thread_cpu / span;
    figures[FIGURE_HELD_UP] =
        meters->behind ? 100 * (double)meters->held_up / (double)meters->behind : NAN;
    for (Transport transport = 0; transport < TRANSPORT_COUNT; transport++)
        figures[FIGURE_BY_PLAIN + transport] = end->transports[transport];

    report->complete = true;
    for (LoadRole role = 0; role < COUNT_OF(PRESENT); role++) {
        figures[PRESENT[role]] = end->present[role];
        report->complete &= end->present[role] == plan_count(plan, role);
    }
    report->valid = !end->fell_behind;
    report->last_error = end->last_error;
}

static int32_t count_at(const Stats *stats, int32_t limit_us) {
    for (int bucket = 0; bucket < stats->bucket_count; bucket++)
        if (stats->lateness[bucket].limit_us == limit_us) return stats->lateness[bucket].count;
    return 0;
}

/* Empty when the counts went down, as they do when the server has restarted. */
static Histogram lateness_between(const Stats *start, const Stats *end) {
    Histogram lateness = {0};
    for (int i = 0; i < start->bucket_count; i++) {
        const LatenessBucket *bucket = &start->lateness[i];
        int32_t rise = (count_at(end, bucket->limit_us) - bucket->count) & INT32_MAX;
        if (rise > INT32_MAX / 2) return lateness;
    }
    for (int i = 0, ours = 0; i < end->bucket_count; i++) {
        const LatenessBucket *bucket = &end->lateness[i];
        int32_t rise = (bucket->count - count_at(start, bucket->limit_us)) & INT32_MAX;
        while (ours < HISTOGRAM_BUCKETS - 1 && histogram_bucket_limit(ours) < bucket->limit_us)
            ours++;
        lateness.counts[ours] += (uint64_t)rise;
        lateness.total += (uint64_t)rise;
    }
    return lateness;
}

void figures_from_server(LoadReport *report, const ServerReading *start, const ServerReading *end) {
    bool answered = start->at != 0 && end->at != 0;
    Histogram lateness = answered ? lateness_between(&start->stats, &end->stats) : (Histogram){0};
    double *figures = report->figures;
    figures[FIGURE_TICK_LATE_P50] = percentile_ms(&lateness, 50);
    figures[FIGURE_TICK_LATE_P99] = percentile_ms(&lateness, 99);
    figures[FIGURE_TICK_LATE_MAX] = percentile_ms(&lateness, 100);
    figures[FIGURE_TICKS] = answered ? (double)lateness.total : NAN;
    figures[FIGURE_TICKS_DUE] =
        answered ? (double)(end->at - start->at) * TICKS_PER_SECOND / SECOND : NAN;
}
