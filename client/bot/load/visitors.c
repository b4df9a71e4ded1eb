#include "client/bot/load/visitors.h"

#include <stdlib.h>

int visitors_descriptors(const LoadPlan *plan) {
    return min_int(plan->page_loads_per_minute, MOST_VISITORS) * PAGE_CONNECTIONS;
}

static void count_failure(LoadContext *shared, const char *cause) {
    shared->meters.page_failures++;
    load_context_keep_error(shared, cause);
}

void visitors_add(Visitors *visitors) {
    LoadContext *shared = visitors->shared;
    if (visitors->count == MOST_VISITORS / shared->plan->threads) {
        count_failure(shared, "a page load was not begun, as too many were still under way");
        return;
    }
    PageLoad *load = visitors->loading[visitors->count++] = allocate(sizeof *load);
    load->network = shared->network;
    load->dial = plan_dial(shared->plan, mix_next(&shared->plan->mix, &visitors->deal));
    load->files = visitors->files;
    page_load_start(load);
}

void visitors_collect(Visitors *visitors) {
    LoadMeters *meters = &visitors->shared->meters;
    for (int i = visitors->count - 1; i >= 0; i--) {
        PageLoad *load = visitors->loading[i];
        if (!page_load_is_over(load)) continue;
        meters->page_bytes += load->bytes;
        if (load->failure.text[0])
            count_failure(visitors->shared, load->failure.text);
        else
            histogram_add(&meters->page_times, load->ended_at - load->began_at);
        free(load);
        visitors->loading[i] = visitors->loading[--visitors->count];
    }
}

void visitors_stop(Visitors *visitors) {
    while (visitors->count > 0) {
        PageLoad *load = visitors->loading[--visitors->count];
        page_load_stop(load);
        free(load);
    }
}
