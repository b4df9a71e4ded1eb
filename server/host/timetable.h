/* How the loop spends its time: a tick at each deadline, and until the next one reads, chores, the
 * crowd's writes and naps, none of which may make it late. */
#pragma once

#include "common/io/huge_pages.h"
#include "common/io/stream.h"
#include "common/io/ticker.h"
#include "server/core/server.h"
#include "server/host/pacer.h"

typedef struct {
    Network *network;
    void (*tick)(void *context);
    void *context;
    Ticker *ticker;
    uv_idle_t spinner; /* while it is active, the poll does not wait */
    Pacer pacer;
    HugePages huge_pages;
    bool has_polled; /* since the last tick */
    bool tick_goes_first;
    Micros used_when_ahead; /* the processor time when a poll last began before the deadline */
    Histogram tick_work_us;
} Timetable;

/* `tick` calls server_run. */
void timetable_open(Timetable *timetable, Network *network, void (*tick)(void *context),
                    void *context);
void timetable_close(Timetable *timetable);

/* Call these before each poll. The first runs a tick for which the last poll was cut short. */
void timetable_run_if_due(Timetable *timetable, const Server *server);
/* `reads` is a total. With `has_other_work` it does not nap. */
void timetable_plan(Timetable *timetable, Server *server, uint64_t reads, bool has_other_work);

/* The processor time of all threads since the loop was last ahead of its deadline. The server can
 * have caused no more lateness than this. For the rest it was not running. */
Micros timetable_busy_time(const Timetable *timetable);
