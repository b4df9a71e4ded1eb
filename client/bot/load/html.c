#include "client/bot/load/html.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "client/bot/load/plots.h"

enum { DATE_SIZE = 32 };

static const char HEAD[] = "<!doctype html><html lang=en><meta charset=utf-8>"
                           "<meta name=viewport content='width=device-width,initial-scale=1'>"
                           "<meta http-equiv=Content-Security-Policy "
                           "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
                           "<title>Rensa load test</title>\n";

static const char STYLE[] =
    ":root{color-scheme:light dark;--quiet:#5c6370;--rule:#dcdfe5;--grey:#9aa1ad;--blue:#1464d2;"
    "--orange:#c25e00;--good:#15743a;--bad:#c0262d}"
    "@media(prefers-color-scheme:dark){:root{--quiet:#a6adba;--rule:#363a42;--grey:#7d8592;"
    "--blue:#6cb0ff;--orange:#ffab4d;--good:#5fd38a;--bad:#ff8085}}"
    "body{font:1rem/1.45 system-ui,sans-serif;max-width:48rem;margin:auto;padding:1rem;"
    "overflow-wrap:anywhere}h1{font-size:1.5rem;margin-bottom:0}h2{font-size:1.15rem}"
    ".quiet,code{color:var(--quiet)}code{font-size:.75rem;float:right}"
    ".good{color:var(--good)}.bad{color:var(--bad)}.doubtful{color:var(--orange)}"
    "h2::first-letter{text-transform:uppercase}"
    "table{width:100%;border-collapse:collapse;font-size:.9rem}"
    "th,td{padding:.3rem 0 .3rem .8rem;border-top:1px solid var(--rule);vertical-align:top}"
    "th{text-align:left;font-weight:400;padding-left:0;overflow-wrap:normal}"
    ".part{padding-left:1rem}td{text-align:right;font-variant-numeric:tabular-nums}"
    ".figures td{white-space:nowrap}"
    "details{border-top:1px solid var(--rule)}summary{padding:.7rem 0;cursor:pointer}";

static void write_text(Buffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            buffer_printf(out, "&#%d;", *text);
        else
            buffer_append(out, text, 1);
    }
}

static void write_count(Buffer *out, const char *label, int count) {
    if (count > 0) buffer_printf(out, "<tr><th>%s<td>%d\n", label, count);
}

static void write_shape(Buffer *out, const LoadPlan *plan) {
    buffer_printf(out, "<h2>The load</h2><table>");
    write_count(out, plan->thin ? "Thin players" : "Players", plan->players);
    write_count(out, "Spectators", plan->spectators);
    write_count(out, "Duels watched", plan_watched_duels(plan));
    write_count(out, "Idle connections", plan->idle);
    buffer_printf(out, "<tr><th>Shares of transports<td>");
    for (Transport transport = 0; transport < TRANSPORT_COUNT; transport++)
        if (plan->mix.shares[transport] > 0)
            buffer_printf(out, " %s=%d", TRANSPORT_NAMES[transport], plan->mix.shares[transport]);
    write_count(out, "Ramp (s)", plan->ramp_seconds);
    write_count(out, "Warm-up (s)", plan->warm_up_seconds);
    write_count(out, "Time to measure (s)", plan->seconds);
    write_count(out, "Page loads a minute", plan->page_loads_per_minute);
    write_count(out, "Rejoins a minute", plan->rejoins_per_minute);
    write_count(out, "Cuts a minute", plan->cuts_per_minute);
    const Lag *lag = &plan->lag;
    write_count(out, "Added round trip (ms)", (int)(2 * lag->delay / MILLISECOND));
    write_count(out, "Jitter (ms)", (int)(lag->jitter / MILLISECOND));
    write_count(out, "Stalls (ms)", (int)(lag->stall / MILLISECOND));
    write_count(out, "Between stalls (ms)", lag->stall ? (int)(lag->stall_gap / MILLISECOND) : 0);
    for (int i = 0; i < plan->settings.count; i++) {
        const NamedValue *setting = &plan->settings.values[i];
        buffer_printf(out, "<tr><th>Room setting ");
        write_text(out, setting->name);
        if (strcmp(setting->name, "rule_set") == 0)
            buffer_printf(out, "<td>%s\n", RULE_SETS[setting->value].name);
        else
            buffer_printf(out, "<td>%d\n", setting->value);
    }
    buffer_printf(out, "</table>\n");
}

