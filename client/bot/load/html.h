/* The report as one HTML file, with no script and nothing to fetch. */
#pragma once

#include "client/bot/load/plan.h"
#include "client/bot/load/timeline.h"
#include "client/bot/load/verdict.h"

typedef struct {
    const char *path;
    bool is_search; /* its runs are then folded, under a line each */
    Buffer runs;    /* the caller frees it */
} HtmlReport;

/* Whether the file can be written. It is left as it was. */
bool html_report_check(const HtmlReport *html, Problem *problem);
void html_report_add(HtmlReport *html, const LoadPlan *plan, const Thresholds *thresholds,
                     const LoadReport *report, const Timeline *timeline,
                     const Judgement *judgement);
/* Writes the runs so far. `remark` goes above them, and may be NULL. */
bool html_report_write(const HtmlReport *html, const LoadPlan *plan, const char *remark,
                       Problem *problem);
