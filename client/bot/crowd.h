/* The connections of a load run. They share one loop, one timer and one read buffer, and each is
 * woken only when its client has something to do. */
#pragma once

#include "client/bot/load_run.h"
#include "client/bot/relay_meter.h"
#include "client/bot/wheel.h"
#include "client/core/client.h"
#include "common/io/ticker.h"

typedef struct Crowd Crowd;

typedef enum {
    ROLE_PLAYER,
    ROLE_SPECTATOR,
    ROLE_IDLE,
    ROLE_MONITOR, /* asks for the server's figures, with no lag added */
    ROLE_COUNT,
} Role;

/* What a player adds to a connection: see duellist.h. */
typedef struct Duellist Duellist;

typedef struct {
    Alarm alarm;
    Crowd *crowd;
    Role role;
    int number;     /* among those of its role */
    Client *client; /* NULL before it enters and after it has gone */
    Stream *stream;
    DelayLine up, down;
    Micros knock_at; /* when to ask for its room, or NEVER */
    bool is_linked;  /* as far as the client knows */
    bool has_failed; /* it was refused, or has given up */
    Duellist *duellist;
} Visitor;

/* What is counted as it happens, and cleared when measuring starts. */
typedef struct {
    uint64_t rounds, forfeits, errors;
    Histogram relay, own_lag;
} CrowdMeters;

struct Crowd {
    const LoadPlan *plan;
    void *context;
    void (*pulse)(void *context);                     /* every CROWD_PULSE */
    void (*stats)(void *context, const Stats *stats); /* the answer to crowd_ask_stats */

    Visitor *visitors[ROLE_COUNT];
    int counts[ROLE_COUNT];
    Duellist *duellists;
    int tag; /* in every name, so that two runs can share a server */

    Network *network;
    Unpacker unpacker;
    Buffer arrived, departing;
    Random random;
    Micros now; /* as of the latest wake */

    Wheel wheel;
    Alarm pulse_alarm;
    Ticker *ticker;
    Micros ticker_deadline;

    ClientCounters departed[ROLE_COUNT]; /* of clients that are no more */
    CrowdMeters meters;
    Problem last_error;
};

#define CROWD_PULSE (10 * MILLISECOND)

/* The caller has set the first four members. Nobody has entered yet. */
void crowd_start(Crowd *crowd, uv_loop_t *loop);
/* Everyone leaves. Not from inside `stats`. The loop must then run to its end. */
void crowd_stop(Crowd *crowd);
void crowd_free(Crowd *crowd);
void crowd_wake_at(Crowd *crowd, Alarm *alarm, Micros due);
/* All that those of `role` have counted since the start. */
ClientCounters crowd_counters(const Crowd *crowd, Role role);
/* How many of `role` are online and where they should be. */
int crowd_count_in_place(const Crowd *crowd, Role role);
bool crowd_ask_stats(Crowd *crowd);
void counters_add(ClientCounters *total, const ClientCounters *more);

void visitor_enter(Visitor *visitor);
void visitor_leave(Visitor *visitor);
/* Breaks the link as a pulled cable would. The client resumes by itself. */
void visitor_cut(Visitor *visitor);
/* Does all that is due, and sets the alarm for what is next. */
void visitor_run(Visitor *visitor);
bool visitor_is_in_place(const Visitor *visitor);
