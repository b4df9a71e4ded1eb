#include "server/core/round/live_round.h"

#include <assert.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/round/input.h"
#include "server/core/round/show.h"

static LiveRound *allocate_for(int seats) {
    static_assert(sizeof(LiveSeat) % alignof(LiveRound) == 0, "A round follows its seats.");
    LiveSeat *first =
        allocate((size_t)seats * sizeof *first + offsetof(LiveRound, round) + round_size(seats));
    LiveRound *live = (LiveRound *)(void *)(first + seats);
    live->seats = first;
    return live;
}

LiveRound *live_round_create(Context *context, const Rules *rules, int seats, int32_t number) {
    assert(rule_set_allows_window(rules_set(rules), WINDOW_TICKS));
    LiveRound *live = allocate_for(seats);
    live->context = context;
    live->start_tick = context->tick + COUNTDOWN_TICKS;
    live->started_at = context_unix_seconds(context);
    live->number = number;
    context_random_text(context, ROUND_ID_ALPHABET, live->id, ROUND_ID_SIZE - 1);
    frame_queue_init(&live->frames, seats);

    uint8_t seed[SEED_BYTES];
    context_random(context, seed, sizeof seed);
    seed_hash(seed, live->seed_hash);
    Dealer dealer;
    dealer_init(&dealer, seed, rules->colours);
    Round round;
    round_init(&round, rules, seats, &dealer);
    round_copy(&live->round, &round);
    for (int seat = 0; seat < seats; seat++)
        live->seats[seat].latest = live->seats[seat].settled =
            view_of_board(&live->round.boards[seat], rules);
    return live;
}

void live_round_free(LiveRound *live) {
    if (!live) return;
    for (int seat = 0; seat < live->round.seats; seat++)
        move_log_clear(&live->seats[seat].moves, &live->context->chunks);
    frame_queue_free(&live->frames);
    free(live->seats);
}

void live_round_attach(LiveRound *live, int seat, Channel *viewer, bool predicts) {
    LiveSeat *own = &live->seats[seat];
    own->viewer = viewer;
    own->was_cut_off = false;
    if (!viewer) return;
    board_clock_reset(&own->clock, predicts);
    if (predicts) own->pilot = (Autopilot){0};
    live->predictors = (Audience)((live->predictors & ~(1 << seat)) | predicts << seat);
}

static void step_board(LiveRound *live, int seat) {
    const Board *board = &live->round.boards[seat];
    LiveSeat *own = &live->seats[seat];
    bool unheard = board_clock_is_unheard(&own->clock, board);
    if (board->phase == PHASE_CONTROL || own->clock.count > 0) live_round_give_actions(live, seat);

    BoardEvents events = round_step_board(&live->round, seat);
    if (view_may_change(&own->latest, board, &events)) live_round_tell_view(live, seat);
    if (!events.locked) return;
    own->placements = 0;
    if (unheard)
        live_round_tell_late(live, seat,
                             &(Late){board->pair_number - 1, board->tick - 1, WINDOW_TICKS, false});
    live_round_tell_lock(live, seat);
}

void live_round_step_board(LiveRound *live, int seat) {
    step_board(live, seat);
}

void live_round_resign(LiveRound *live, int seat, Fate why) {
    Board *board = &live->round.boards[seat];
    LiveSeat *own = &live->seats[seat];
    own->viewer = NULL;
    if (live_round_is_over(live) || own->exit != FATE_SURVIVED) return;
    /* A board that is behind ends at the same tick as one that is not. */
    while (board_clock_may_step(&own->clock, board, live_round_now(live), 0))
        step_board(live, seat);
    if (board->phase == PHASE_DEAD) return;
    own->exit = why;
    move_log_add(&own->moves, &live->context->chunks, (Move){board->tick, 0, MOVE_RESIGN});
    board_resign(board);
}

/* A round stands still by staying at the start of its countdown. */
static void restart_countdown(LiveRound *live) {
    int64_t start_tick = live->context->tick + COUNTDOWN_TICKS - live->go_tick;
    for (int seat = 0; seat < live->round.seats; seat++)
        live->seats[seat].state_tick -= (Tick)(start_tick - live->start_tick);
    live->start_tick = start_tick;
}

void live_round_hold(LiveRound *live, Hold cause) {
    bool stops_play = live->hold == HOLD_NONE;
    live->hold = cause;
    live->go_tick = live->round.ledger.tick;
    restart_countdown(live);
    for (LiveSeat *own = live->seats; own < live->seats + live->round.seats; own++) {
        board_clock_reset(&own->clock, own->clock.stamped);
        own->state_tick = live_round_now(live);
        own->write_tick = 0;
        own->was_cut_off |= stops_play && own->viewer;
    }
}

void live_round_skip_countdown(LiveRound *live) {
    int64_t start_tick = live->context->tick - live->go_tick;
    if (live->start_tick > start_tick) live->start_tick = start_tick;
}

bool live_round_has_locked_a_pair(const LiveRound *live) {
    for (int seat = 0; seat < live->round.seats; seat++)
        if (live->round.boards[seat].pair_number > 0) return true;
    return false;
}

