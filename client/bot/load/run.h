/* One thread's clients of a load run. Each is woken only when it has something to do. */
#pragma once

#include "client/bot/load/beat.h"
#include "client/bot/load/client.h"

#define PULSE_INTERVAL (10 * MILLISECOND)

enum { MONITOR_THREAD = -1 };

typedef struct {
    LoadContext shared;
    int thread; /* which share of the plan's bots it has. MONITOR_THREAD has only the monitor. */
    void (*pulse)(void *owner); /* called every PULSE_INTERVAL */
    Alarm pulse_alarm;
    Micros pulse_cpu; /* the thread's CPU time at the last pulse */

    Beat *beat; /* with many bots it takes the place of the ticker; otherwise NULL */

    LoadClient *clients[ROLE_COUNT];
    int counts[ROLE_COUNT];
    LoadPlayer *players;
    FeedMeter *feeds;
} LoadRun;

/* The caller has set `thread`, `pulse`, and `shared` as far as `trails`. Starts no client. */
void load_run_start(LoadRun *run, uv_loop_t *loop);
/* Stops every client. The loop must then run to its end. Do not call it from `stats`. */
void load_run_stop(LoadRun *run);
void load_run_free(LoadRun *run);
/* For MONITOR_THREAD. Asks the server for its figures. False if the request could not be made. */
bool load_run_ask_stats(LoadRun *run);
