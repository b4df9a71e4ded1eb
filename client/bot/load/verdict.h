/* Whether a run passed, and if not, what is to blame. */
#pragma once

#include "client/bot/load/report.h"

typedef enum {
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_MACHINE_LATE, /* it failed, but only by lateness that the server's machine caused */
    VERDICT_INVALID,
} Verdict;

typedef struct {
    Verdict verdict;
    int count;
    Problem reasons[FIGURE_COUNT + 2]; /* none for a run that passed */
} Judgement;

/* A run in which this program fell behind says nothing about the server, so it is not held to the
 * thresholds. */
void judge_run(Judgement *judgement, const Thresholds *thresholds, const LoadReport *report);
/* A few words, as in "failed: the machine was late". */
const char *verdict_words(Verdict verdict);
