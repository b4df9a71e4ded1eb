/* What a round in play is made of. live_round.h has what can be done with it. */
#pragma once

#include "common/ai/autopilot.h"
#include "common/base/prefetch.h"
#include "common/game/round.h"
#include "server/core/link/channel.h"
#include "server/core/round/board_clock.h"
#include "server/core/round/frame_queue.h"

#define ROUND_ID_ALPHABET "0123456789abcdef"

enum {
    FORESIGHT_TICKS = 12, /* how far past a player's own board the others are shown */
    MAX_ACTIONS_PER_ROUND = 40000,
    MAX_PLACEMENTS_PER_PAIR = 40,
};

typedef struct {
    Channel *viewer;  /* NULL while the player is away, and once they have left */
    bool owes_state;  /* the viewer needs a snapshot, as soon as `state_tick` allows */
    bool told_late;   /* `late` has been sent on this tick */
    bool was_cut_off; /* by a hold, so inputs from before it may still be on their way */
    Tick state_tick;  /* the earliest tick for its next snapshot */
    Tick write_tick;  /* when the moves that wait for the viewer must go, or 0 */
    BoardClock clock;
    Autopilot pilot;
    int placements; /* asked for since the last lock */
    MoveLog moves;

    Tray tray;
    char name[NAME_SIZE];
    int32_t flags;
    Fate exit;         /* why it resigned, or FATE_SURVIVED */
    BoardView latest;  /* at the board's tick */
    BoardView settled; /* at the ledger's tick */
} LiveSeat;

typedef struct {
    Context *context;
    int64_t start_tick; /* the server's, at the round's tick 0 */
    Hold hold;
    Tick go_tick; /* where its latest countdown ends */
    FrameQueue frames;
    Audience predictors;
    int32_t number;
    char id[ROUND_ID_SIZE];
    uint8_t seed_hash[SEED_HASH_BYTES];
    int64_t started_at; /* Unix seconds */
    LiveSeat *seats;    /* They lie just before this struct, in one allocation with it. */
    /* Most rounds are duels, so the allocation ends at round_size. Use round_copy, not `=`. */
    Round round;
} LiveRound;

static inline Tick live_round_now(const LiveRound *live) {
    int64_t ticks = live->context->tick - live->start_tick;
    return ticks < ROUND_LIMIT_TICKS ? (Tick)ticks : ROUND_LIMIT_TICKS;
}

static inline bool live_round_is_over(const LiveRound *live) {
    return round_is_over(&live->round);
}

/* Starts to load what a duel's tick reads. */
__attribute__((always_inline)) static inline void live_round_prefetch(const LiveRound *live) {
    const LiveSeat *seats = (const LiveSeat *)(const void *)live - MIN_SEATS;
    prefetch(seats, MIN_SEATS * sizeof *seats + offsetof(LiveRound, round.boards[MIN_SEATS]));
    prefetch(&live->round.ledger, offsetof(Ledger, seat_ledgers[MIN_SEATS]));
}