void live_round_tick(LiveRound *live, Buffer *public_frames) {
    if (live->hold) {
        restart_countdown(live);
        live_round_attend_seats(live);
        return;
    }
    Round *round = &live->round;
    Tick now = live_round_now(live);
    /* At the time limit the round's clock stands still, and there is nothing left to wait for. */
    int64_t overtime = live->context->tick - live->start_tick - now;
    int window = overtime < WINDOW_TICKS ? WINDOW_TICKS - (int)overtime : 0;
    prefetch(live->frames.bytes.data, live->frames.bytes.size + CACHE_LINE_BYTES);
    for (int seat = 0; seat < round->seats; seat++) {
        prefetch(live->seats[seat].viewer, offsetof(Channel, id));
        prefetch(live->seats[seat].moves.last, 1);
    }
    for (int seat = 0; seat < round->seats; seat++) {
        live->seats[seat].told_late = false;
        while (board_clock_may_step(&live->seats[seat].clock, &round->boards[seat], now, window))
            step_board(live, seat);
    }
    if (round_settle(round)) live_round_tell_trays(live);
    live_round_publish(live, public_frames);
}

/* The round's tick at which the board next does something that shows. */
static Tick next_event_of(const LiveSeat *own, const Board *board, Tick now) {
    if (board->phase == PHASE_DEAD) return LAST_TICK;
    if (board_clock_is_unheard(&own->clock, board)) return board->tick + WINDOW_TICKS + 1;
    if (board->phase == PHASE_CONTROL || own->clock.count > 0) return now + 1;
    /* A pair appears between ticks. Any other phase ends in the tick that follows it. */
    return board->phase_end + (board->phase != PHASE_SPAWN);
}

int live_round_ticks_to_next_event(const LiveRound *live) {
    if (live->hold) return 1;
    const Round *round = &live->round;
    Tick now = live_round_now(live), next = ROUND_LIMIT_TICKS;
    bool ledger_waits = false;
    for (int seat = 0; seat < round->seats; seat++) {
        const LiveSeat *own = &live->seats[seat];
        next = min_int(next, next_event_of(own, &round->boards[seat], now));
        if (own->write_tick) next = min_int(next, own->write_tick);
        if (own->owes_state) next = min_int(next, own->state_tick);
        ledger_waits |= board_clock_is_unheard(&own->clock, &round->boards[seat]) &&
                        round->boards[seat].tick <= round->ledger.tick;
    }
    if (!ledger_waits && round->ledger.busy_tick < next) next = round->ledger.busy_tick + 1;
    /* After a hold the boards stand at different ticks, and the ledger passes each in turn. */
    if (!ledger_waits && live->frames.bytes.size > 0) return 1;
    return max_int(next - now, 1);
}

void live_round_trace(const LiveRound *live, int seat, Footprint *footprint) {
    const BoardClock *clock = &live->seats[seat].clock;
    footprint_add(footprint, live, offsetof(LiveRound, round.boards[MIN_SEATS]));
    footprint_add(footprint, &live->round.ledger, offsetof(Ledger, seat_ledgers));
    footprint_add(footprint, clock, sizeof *clock);
}

static void record_seat(const LiveRound *live, int seat, SeatResult *result) {
    const LiveSeat *own = &live->seats[seat];
    const SeatLedger *ledger = &live->round.ledger.seat_ledgers[seat];
    Fate fate = own->exit == FATE_SURVIVED ? FATE_TOPPED_OUT : own->exit;
    *result = seat_result_of_ledger(ledger, fate);
    result->flags = own->flags;
    TEXT_COPY(result->name, own->name);
}

void live_round_copy_moves(const LiveRound *live, Buffer *moves, Bytes by_seat[MAX_SEATS]) {
    size_t starts[MAX_SEATS + 1] = {0};
    buffer_reserve(moves, 1);
    for (int seat = 0; seat < live->round.seats; seat++) {
        move_log_copy(&live->seats[seat].moves, moves);
        starts[seat + 1] = moves->size;
    }
    for (int seat = 0; seat < live->round.seats; seat++)
        by_seat[seat] = (Bytes){moves->data + starts[seat], starts[seat + 1] - starts[seat]};
}

void live_round_record(const LiveRound *live, Replay *replay, Buffer *moves) {
    const Round *round = &live->round;
    *replay = (Replay){.started_at = live->started_at,
                       .rules = round->rules,
                       .result = {.round = live->number,
                                  .winner = round_winner(round),
                                  .ticks = round->ledger.tick,
                                  .seat_count = round->seats}};
    TEXT_COPY(replay->result.round_id, live->id);
    memcpy(replay->seed, round->dealer.seed, SEED_BYTES);
    memcpy(replay->seed_hash, live->seed_hash, SEED_HASH_BYTES);
    for (int seat = 0; seat < round->seats; seat++)
        record_seat(live, seat, &replay->result.seats[seat]);
    live_round_copy_moves(live, moves, replay->moves);
}
