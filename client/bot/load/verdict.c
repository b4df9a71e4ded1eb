#include "client/bot/load/verdict.h"

#include <math.h>

enum { MOSTLY_PERCENT = 50 };

/* The figures that a late machine raises, each with the two shares at the same percentile. */
static const struct {
    Figure figure, servers, machines;
    bool is_relay;
} SHARES[] = {
    {FIGURE_TICK_LATE_P50, FIGURE_SERVER_LATE_P50, FIGURE_MACHINE_LATE_P50, false},
    {FIGURE_TICK_LATE_P99, FIGURE_SERVER_LATE_P99, FIGURE_MACHINE_LATE_P99, false},
    {FIGURE_TICK_LATE_MAX, FIGURE_SERVER_LATE_MAX, FIGURE_MACHINE_LATE_MAX, false},
    {FIGURE_RELAY_P50, FIGURE_SERVER_LATE_P50, FIGURE_MACHINE_LATE_P50, true},
    {FIGURE_RELAY_P99, FIGURE_SERVER_LATE_P99, FIGURE_MACHINE_LATE_P99, true},
};

/* For a broken threshold. If it is the machine's doing, `how` goes on to say so. Without the two
 * shares, as from an older server, every comparison is false. */
static bool blames_machine(const Threshold *threshold, const LoadReport *report, Figure figure,
                           Problem *how) {
    double excess = report->figures[figure] - threshold->most;
    if (!threshold->has_most || !(excess > 0)) return false;
    if (figure >= FIGURE_MACHINE_LATE_P50 && figure <= FIGURE_MACHINE_LATE_MAX) return true;
    for (int i = 0; i < COUNT_OF(SHARES); i++) {
        if (SHARES[i].figure != figure) continue;
        double servers = report->figures[SHARES[i].servers];
        double machines = report->figures[SHARES[i].machines];
        if (!(SHARES[i].is_relay ? excess <= machines && servers < machines
                                 : servers <= threshold->most))
            return false;
        Problem broken = *how;
        problem_set(how,
                    "%s, but the machine was late: by %.3f ms, and the server itself by %.3f ms",
                    broken.text, machines, servers);
        return true;
    }
    return false;
}

static const char *why_behind(const LoadReport *report) {
    double held_up = report->figures[FIGURE_HELD_UP];
    if (isnan(held_up)) return "Give it more cores, or share the bots among several machines.";
    return held_up > MOSTLY_PERCENT
               ? "Its machine held it up. Give it cores that nothing else uses."
               : "It was busy. Give it more cores, or share the bots among several machines.";
}

static void add_reason(Judgement *judgement, Verdict verdict, const char *reason) {
    if (judgement->verdict != VERDICT_FAILED) judgement->verdict = verdict;
    problem_set(&judgement->reasons[judgement->count++], "%s", reason);
}

void judge_run(Judgement *judgement, const Thresholds *thresholds, const LoadReport *report) {
    *judgement = (Judgement){.verdict = VERDICT_PASSED};
    Problem how;
    if (!report->valid) {
        problem_set(&how, "the run is invalid: the load generator itself fell behind. %s",
                    why_behind(report));
        add_reason(judgement, VERDICT_INVALID, how.text);
        return;
    }
    if (!report->complete)
        add_reason(judgement, VERDICT_FAILED, "not every connection was in place at the end");
    /* Moves that a frozen server never relays are in no percentile, so the rest can look well. */
    if (isnan(report->figures[FIGURE_TICKS]))
        add_reason(judgement, VERDICT_FAILED,
                   "the server did not answer when asked for its figures");
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (!threshold_is_broken(thresholds, report, figure, &how)) continue;
        bool is_machines = blames_machine(&thresholds->on[figure], report, figure, &how);
        add_reason(judgement, is_machines ? VERDICT_MACHINE_LATE : VERDICT_FAILED, how.text);
    }
}

const char *verdict_words(Verdict verdict) {
    static const char *const WORDS[] = {"passed", "failed", "failed: the machine was late",
                                        "invalid"};
    return WORDS[verdict];
}