static void write_figures(Buffer *out, const Thresholds *thresholds, const LoadReport *report) {
    buffer_printf(out, "<h2>Figures</h2><table class=figures>");
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const Threshold *threshold = &thresholds->on[figure];
        if (isnan(report->figures[figure]) && !threshold->has_least && !threshold->has_most)
            continue;
        FigureText text = figure_text(report, figure);
        bool is_broken = report->valid && threshold_is_broken(thresholds, report, figure, NULL);
        buffer_printf(out, "<tr%s><th%s>%s <code>%s</code><td>%s", is_broken ? " class=bad" : "",
                      text.label[0] == ' ' ? " class=part" : "", text.label, text.key, text.value);
        if (threshold->has_least) buffer_printf(out, "<br>at least %g", threshold->least);
        if (threshold->has_most) buffer_printf(out, "<br>at most %g", threshold->most);
        buffer_printf(out, "\n");
    }
    buffer_printf(out, "</table>\n");
}

static void write_paragraph(Buffer *out, const char *lead, const char *text) {
    buffer_printf(out, "<p>%s", lead);
    write_text(out, text);
    buffer_printf(out, "</p>\n");
}

void html_report_add(HtmlReport *html, const LoadPlan *plan, const Thresholds *thresholds,
                     const LoadReport *report, const Timeline *timeline,
                     const Judgement *judgement) {
    static const char *const TONES[] = {"good", "bad", "doubtful", "doubtful"};
    Buffer *out = &html->runs;
    const char *tone = TONES[judgement->verdict], *words = verdict_words(judgement->verdict);
    if (html->is_search)
        buffer_printf(
            out,
            "<details><summary>%d players: <b class=%s>%s</b> "
            "<span class=quiet>(p99: tick lateness %s ms, relay %s ms)</span></summary>\n",
            plan->players, tone, words, figure_text(report, FIGURE_TICK_LATE_P99).value,
            figure_text(report, FIGURE_RELAY_P99).value);
    else
        buffer_printf(out, "<h2 class=%s>%s</h2>\n", tone, words);
    for (int i = 0; i < judgement->count; i++) write_paragraph(out, "", judgement->reasons[i].text);
    if (judgement->count == 0)
        write_paragraph(out, "Every connection was in place at the end, and ",
                        thresholds_are_set(thresholds) ? "every threshold was met."
                                                       : "no threshold was set.");
    if (report->last_error.text[0]) write_paragraph(out, "Last error: ", report->last_error.text);
    write_shape(out, plan);
    buffer_printf(out, "<h2>Over time</h2>\n");
    plots_write(out, timeline);
    write_figures(out, thresholds, report);
    if (html->is_search) buffer_printf(out, "</details>\n");
}

static bool cannot_write(const HtmlReport *html, Problem *problem) {
    return problem_set(problem, "cannot write %.200s: %s", html->path, strerror(errno));
}

bool html_report_check(const HtmlReport *html, Problem *problem) {
    bool existed = lstat(html->path, &(struct stat){0}) == 0;
    FILE *file = fopen(html->path, "ae");
    if (!file) return cannot_write(html, problem);
    fclose(file);
    if (!existed) unlink(html->path);
    return true;
}

bool html_report_write(const HtmlReport *html, const LoadPlan *plan, const char *remark,
                       Problem *problem) {
    /* Not the whole invite, which may hold a private room's code. */
    char server[ENDPOINT_SIZE], date[DATE_SIZE];
    address_format(&plan->address, server);
    strftime(date, sizeof date, "%F %R UTC", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    Buffer page = {0};
    buffer_printf(&page, "%s<style>%s%s</style>\n<h1>Rensa load test</h1><p class=quiet>", HEAD,
                  STYLE, PLOT_STYLE);
    write_text(&page, server);
    buffer_printf(&page, ", %s, by rensa-bot " RENSA_VERSION "</p>\n", date);
    if (remark) write_paragraph(&page, "", remark);
    buffer_append(&page, html->runs.data, html->runs.size);

    FILE *file = fopen(html->path, "we");
    bool is_written = file && fwrite(page.data, 1, page.size, file) == page.size;
    if (file && fclose(file) != 0) is_written = false;
    if (!is_written) cannot_write(html, problem);
    buffer_free(&page);
    return is_written;
}
