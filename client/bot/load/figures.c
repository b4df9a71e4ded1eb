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

void figures_from_pages(LoadReport *report, const LoadPlan *plan, const LoadTally *end) {
    const LoadMeters *meters = &end->meters;
    double *figures = report->figures;
    bool has_pages = plan->page_loads_per_minute > 0;
    figures[FIGURE_PAGE_LOADS] = has_pages ? (double)meters->page_times.total : NAN;
    figures[FIGURE_PAGE_FAILURES] = has_pages ? (double)meters->page_failures : NAN;
    figures[FIGURE_PAGE_BYTES] = has_pages ? (double)meters->page_bytes : NAN;
    figures[FIGURE_PAGE_TIME_P50] = percentile_ms(&meters->page_times, 50);
    figures[FIGURE_PAGE_TIME_P99] = percentile_ms(&meters->page_times, 99);
    if (meters->page_failures > 0) report->last_error = end->last_error;
}

/* The server's three histograms: the whole of each tick's lateness, and its two parts. */
static const struct {
    Figure p50, p99, max;
    Series series;
} LATENESSES[] = {
    {FIGURE_TICK_LATE_P50, FIGURE_TICK_LATE_P99, FIGURE_TICK_LATE_MAX, SERIES_TICK_LATE},
    {FIGURE_SERVER_LATE_P50, FIGURE_SERVER_LATE_P99, FIGURE_SERVER_LATE_MAX, SERIES_SERVER_LATE},
    {FIGURE_MACHINE_LATE_P50, FIGURE_MACHINE_LATE_P99, FIGURE_MACHINE_LATE_MAX,
     SERIES_MACHINE_LATE},
};

typedef struct {
    const LatenessBucket *each;
    int count;
} Buckets;

static Buckets buckets_of(const Stats *stats, Series series) {
    switch (series) {
    case SERIES_SERVER_LATE: return (Buckets){stats->own_lateness, stats->own_count};
    case SERIES_MACHINE_LATE: return (Buckets){stats->machine_lateness, stats->machine_count};
    default: return (Buckets){stats->lateness, stats->bucket_count};
    }
}

static int32_t count_at(Buckets buckets, int32_t limit_us) {
    for (int i = 0; i < buckets.count; i++)
        if (buckets.each[i].limit_us == limit_us) return buckets.each[i].count;
    return 0;
}

/* Empty without both readings, and when the counts went down, as they do after a restart. */
static Histogram lateness_between(const ServerReading *from, const ServerReading *to,
                                  Series series) {
    Histogram lateness = {0};
    if (!from->at || !to->at) return lateness;
    Buckets start = buckets_of(&from->stats, series), end = buckets_of(&to->stats, series);
    for (int i = 0; i < start.count; i++) {
        const LatenessBucket *bucket = &start.each[i];
        int32_t rise = (count_at(end, bucket->limit_us) - bucket->count) & INT32_MAX;
        if (rise > INT32_MAX / 2) return lateness;
    }
    for (int i = 0, ours = 0; i < end.count; i++) {
        const LatenessBucket *bucket = &end.each[i];
        int32_t rise = (bucket->count - count_at(start, bucket->limit_us)) & INT32_MAX;
        while (ours < HISTOGRAM_BUCKETS - 1 && histogram_bucket_limit(ours) < bucket->limit_us)
            ours++;
        lateness.counts[ours] += (uint64_t)rise;
        lateness.total += (uint64_t)rise;
    }
    return lateness;
}

void figures_from_server(LoadReport *report, const ServerReading *start, const ServerReading *end) {
    double *figures = report->figures;
    for (int i = 0; i < COUNT_OF(LATENESSES); i++) {
        Histogram lateness = lateness_between(start, end, LATENESSES[i].series);
        figures[LATENESSES[i].p50] = percentile_ms(&lateness, 50);
        figures[LATENESSES[i].p99] = percentile_ms(&lateness, 99);
        figures[LATENESSES[i].max] = percentile_ms(&lateness, 100);
    }
    bool answered = start->at != 0 && end->at != 0;
    figures[FIGURE_TICKS] =
        answered ? (double)lateness_between(start, end, SERIES_TICK_LATE).total : NAN;
    figures[FIGURE_TICKS_DUE] =
        answered ? (double)(end->at - start->at) * TICKS_PER_SECOND / SECOND : NAN;
}

static Histogram added_between(const Histogram *from, const Histogram *to) {
    Histogram added = {.total = to->total - from->total};
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
        added.counts[bucket] = to->counts[bucket] - from->counts[bucket];
    return added;
}

void timeline_note_run(Timeline *timeline, Micros began_at, const LoadTally *from,
                       const LoadTally *to) {
    Histogram relay = added_between(&from->meters.relay, &to->meters.relay);
    Histogram own_lag = added_between(&from->meters.own_lag, &to->meters.own_lag);
    const FeedLag *feed = &to->meters.feed;
    Micros start = from->at - began_at, end = to->at - began_at;
    timeline_note(timeline, SERIES_RELAY_P50, start, end, percentile_ms(&relay, 50));
    timeline_note(timeline, SERIES_RELAY_P99, start, end, percentile_ms(&relay, 99));
    timeline_note(timeline, SERIES_RELAY_MAX, start, end, percentile_ms(&relay, 100));
    timeline_note(timeline, SERIES_OWN_LAG, start, end, percentile_ms(&own_lag, 100));
    timeline_note(timeline, SERIES_SPECTATOR_LAG, start, end,
                  feed->times.total ? (double)feed->recent / MILLISECOND : NAN);
}

void timeline_note_server(Timeline *timeline, Micros began_at, const ServerReading *from,
                          const ServerReading *to) {
    for (int i = 0; i < COUNT_OF(LATENESSES); i++) {
        Series series = LATENESSES[i].series;
        Histogram lateness = lateness_between(from, to, series);
        if (lateness.total)
            timeline_note(timeline, series, from->at - began_at, to->at - began_at,
                          percentile_ms(&lateness, 100));
    }
}
