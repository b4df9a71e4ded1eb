/* Turns what a load run has counted into the figures of a report. */
#pragma once

#include "client/bot/load/report.h"
#include "client/bot/load/tally.h"
#include "client/bot/load/timeline.h"

/* The server's count of its ticks by lateness, at one moment. */
typedef struct {
    Micros at; /* 0 until it has answered */
    Stats stats;
} ServerReading;

/* Fills in all but the server's own figures and the page loads'. The meters were cleared at
 * `start`. */
void figures_from_run(LoadReport *report, const LoadPlan *plan, const LoadTally *start,
                      const LoadTally *end);
void figures_from_pages(LoadReport *report, const LoadPlan *plan, const LoadTally *end);
void figures_from_server(LoadReport *report, const ServerReading *start, const ServerReading *end);

/* These note what happened between two readings of a run that began to measure at `began_at`. */
void timeline_note_run(Timeline *timeline, Micros began_at, const LoadTally *from,
                       const LoadTally *to);
void timeline_note_server(Timeline *timeline, Micros began_at, const ServerReading *from,
                          const ServerReading *to);
