/* What the clients of one thread share: one timer, one read buffer and one set of meters. */
#pragma once

#include "client/bot/load/feed_meter.h"
#include "client/bot/load/plan.h"
#include "client/bot/load/timer_wheel.h"
#include "client/core/client.h"
#include "common/base/histogram.h"
#include "common/io/ticker.h"

/* A bot that is late by under a tick changes little. */
#define HARMLESS_OWN_LAG (SECOND / TICKS_PER_SECOND)

/* Counted as things happen, and cleared when measuring starts. */
typedef struct {
    uint64_t rounds, forfeits, errors;
    Histogram relay, own_lag;
    FeedLag feed;
    Micros thread_cpu;
    Micros behind,
        held_up; /* its lag that was not harmless; the part in which it was not running */
    uint64_t page_failures, page_bytes;
    Histogram page_times;
} LoadMeters;

typedef struct {
    const LoadPlan *plan;
    void *owner;
    void (*stats)(void *owner, const Stats *stats); /* the server has sent its figures */
    int tag;       /* part of every name, so that two runs can share a server */
    Trail *trails; /* one for each watched duel, of whatever thread */

    Network *network;
    Unpacker unpacker;
    Buffer arrived, departing;
    Random random;
    Micros now; /* when a client was last woken */

    TimerWheel wheel;
    Ticker *ticker;
    Micros ticker_deadline;

    ClientCounters departed[ROLE_COUNT]; /* the totals of clients that have stopped */
    LoadMeters meters;
    Problem last_error;
    Micros last_error_at;
} LoadContext;

/* Sets the alarm, and brings the shared timer forward if need be. NEVER clears the alarm. */
void load_context_wake_at(LoadContext *shared, Alarm *alarm, Micros due);
void load_context_keep_error(LoadContext *shared, const char *text);
/* How long the client's room holds back what its spectators see. */
Micros spectator_delay_of(const Client *client);
void counters_add(ClientCounters *total, const ClientCounters *more);
