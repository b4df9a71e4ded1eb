/* Turns what a load run has counted into the figures of a report. */
#pragma once

#include "client/bot/load/report.h"
#include "client/bot/load/tally.h"

/* The server's count of its ticks by lateness, at one moment. */
typedef struct {
    Micros at; /* 0 until it has answered */
    Stats stats;
} ServerReading;

/* Fills in all but the server's own figures. The meters were cleared at `start`. */
void figures_from_run(LoadReport *report, const LoadPlan *plan, const LoadTally *start,
                      const LoadTally *end);
void figures_from_server(LoadReport *report, const ServerReading *start, const ServerReading *end);
