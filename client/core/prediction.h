/* The player's own board, run ahead of the server with the same game code, and checked by it. */
#pragma once

#include "client/core/client.h"
#include "client/core/forecast.h"
#include "client/core/mirror.h"
#include "common/ai/autopilot.h"

enum { UNCONFIRMED_LOCKS = MAX_PREVIEWS + 2 };

typedef struct {
    /* Given once. */
    const ClientHost *host;
    ClientCounters *counters;
    Mirror *mirror;
    Buffer *out;

    bool is_active;
    bool is_held; /* for a pair or garbage columns that the server has yet to give */
    bool was_held;
    int32_t round;
    Board board;
    BoardView view;
    Autopilot pilot;
    Forecast forecast;
    int order_pair, column_order;

    Buffer inputs;       /* actions that the server has not yet confirmed by a lock */
    size_t inputs_given; /* to the board, which is fewer than all while it replays them */
    Tick said;           /* the server has been told every action before this tick */
    Tick spawn_tick;
    Tick drop_tick; /* of the last garbage, or lack of it, that it took on its own forecast */
    Tick counted;   /* the counters cover the ticks before this */
    Tick end_tick;  /* the round's last, as far as is known */
    struct SeenLock {
        int pair;
        Placement placement; /* where the player first saw it lock */
        int32_t hash;
    } locks[UNCONFIRMED_LOCKS];

    bool awaits_state;  /* it may be wrong, for a known cause, until the server's state comes */
    bool has_new_link;  /* so the server has forgotten the inputs that it had not applied */
    bool lost_an_input; /* refused by the server, so that replaying would be wrong */
} Prediction;

void prediction_free(Prediction *prediction);

/* Starts, or starts again, from the server's state, which follows the mirror's snapshot.
 * False when the two do not agree. */
bool prediction_take_state(Prediction *prediction, const OwnState *state, int32_t round, Tick now);
void prediction_take_lock(Prediction *prediction, const Locked *locked);
void prediction_take_chain(Prediction *prediction, const ChainNotice *chain);
/* After the mirror has taken it. */
void prediction_take_diff(Prediction *prediction, const ViewDiff *diff);

/* Runs the ticks before `now`, and writes their inputs to `out`. */
void prediction_run(Prediction *prediction, Tick now);
/* The first tick that cannot be put off, or INT32_MAX. */
Tick prediction_next_tick(const Prediction *prediction);

/* As client_act and client_place. */
bool prediction_act(Prediction *prediction, Action action);
bool prediction_place(Prediction *prediction, int pair_number, Placement placement);

static inline const Rules *prediction_rules(const Prediction *prediction) {
    return &prediction->mirror->scene.rules;
}

/* For prediction's own files. */
typedef struct {
    Tick tick;
    int32_t pair;
    Action action;
} KeptInput;

/* Runs one tick, with `live` asking the player and the pilot first. False when it must wait. */
bool prediction_step(Prediction *prediction, bool live);
void prediction_give_inputs(Prediction *prediction);
void prediction_find_end(Prediction *prediction);
void prediction_ask_for_state(Prediction *prediction);
