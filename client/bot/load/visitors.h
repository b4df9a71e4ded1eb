/* One thread's page loads. */
#pragma once

#include "client/bot/load/context.h"
#include "client/bot/load/page_load.h"

/* Of all threads together. A page load that is due beyond these counts as a failure. */
enum { MOST_VISITORS = 200 };

/* Zeroed but for `shared` and `files`, it has none. */
typedef struct {
    LoadContext *shared;
    const PageFiles *files;
    MixDeal deal;
    PageLoad *loading[MOST_VISITORS];
    int count;
} Visitors;

/* How many descriptors a plan's page loads can hold at once. */
int visitors_descriptors(const LoadPlan *plan);

/* Starts a page load, by http or https as the mix has it. */
void visitors_add(Visitors *visitors);
/* Counts in the meters those that are over. Call it at each pulse. */
void visitors_collect(Visitors *visitors);
/* Drops the rest, uncounted. */
void visitors_stop(Visitors *visitors);
