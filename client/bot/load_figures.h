/* From what a crowd has counted to the figures of a report. */
#pragma once

#include "client/bot/crowd.h"

/* The totals at one moment. */
typedef struct {
    Micros at, own_cpu;
    ClientCounters counters[ROLE_COUNT];
} Reading;

/* The server's count of its ticks by lateness, at one moment. */
typedef struct {
    Micros at; /* 0 until it has answered */
    Stats stats;
} ServerReading;

Reading reading_take(const Crowd *crowd);
/* Whether the load generator ran its bots when they were due. */
bool own_lag_is_small(const Histogram *own_lag);
/* Whether it once fell far behind. Less than that cannot make a connection time out. */
bool own_lag_has_a_pause(const Histogram *own_lag);

/* Fills in all but the server's own figures, for the time since `start`. */
void figures_from_crowd(LoadReport *report, const Crowd *crowd, const Reading *start);
void figures_from_server(LoadReport *report, const ServerReading *start, const ServerReading *end);
