/* When one thread's clients connect, rejoin and are cut, and when its visitors come. */
#pragma once

#include "client/bot/load/run.h"
#include "client/bot/load/visitors.h"

/* Zeroed but for `run` and `visitors`, it does nothing. */
typedef struct {
    LoadRun *run;
    Visitors visitors;
    LoadRole entering;
    int started;
    Micros entry_began_at;         /* 0 before any role has entered */
    Micros began_at, ends_at;      /* of the time measured */
    int64_t rejoins, cuts, visits; /* so far, of all threads together */
} Schedule;

/* Starts the clients of `role`, spread over the plan's ramp. */
void schedule_enter(Schedule *schedule, LoadRole role, Micros now);
void schedule_measure(Schedule *schedule, Micros now);
/* Begins the visits that are still due, and after those no more visits, rejoins or cuts. */
void schedule_stop(Schedule *schedule);
/* Does what is due. Call it at each pulse. */
void schedule_run(Schedule *schedule);
