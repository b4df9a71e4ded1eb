/* A queue of small jobs that come in bursts, such as accepts and handshakes. They are done in
 * order, a slice at a time between polls, and never just before the loop must be free. */
#pragma once

#include <uv.h>

#include "common/base/list.h"

typedef struct Chore {
    ListNode node; /* list_remove cancels it */
    void (*run)(struct Chore *chore);
} Chore;

typedef struct {
    uv_idle_t idle; /* its owner closes it */
    ListNode waiting;
    Micros deadline;
    Micros longest; /* the time that the slowest recent chore took */
    int done;       /* chores since the deadline last moved */
    bool overdue;   /* chores waited through the last deadline, and none has run since */
} Chores;

void chores_init(Chores *chores, uv_loop_t *loop);
/* A chore that is already waiting keeps its place. */
void chores_add(Chores *chores, Chore *chore);
/* The same, but ahead of those that are waiting. */
void chores_add_first(Chores *chores, Chore *chore);
/* Sets when the loop must next be free. One waiting chore runs however near that is, so that
 * chores still advance on a loop that is never idle. */
void chores_yield_at(Chores *chores, Micros deadline);
bool chores_are_running(const Chores *chores);
