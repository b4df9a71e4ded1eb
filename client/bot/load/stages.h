/* Takes a load run through its stages: connect, warm up, measure and leave. */
#pragma once

#include "client/bot/load/plan.h"
#include "client/bot/load/report.h"
#include "client/bot/load/timeline.h"

typedef enum {
    LOAD_MEASURED,
    LOAD_INTERRUPTED, /* by a signal, while measuring: the report covers the time until then */
    LOAD_FAILED,      /* there is no report, and `problem` says why */
} LoadOutcome;

LoadOutcome load_measure(const LoadPlan *plan, LoadReport *report, Timeline *timeline,
                         Problem *problem);
