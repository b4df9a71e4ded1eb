#include "server/host/metrics.h"

#include <inttypes.h>
#include <time.h>
#include <uv.h>

/* A histogram's bounds are the powers of two between these. */
enum { FIRST_BOUND_US = 64, LAST_BOUND_US = 1 << 20 };

typedef struct {
    const char *name, *help;
    double value;
} Figure;

static void describe(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP rensa_%s %s\n# TYPE rensa_%s %s\n", name, help, name, type);
}

static void add_figures(Buffer *out, const char *type, const Figure *figures, int count) {
    for (const Figure *figure = figures; figure < figures + count; figure++) {
        describe(out, figure->name, type, figure->help);
        buffer_printf(out, "rensa_%s %.15g\n", figure->name, figure->value);
    }
}

static void add_gauges(Buffer *out, const Metrics *metrics) {
    const ServerMetrics *core = metrics->core;
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    const Figure gauges[] = {
        {"connections", "Open connections.", core->connections},
        {"max_connections", "The limit on connections in force.", metrics->max_connections},
        {"web_connections", "Open HTTP connections on the game's port, WebSockets aside.",
         metrics->web_connections},
        {"players", "Players online, spectators aside.", core->players},
        {"spectators", "Players who are watching.", core->spectators},
        {"queued_players", "Players waiting for a quick match.", core->queued},
        {"rooms", "Open rooms.", core->rooms},
        {"matches", "Sets being played.", core->sets},
        {"store_queue_jobs", "Jobs waiting for the disk or the database.", metrics->store_queue},
        {"database_away", "1 while PostgreSQL is down or hung.", metrics->database_is_away},
        {"servers", "Servers in the community, with this one.", core->servers},
        {"in_touch", "0 while this server does not hear from its fleet.", !core->is_out_of_touch},
        {"draining", "1 once the server has been told to stop.", metrics->draining},
        {"resident_memory_bytes", "Memory that the process holds.", (double)resident},
    };
    add_figures(out, "gauge", gauges, COUNT_OF(gauges));
}

static void add_counters(Buffer *out, const Metrics *metrics) {
    const ServerMetrics *core = metrics->core;
    const Figure counters[] = {
        {"ticks_total", "Ticks run.", (double)core->ticks},
        {"skipped_ticks_total", "Ticks given up after a long stall.", (double)core->skipped_ticks},
        {"received_messages_total", "Messages from clients.", (double)core->messages_in},
        {"received_bytes_total", "Bytes from clients, without TLS's.", (double)core->bytes_in},
        {"reads_total", "Reads from clients.", (double)metrics->reads},
        {"sent_messages_total", "Messages to clients.", (double)core->messages_out},
        {"writes_total", "Writes to clients, each of one or more messages.",
         (double)core->writes_out},
        {"sent_bytes_total", "Bytes to clients, without TLS's.", (double)core->bytes_out},
        {"rounds_total", "Rounds ended.", (double)core->rounds},
        {"unsaved_rounds_total", "Rounds that the store could not save.",
         (double)core->unsaved_rounds},
        {"late_inputs_total", "Inputs that came after their board had run on.",
         (double)core->late_inputs},
        {"resumes_total", "Players who came back to a held seat.", (double)core->resumes},
        {"forfeits_total", "Sets forfeited.", (double)core->forfeits},
        {"sent_on_total", "Clients sent on to another server.", (double)core->sent_on},
        {"rooms_handed_over_total", "Rooms put away for another server in a drain.",
         (double)core->rooms_handed_over},
        {"rooms_taken_up_total", "Rooms taken up from the store.", (double)core->rooms_taken_up},
        {"snapshots_total", "Snapshots sent.", (double)core->snapshots},
        {"tls_handshakes_total", "TLS handshakes completed.", (double)metrics->handshakes},
        {"dropped_log_lines_total", "Log lines lost to the rate limit or a blocked reader.",
         (double)metrics->log_lines_dropped},
        {"cpu_seconds_total", "Processor time used.", (double)clock() / CLOCKS_PER_SEC},
    };
    add_figures(out, "counter", counters, COUNT_OF(counters));
}

static void add_refusals(Buffer *out, const Metrics *metrics) {
    describe(out, "refusals_total", "counter", "Requests and connections refused, by error code.");
    for (int code = 0; code < ERROR_COUNT; code++) {
        buffer_printf(out, "rensa_refusals_total{cause=\"%s\"} %" PRIu64 "\n",
                      error_code_text((ErrorCode)code),
                      metrics->core->refusals[code] + metrics->gateway_refusals[code]);
    }
}

static void add_histogram(Buffer *out, const char *name, const char *help, const Histogram *us) {
    describe(out, name, "histogram", help);
    uint64_t below = 0;
    int bucket = 0;
    for (int bound = FIRST_BOUND_US; bound <= LAST_BOUND_US; bound *= 2) {
        while (histogram_bucket_limit(bucket) < bound) below += us->counts[bucket++];
        buffer_printf(out, "rensa_%s_bucket{le=\"%.6f\"} %" PRIu64 "\n", name,
                      (double)bound / SECOND, below);
    }
    buffer_printf(out, "rensa_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, us->total);
    buffer_printf(out, "rensa_%s_sum %.6f\n", name, (double)us->sum / SECOND);
    buffer_printf(out, "rensa_%s_count %" PRIu64 "\n", name, us->total);
}

void metrics_format(const Metrics *metrics, Buffer *out) {
    describe(out, "build_info", "gauge", "The server's version.");
    buffer_printf(out, "rensa_build_info{version=\"%s\"} 1\n", RENSA_VERSION);
    add_gauges(out, metrics);
    add_counters(out, metrics);
    add_refusals(out, metrics);
    add_histogram(out, "tick_lateness_seconds", "How long after its deadline a tick began.",
                  &metrics->core->tick_lateness_us);
    add_histogram(out, "own_lateness_seconds", "The part of that for which the server was running.",
                  &metrics->core->own_lateness_us);
    add_histogram(out, "machine_lateness_seconds",
                  "The rest, for which it was not, as when a hypervisor had its core.",
                  &metrics->core->machine_lateness_us);
    add_histogram(out, "tick_work_seconds", "How long a tick took, with its writes.",
                  metrics->tick_work_us);
}
