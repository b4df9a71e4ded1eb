/* A run's figures over time, in bounded memory. Each point covers a second at first. When the run
 * outgrows them, neighbours merge and keep the higher value, so no peak is lost. */
#pragma once

#include "common/base/basics.h"

enum { TIMELINE_POINTS = 360 };

typedef enum {
    SERIES_TICK_LATE,
    SERIES_SERVER_LATE,
    SERIES_MACHINE_LATE,
    SERIES_RELAY_P50,
    SERIES_RELAY_P99,
    SERIES_RELAY_MAX,
    SERIES_SPECTATOR_LAG,
    SERIES_OWN_LAG,
    SERIES_COUNT,
} Series;

/* Zeroed, it is empty. */
typedef struct {
    int count;
    int merges;                                   /* a point covers 2 to this power seconds */
    double points[TIMELINE_POINTS][SERIES_COUNT]; /* NAN where nothing was noted */
} Timeline;

/* `value` held between two times since the run began, which count to the nearest second. NAN is
 * no value. */
void timeline_note(Timeline *timeline, Series series, Micros from, Micros to, double value);
/* NAN if the series has no value. */
double timeline_peak(const Timeline *timeline, Series series);
