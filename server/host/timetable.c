#include "server/host/timetable.h"

#include <unistd.h>

#define CROWD_SLICE (MILLISECOND / 2)
/* Before a tick, this is left free for the last reads. */
#define MARGIN MILLISECOND
/* A tick that has just come due goes before the reads that are waiting. A loop that is later than
 * this, or has not finished a poll since its last tick, reads first, so that no input is judged
 * late. */
#define PRECEDENCE (8 * MILLISECOND)

static void run_tick(void *context) {
    Timetable *timetable = context;
    Micros start = clock_now();
    timetable->tick_goes_first = timetable->has_polled = false;
    timetable->tick(timetable->context);
    histogram_add(&timetable->tick_work_us, clock_now() - start);
}

void timetable_open(Timetable *timetable, Network *network, void (*tick)(void *context),
                    void *context) {
    *timetable = (Timetable){.network = network, .tick = tick, .context = context};
    timetable->ticker = ticker_create(network_loop(network), run_tick, timetable);
    uv_idle_init(network_loop(network), &timetable->spinner);
    huge_pages_init(&timetable->huge_pages);
}

void timetable_close(Timetable *timetable) {
    ticker_close(timetable->ticker);
    uv_close((uv_handle_t *)&timetable->spinner, NULL);
    network_pause_reads(timetable->network, 0, 0);
}

void timetable_run_if_due(Timetable *timetable, const Server *server) {
    Micros lateness = clock_now() - server_deadline(server);
    if (timetable->tick_goes_first && lateness >= 0 && lateness < PRECEDENCE) run_tick(timetable);
}

static void spin(uv_idle_t *spinner) {
    (void)spinner;
}

/* It writes for one slice, so that players are read in between. True if it will go on. */
static bool write_to_crowd(Server *server) {
    Micros now = clock_now(), last = server_deadline(server) - MARGIN;
    for (Micros end = min_micros(now + CROWD_SLICE, last);
         now < end && server_has_more_to_write(server); now = clock_now())
        server_write_more(server, now);
    return now < last && server_has_more_to_write(server);
}

static void nap(Timetable *timetable, uint64_t reads, Micros deadline) {
    Micros now = clock_now(), latest = now < deadline - MARGIN ? deadline - MARGIN : deadline;
    Micros span = pacer_next_poll(&timetable->pacer, reads, now, latest) - now;
    if (span > 0) usleep((useconds_t)span);
}

void timetable_plan(Timetable *timetable, Server *server, uint64_t reads, bool has_other_work) {
    Network *network = timetable->network;
    bool crowd_waits = write_to_crowd(server);
    if (crowd_waits)
        uv_idle_start(&timetable->spinner, spin);
    else
        uv_idle_stop(&timetable->spinner);

    Micros deadline = server_deadline(server);
    huge_pages_follow_heap(&timetable->huge_pages, deadline);
    bool is_ahead = clock_now() < deadline;
    if (is_ahead) timetable->used_when_ahead = clock_process_time();
    timetable->tick_goes_first = is_ahead && timetable->has_polled;
    timetable->has_polled = true;
    ticker_set(timetable->ticker, deadline);
    network_yield_at(network, deadline);
    network_pause_reads(network, deadline, timetable->tick_goes_first ? PRECEDENCE : 0);
    if (!crowd_waits && !has_other_work && !network_is_busy(network))
        nap(timetable, reads, deadline);
}

Micros timetable_busy_time(const Timetable *timetable) {
    return clock_process_time() - timetable->used_when_ahead;
}
