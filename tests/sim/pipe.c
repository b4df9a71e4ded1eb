#include "tests/sim/pipe.h"

typedef struct {
    Micros due;
    size_t size;
} Write;

static Micros draw(Random *random, Micros most) {
    return random_below(random, (int)most + 1);
}

void pipe_write(Pipe *pipe, const Weather *weather, Bytes bytes, Random *random, Micros now) {
    if (bytes.size == 0) return;
    Micros sent = now;
    if (weather->stall > 0) {
        if (now >= pipe->next_stall + weather->stall)
            pipe->next_stall = now + 2 * SECOND + draw(random, 3 * SECOND);
        if (now >= pipe->next_stall) sent = pipe->next_stall + weather->stall;
    }
    pipe->last_due =
        max_micros(pipe->last_due, sent + weather->delay + draw(random, weather->jitter));
    Write write = {pipe->last_due, bytes.size};
    buffer_append(&pipe->writes, &write, sizeof write);
    buffer_append(&pipe->bytes, bytes.data, bytes.size);
}

Micros pipe_due(const Pipe *pipe, const Weather *weather) {
    if (weather->blocked || pipe->writes.size == 0) return NEVER;
    return ((const Write *)(const void *)pipe->writes.data)->due;
}

void pipe_read(Pipe *pipe, Random *random, Buffer *out) {
    Write *write = (Write *)(void *)pipe->writes.data;
    size_t size = write->size;
    if (random_below(random, 4) == 0) size = 1 + (size_t)random_below(random, (int)size);
    out->size = 0;
    buffer_append(out, pipe->bytes.data, size);
    buffer_consume(&pipe->bytes, size);
    write->size -= size;
    if (write->size == 0) buffer_consume(&pipe->writes, sizeof *write);
}

void pipe_free(Pipe *pipe) {
    buffer_free(&pipe->bytes);
    buffer_free(&pipe->writes);
}
