/* The people and programs in a simulated world. */
#pragma once

#include "tests/sim/world.h"

Actor *actor_start(World *world, const Casting *casting);
#define ACTOR(world, ...) actor_start(world, &(Casting){__VA_ARGS__})
/* A connection that has said nothing. */
Actor *actor_connect(World *world, const Casting *casting);
/* A bare connection that has said hello, and had its answer. It joins its casting's room. */
Actor *actor_greet(World *world, const Casting *casting);
#define BARE(world, ...) actor_greet(world, &(Casting){__VA_ARGS__})

/* Ends its process, so that its socket closes. */
void actor_kill(Actor *actor);
/* Both ends see the link reset. */
void actor_reset_link(Actor *actor);
/* Only the client sees it. */
void actor_lose_link(Actor *actor);

/* Puts bytes on its link as they are. Those below are framed, if the link is a WebSocket. */
void actor_write(Actor *actor, Bytes bytes);
void actor_send_bytes(Actor *actor, const void *data, size_t size);
void actor_send(Actor *actor, MessageType type, const void *members);
#define SEND(actor, TYPE, Struct, ...) actor_send(actor, MESSAGE_##TYPE, &(Struct){__VA_ARGS__})
/* Sends, then gives the answer time to come. */
#define ASK(actor, ...) (SEND(actor, __VA_ARGS__), world_run((actor)->world, 100 * MILLISECOND))

/* The latest of a type, which must have come. */
const Message *actor_latest(const Actor *actor, MessageType type);
#define LATEST(actor, TYPE, member) (&actor_latest(actor, MESSAGE_##TYPE)->member)

/* Checks that this error has come since the last such check, and that its sentence has `words`. */
void actor_expect_error(Actor *actor, ErrorCode code, const char *words);

static inline const ClientState *state_of(const Actor *actor) {
    return client_state(actor->client);
}

static inline const ClientCounters *counters_of(const Actor *actor) {
    return &state_of(actor)->counters;
}

/* Its own clock, which is not the world's. */
Micros actor_now(const Actor *actor);
Micros actor_due(const Actor *actor);
void actor_run(Actor *actor);

/* brain.c */
void brain_control(void *context, const Board *board);
void brain_think(Actor *actor);

#define SETTINGS_OF(...)                                                       \
    {                                                                          \
        (int32_t)(sizeof((NamedValue[]){__VA_ARGS__}) / sizeof(NamedValue)), { \
            __VA_ARGS__                                                        \
        }                                                                      \
    }
#define LAG(round_trip_ms) \
    { .delay = (round_trip_ms)*MILLISECOND / 2 }
/* The worst that is promised to change nothing. */
#define ROUGH_WEATHER \
    { 60 * MILLISECOND, 30 * MILLISECOND, 300 * MILLISECOND, false }
