/* When one thread's clients connect, rejoin and are cut. */
#pragma once

#include "client/bot/load/run.h"

/* Zeroed but for `run`, it does nothing. */
typedef struct {
    LoadRun *run;
    LoadRole entering;
    int started;
    Micros entry_began_at;    /* 0 before any role has entered */
    Micros began_at, ends_at; /* of the time measured */
    int64_t rejoins, cuts;    /* so far, of all threads together */
} Schedule;

/* Starts the clients of `role`, spread over the plan's ramp. */
void schedule_enter(Schedule *schedule, LoadRole role, Micros now);
void schedule_measure(Schedule *schedule, Micros now);
void schedule_stop(Schedule *schedule);
/* Does what is due. Call it at each pulse. */
void schedule_run(Schedule *schedule);
