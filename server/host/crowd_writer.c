#include "server/host/crowd_writer.h"

#include "common/io/ticker.h"

#define SLICE (MILLISECOND / 2)
/* Left free before a tick, for the last batch and the reads that follow it. */
#define MARGIN MILLISECOND

static void keep_turning(uv_idle_t *idle) {
    (void)idle;
}

void crowd_writer_init(CrowdWriter *writer, uv_loop_t *loop) {
    uv_idle_init(loop, &writer->idle);
}

void crowd_writer_close(CrowdWriter *writer) {
    uv_close((uv_handle_t *)&writer->idle, NULL);
}

bool crowd_writer_run(CrowdWriter *writer, Server *server) {
    Micros now = clock_now(), last = server_deadline(server) - MARGIN;
    for (Micros end = min_micros(now + SLICE, last); now < end && server_has_more_to_write(server);
         now = clock_now())
        server_write_more(server, now);
    bool goes_on = now < last && server_has_more_to_write(server);
    if (goes_on)
        uv_idle_start(&writer->idle, keep_turning);
    else
        uv_idle_stop(&writer->idle);
    return goes_on;
}
