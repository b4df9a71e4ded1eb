/* What the clients of a load run have counted, at one moment. Each thread's is taken on that
 * thread, and they are then added up. */
#pragma once

#include "client/bot/load/run.h"

typedef struct {
    Micros at, own_cpu; /* the clock, and the whole program's CPU time */
    ClientCounters counters[ROLE_COUNT];
    LoadMeters meters;
    int started[ROLE_COUNT];
    int settled[ROLE_COUNT];         /* playing or in place, or failed for good */
    int present[ROLE_COUNT];         /* online and in place */
    int transports[TRANSPORT_COUNT]; /* of those present, but for the monitor */
    bool fell_behind, has_paused;    /* in some thread: see the two functions below */
    int pages_loading;
    Problem last_error;
    Micros last_error_at;
} LoadTally;

/* Whether the load generator ran its bots when they were due. */
bool own_lag_is_small(const Histogram *own_lag);
/* Whether it ever fell far enough behind to make a connection time out. */
bool own_lag_has_a_pause(const Histogram *own_lag);

/* It starts the spectators' recent lag afresh. */
LoadTally tally_take(LoadRun *run);
/* Of `meters.thread_cpu`, the largest is kept. */
void tally_add(LoadTally *total, const LoadTally *more);
