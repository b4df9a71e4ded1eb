/* One direction of a simulated TCP connection: in order, late, stalled and split anywhere. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/random.h"

typedef struct {
    Micros delay, jitter; /* each write takes `delay` and up to `jitter` more */
    Micros stall;         /* nothing moves for this long, every two to five seconds */
    bool blocked;         /* nothing arrives until it is lifted, as with a full window */
} Weather;

typedef struct {
    Buffer bytes, writes;
    Micros last_due, next_stall;
} Pipe;

void pipe_write(Pipe *pipe, const Weather *weather, Bytes bytes, Random *random, Micros now);
/* When the next bytes arrive, or NEVER. */
Micros pipe_due(const Pipe *pipe, const Weather *weather);
/* Moves some or all of the next write to `out`. */
void pipe_read(Pipe *pipe, Random *random, Buffer *out);
void pipe_free(Pipe *pipe);
