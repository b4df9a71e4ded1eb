#include "client/bot/load/plots.h"

#include <math.h>

enum { MOST_LINES = 3, HEIGHT = 1000, SECONDS_PER_MINUTE = 60, SECONDS_PER_HOUR = 3600 };

const char PLOT_STYLE[] =
    "figure{margin:1.5rem 0}figcaption b{display:block}"
    ".key{margin-right:1rem;font-size:.85rem;display:inline-block}"
    ".key::before{content:'';display:inline-block;width:1rem;height:.25rem;margin-right:.35rem;"
    "vertical-align:middle;background:var(--line)}"
    ".l0{--line:var(--grey)}.l1{--line:var(--orange)}.l2{--line:var(--blue)}"
    ".plot{display:grid;grid-template:10rem auto/2.8rem minmax(0,1fr);gap:.3rem;margin-top:.8rem;"
    "font-size:.75rem;color:var(--quiet)}"
    ".plot div{display:flex;justify-content:space-between}"
    ".plot .y{flex-direction:column;text-align:right;line-height:0}.plot .x{grid-column:2}"
    "svg{width:100%;height:100%;overflow:visible}"
    "path{fill:none;stroke:var(--line,var(--rule));stroke-width:1.5;"
    "vector-effect:non-scaling-stroke}";

/* A line's place gives its colour, and later lines are drawn on top. */
static const struct Plot {
    const char *title;
    struct {
        Series series;
        const char *name;
    } lines[MOST_LINES];
} PLOTS[] = {
    {"Tick lateness, worst",
     {{SERIES_TICK_LATE, "In all"},
      {SERIES_MACHINE_LATE, "The machine's"},
      {SERIES_SERVER_LATE, "The server's own"}}},
    {"Relay of a move to the opponent",
     {{SERIES_RELAY_MAX, "Worst"}, {SERIES_RELAY_P99, "p99"}, {SERIES_RELAY_P50, "Median"}}},
    {"Spectators' lag", {[2] = {SERIES_SPECTATOR_LAG, "The furthest behind"}}},
    {"The load generator's own lag", {[2] = {SERIES_OWN_LAG, "Worst"}}},
};

static double peak_of(const Timeline *timeline, const struct Plot *plot, int line) {
    return plot->lines[line].name ? timeline_peak(timeline, plot->lines[line].series) : NAN;
}

/* A round number whose half is round too. */
static double top_above(double peak) {
    static const int STEPS[] = {1, 2, 3, 4, 6, 8};
    for (int power = -1;; power++)
        for (int i = 0; i < COUNT_OF(STEPS); i++)
            if (STEPS[i] * pow(10, power) >= peak) return STEPS[i] * pow(10, power);
}

/* Each point is a level step, so that one alone can be seen. */
static void write_line(Buffer *out, const Timeline *timeline, Series series, double top) {
    bool is_drawing = false;
    for (int point = 0; point < timeline->count; point++) {
        double y = HEIGHT * (1 - timeline->points[point][series] / top);
        if (!isnan(y) && is_drawing) buffer_printf(out, "V%.0fh1", y);
        if (!isnan(y) && !is_drawing) buffer_printf(out, "M%d %.0fh1", point, y);
        is_drawing = !isnan(y);
    }
}

static void write_time_axis(Buffer *out, int seconds) {
    bool in_hours = seconds >= 3 * SECONDS_PER_HOUR;
    bool in_minutes = seconds >= 5 * SECONDS_PER_MINUTE;
    double end = (double)seconds / (in_hours     ? SECONDS_PER_HOUR
                                    : in_minutes ? SECONDS_PER_MINUTE
                                                 : 1);
    buffer_printf(out, "<div class=x><span>0</span><span>%.4g</span><span>%.4g %s</span></div>",
                  end / 2, end,
                  in_hours     ? "h"
                  : in_minutes ? "min"
                               : "s");
}

static void write_plot(Buffer *out, const Timeline *timeline, const struct Plot *plot) {
    double peak = NAN;
    for (int line = 0; line < MOST_LINES; line++) peak = fmax(peak, peak_of(timeline, plot, line));
    if (isnan(peak)) return;
    double top = top_above(peak);

    buffer_printf(out, "<figure><figcaption><b>%s (ms)</b>", plot->title);
    for (int line = 0; line < MOST_LINES; line++)
        if (!isnan(peak_of(timeline, plot, line)))
            buffer_printf(out, "<span class='key l%d'>%s: up to %.1f</span>", line,
                          plot->lines[line].name, peak_of(timeline, plot, line));
    buffer_printf(out,
                  "</figcaption><div class=plot>"
                  "<div class=y><span>%g</span><span>%g</span><span>0</span></div>"
                  "<svg role=img aria-label=\"%s\" viewBox='0 0 %d %d' preserveAspectRatio=none>",
                  top, top / 2, plot->title, timeline->count, HEIGHT);
    for (int y = 0; y <= HEIGHT; y += HEIGHT / 2)
        buffer_printf(out, "<path d='M0 %dh%d'/>", y, timeline->count);
    for (int line = 0; line < MOST_LINES; line++) {
        if (isnan(peak_of(timeline, plot, line))) continue;
        buffer_printf(out, "<path class=l%d d='", line);
        write_line(out, timeline, plot->lines[line].series, top);
        buffer_printf(out, "'/>");
    }
    buffer_printf(out, "</svg>");
    write_time_axis(out, timeline->count << timeline->merges);
    buffer_printf(out, "</div></figure>\n");
}

void plots_write(Buffer *out, const Timeline *timeline) {
    for (int i = 0; i < COUNT_OF(PLOTS); i++) write_plot(out, timeline, &PLOTS[i]);
    if (timeline->merges > 0)
        buffer_printf(out, "<p class=quiet>Each step is the highest of %d seconds.</p>\n",
                      1 << timeline->merges);
}
