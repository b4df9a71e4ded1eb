#include "client/bot/load/timeline.h"

#include <math.h>

static void merge_neighbours(Timeline *timeline) {
    for (int point = 0; point < timeline->count; point += 2) {
        const double *first = timeline->points[point];
        const double *second = timeline->points[min_int(point + 1, timeline->count - 1)];
        for (Series series = 0; series < SERIES_COUNT; series++)
            timeline->points[point / 2][series] = fmax(first[series], second[series]);
    }
    timeline->count = (timeline->count + 1) / 2;
    timeline->merges++;
}

static int nearest_second(Micros time) {
    return (int)((max_micros(time, 0) + SECOND / 2) / SECOND);
}

void timeline_note(Timeline *timeline, Series series, Micros from, Micros to, double value) {
    int first = nearest_second(from), last = max_int(nearest_second(to) - 1, first);
    while (last >> timeline->merges >= TIMELINE_POINTS) merge_neighbours(timeline);
    for (; timeline->count <= last >> timeline->merges; timeline->count++)
        for (Series each = 0; each < SERIES_COUNT; each++)
            timeline->points[timeline->count][each] = NAN;
    for (int point = first >> timeline->merges; point <= last >> timeline->merges; point++)
        timeline->points[point][series] = fmax(timeline->points[point][series], value);
}

double timeline_peak(const Timeline *timeline, Series series) {
    double peak = NAN;
    for (int point = 0; point < timeline->count; point++)
        peak = fmax(peak, timeline->points[point][series]);
    return peak;
}
