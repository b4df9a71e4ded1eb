/* One round being played: its boards on their clocks, their inputs, and what each seat is shown.
 * It knows nothing of rooms or sets. */
#pragma once

#include "server/core/round/state.h"

/* Draws a seed and starts the countdown. The caller then names each seat and attaches it. */
LiveRound *live_round_create(Context *context, const Rules *rules, int seats, int32_t number);
/* Takes NULL. */
void live_round_free(LiveRound *live);

/* Gives a seat a connection, which live_round_show_state then starts. NULL takes it away. */
void live_round_attach(LiveRound *live, int seat, Channel *viewer, bool predicts);
void live_round_resign(LiveRound *live, int seat, Fate why);
/* Stops every board at its own tick, or with HOLD_NONE starts a countdown to go on from there. Each
 * seat must then be shown the round afresh. */
void live_round_hold(LiveRound *live, Hold cause);
/* Starts the boards now, for a round whose outcome is already certain. */
void live_round_skip_countdown(LiveRound *live);
bool live_round_has_locked_a_pair(const LiveRound *live);

/* Runs each board as far as its clock allows, and tells the seats. What has become safe for
 * anyone to see is appended to `public_frames`, which may be NULL. */
void live_round_tick(LiveRound *live, Buffer *public_frames);

/* After live_round_tick: in how many ticks it must next be called, if nothing arrives meanwhile. It
 * may be called sooner, and must be within WINDOW_TICKS. */
int live_round_ticks_to_next_event(const LiveRound *live);
/* Adds what a seat's input touches. */
void live_round_trace(const LiveRound *live, int seat, Footprint *footprint);

/* Runs one tick of one board, whatever its clock says. */
void live_round_step_board(LiveRound *live, int seat);

/* `moves` holds what `by_seat` points to. */
void live_round_copy_moves(const LiveRound *live, Buffer *moves, Bytes by_seat[MAX_SEATS]);
/* Once it is over. The result's `wins` and `saved` are left at zero. `moves` holds the replay's. */
void live_round_record(const LiveRound *live, Replay *replay, Buffer *moves);
