#include "tests/sim/load/stand_ins.h"

#include <stdlib.h>

#include "client/bot/load/beat.h"
#include "common/io/stream.h"
#include "common/io/ticker.h"
#include "common/io/websocket.h"
#include "tests/sim/actor.h"

struct Ticker {
    void (*due)(void *context);
    void *context;
    Micros deadline;
};

struct Stream {
    Actor *actor; /* a bare connection that keeps the bytes it is sent */
    const StreamHandlers *handlers;
    void *context;
    bool is_open, is_closed;
    Footprint footprint;
};

static struct {
    World *world;
    Ticker ticker;
    Stream streams[MAX_ACTORS];
    int stream_count;
} simulated;

void stand_ins_use(World *world) {
    simulated.world = world;
    simulated.stream_count = 0;
}

Micros clock_now(void) {
    return simulated.world->now;
}

Ticker *ticker_create(uv_loop_t *loop, void (*due)(void *context), void *context) {
    (void)loop;
    simulated.ticker = (Ticker){due, context, NEVER};
    return &simulated.ticker;
}

void ticker_set(Ticker *ticker, Micros deadline) {
    ticker->deadline = deadline;
}

void ticker_close(Ticker *ticker) {
    ticker->deadline = NEVER;
}

Beat *beat_start(Network *network, bool tends_heap, void (*due)(void *context), void *context) {
    (void)network, (void)tends_heap, (void)due, (void)context;
    fail_msg("a world holds too few bots for a beat");
    return NULL;
}

void beat_stop(Beat *beat) {
    (void)beat;
}

Network *network_create(uv_loop_t *loop) {
    (void)loop;
    return NULL;
}

void network_close(Network *network) {
    (void)network;
}

Stream *stream_dial(Network *network, const DialOptions *options, const StreamHandlers *handlers,
                    void *context) {
    (void)network, (void)options;
    assert_true(simulated.stream_count < MAX_ACTORS);
    Stream *stream = &simulated.streams[simulated.stream_count++];
    *stream = (Stream){actor_connect(simulated.world, &(Casting){.keeps_bytes = true}), handlers,
                       context};
    stream->actor->ignores_pings = true;
    return stream;
}

Stream *websocket_dial(Network *network, const DialOptions *options, const StreamHandlers *handlers,
                       void *context) {
    return stream_dial(network, options, handlers, context);
}

Footprint *stream_footprint(Stream *stream) {
    return &stream->footprint;
}

void stream_prefetch(const Stream *stream) {
    (void)stream;
}

void stream_send(Stream *stream, Bytes bytes) {
    actor_send_bytes(stream->actor, bytes.data, bytes.size);
}

void stream_close(Stream *stream) {
    stream->is_closed = true;
    actor_kill(stream->actor);
}

void stream_abort(Stream *stream) {
    actor_reset_link(stream->actor);
    stream_close(stream);
}

bool stream_is_to_loopback(const Stream *stream) {
    (void)stream;
    return true;
}

bool stream_is_private(const Stream *stream) {
    (void)stream;
    return true;
}

ServerProof stream_proof(const Stream *stream) {
    (void)stream;
    return (ServerProof){0};
}

static void deliver(Stream *stream) {
    if (stream->is_closed) return;
    Actor *actor = stream->actor;
    if (!stream->is_open) {
        stream->is_open = true;
        stream->handlers->opened(stream->context);
    } else if (actor->received.size > 0) {
        Buffer bytes = actor->received;
        actor->received = (Buffer){0};
        stream->handlers->received(stream->context, buffer_bytes(&bytes));
        buffer_free(&bytes);
    } else if (!actor->wire) {
        stream_close(stream);
        stream->handlers->closed(stream->context, "The server closed the link.", false);
    }
}

void stand_ins_run(Micros span) {
    World *world = simulated.world;
    Ticker *ticker = &simulated.ticker;
    for (Micros end = world->now + span; world->now < end;) {
        world_step(world, min_micros(end, ticker->deadline));
        if (ticker->deadline <= world->now) {
            ticker->deadline = NEVER;
            ticker->due(ticker->context);
        }
        for (int i = 0; i < simulated.stream_count; i++) deliver(&simulated.streams[i]);
    }
}
