/* Writes to spectators and the lobby in the time that is left between ticks, a slice at a time, so
 * that the loop reads its players in between. */
#pragma once

#include <uv.h>

#include "server/core/server.h"

typedef struct {
    uv_idle_t idle; /* while it is active, the loop's poll does not wait */
} CrowdWriter;

void crowd_writer_init(CrowdWriter *writer, uv_loop_t *loop);
void crowd_writer_close(CrowdWriter *writer);
/* Call this before each poll. True if it has more to write before the next tick. */
bool crowd_writer_run(CrowdWriter *writer, Server *server);
