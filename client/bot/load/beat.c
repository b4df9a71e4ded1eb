#include "client/bot/load/beat.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/io/huge_pages.h"
#include "common/io/ticker.h"

/* A move waits for a beat at each end, so this adds as much to the relay time, on average. */
#define PERIOD (3 * MILLISECOND)

struct Beat {
    uv_idle_t idle;
    Network *network;
    Micros next;
    bool tends_heap;
    HugePages huge_pages;
    void (*due)(void *context);
    void *context;
};

static void on_idle(uv_idle_t *idle) {
    Beat *beat = OWNER_OF(idle, Beat, idle);
    if (beat->tends_heap) huge_pages_follow_heap(&beat->huge_pages, NEVER);
    Micros now = clock_now();
    if (now < beat->next && !network_is_busy(beat->network)) usleep((useconds_t)(beat->next - now));
    beat->next = (clock_now() / PERIOD + 1) * PERIOD;
    beat->due(beat->context);
}

Beat *beat_start(Network *network, bool tends_heap, void (*due)(void *context), void *context) {
    Beat *beat = allocate(sizeof *beat);
    *beat = (Beat){.network = network, .tends_heap = tends_heap, .due = due, .context = context};
    huge_pages_init(&beat->huge_pages);
    uv_idle_init(network_loop(network), &beat->idle);
    uv_idle_start(&beat->idle, on_idle);
    return beat;
}

static void on_closed(uv_handle_t *handle) {
    free(OWNER_OF(handle, Beat, idle));
}

void beat_stop(Beat *beat) {
    uv_close((uv_handle_t *)&beat->idle, on_closed);
}
