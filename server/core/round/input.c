#include "server/core/round/input.h"

#include "server/core/round/show.h"

static bool give(LiveRound *live, int seat, Action action, int late_ticks) {
    Board *board = &live->round.boards[seat];
    MoveLog *moves = &live->seats[seat].moves;
    if (moves->count >= MAX_ACTIONS_PER_ROUND || !board_act(board, action)) return false;
    move_log_add(moves, &live->context->chunks, (Move){board->tick, late_ticks, (int32_t)action});
    return true;
}

static bool deny_crowding(Denial *denial) {
    return DENY(denial, ERROR_TOO_MANY_ACTIONS,
                "Those actions came faster than the rules allow, and were dropped.");
}

static void give_stamped(LiveRound *live, int seat, StampedAction stamped) {
    const Board *board = &live->round.boards[seat];
    LiveSeat *own = &live->seats[seat];
    Late late = {stamped.pair, stamped.tick, board->tick - stamped.tick, false};
    bool is_falling = board->phase == PHASE_CONTROL && board->pair_number == stamped.pair;
    late.applied = is_falling && give(live, seat, stamped.action, late.late_ticks);
    if (late.late_ticks > 0 || !is_falling) {
        live_round_tell_late(live, seat, &late);
    } else if (!late.applied && !own->owes_state) {
        Denial denial;
        (void)deny_crowding(&denial);
        channel_refuse(own->viewer, MESSAGE_INPUT, &denial);
        own->owes_state = true;
    }
}

static bool steer(LiveRound *live, int seat, Placement placement, Denial *denial) {
    const Board *board = &live->round.boards[seat];
    LiveSeat *own = &live->seats[seat];
    if (!autopilot_steer(&own->pilot, board, &live->round.rules, placement))
        return DENY(denial, ERROR_UNREACHABLE,
                    "Pair %d cannot reach column %d with rotation %d. Choose another place.",
                    board->pair_number, placement.column, placement.rotation);
    if (own->viewer)
        encode_placed(channel_out(own->viewer), &(Place){live->number, board->pair_number,
                                                         placement.column, placement.rotation});
    return true;
}

/* A pair is shown in control a tick before the board runs it, so a request can come in between.
 * The pair's booking is carried out first, or that request would replace it. */
static void start_booked_route(LiveRound *live, int seat) {
    const Board *board = &live->round.boards[seat];
    LiveSeat *own = &live->seats[seat];
    Denial denial;
    if (autopilot_take_booking(&own->pilot, board) &&
        !steer(live, seat, own->pilot.booked, &denial))
        channel_refuse(own->viewer, MESSAGE_PLACE, &denial);
}

static void give_piloted(LiveRound *live, int seat) {
    const Board *board = &live->round.boards[seat];
    LiveSeat *own = &live->seats[seat];
    start_booked_route(live, seat);
    for (Action action; autopilot_take_action(&own->pilot, board, &action);)
        give(live, seat, action, 0);
}

void live_round_give_actions(LiveRound *live, int seat) {
    const Board *board = &live->round.boards[seat];
    LiveSeat *own = &live->seats[seat];
    if (!own->clock.stamped) {
        give_piloted(live, seat);
        return;
    }
    if (board->control.soft_drop && board_clock_is_unheard(&own->clock, board) &&
        give(live, seat, ACTION_SOFT_DROP_OFF, 0))
        live_round_tell_late(live, seat,
                             &(Late){board->pair_number, board->tick, WINDOW_TICKS, false});
    for (StampedAction stamped; board_clock_take(&own->clock, board->tick, &stamped);)
        give_stamped(live, seat, stamped);
}

static bool is_playing(const LiveRound *live, int seat) {
    return !live_round_is_over(live) && live->round.boards[seat].phase != PHASE_DEAD;
}

/* Between pairs a board may have rested, with nothing to do but count. An action's lateness is
 * measured from its tick, which must therefore be the round's. */
static void count_rested_ticks(LiveRound *live, int seat) {
    Board *board = &live->round.boards[seat];
    if (board->phase != PHASE_CONTROL)
        board->tick =
            max_int(board->tick, min_int(live_round_now(live),
                                         board->phase_end - (board->phase == PHASE_SPAWN)));
}

bool live_round_input(LiveRound *live, int seat, const Input *input, Denial *denial) {
    LiveSeat *own = &live->seats[seat];
    if (!own->clock.stamped)
        return DENY(denial, ERROR_OUT_OF_PLACE,
                    "Stamped inputs need a hello that says the client predicts.");
    /* An honest client sends these whenever a round ends before it hears so. */
    if (input->round != live->number || !is_playing(live, seat)) return true;

    /* By the true time, as a server that is catching up has not yet run every tick that is due. */
    const Context *context = live->context;
    int64_t due = micros_to_ticks(context->now - context->origin) - live->start_tick;
    Tick now = due < LAST_TICK ? (Tick)due : LAST_TICK;
    /* An honest client also sends inputs into a hold, which may even have been released by now. */
    if (live->hold || (own->was_cut_off && now < live->go_tick - EARLIEST_TICKS)) return true;

    count_rested_ticks(live, seat);
    StampStatus status = board_clock_hear(&own->clock, input, now);
    if (status == STAMP_TAKEN) return true;
    own->owes_state = true;
    if (status == STAMP_CROWDED) return deny_crowding(denial);
    if (status == STAMP_BACKWARDS)
        return DENY(denial, ERROR_STAMP_BACKWARDS, "Tick %d is before tick %d, which you sent.",
                    input->tick, own->clock.heard - 1);
    return DENY(denial, ERROR_STAMP_IN_FUTURE,
                "Tick %d is over %d ticks ahead of the round, which is at %d. Check your clock.",
                input->tick, EARLIEST_TICKS, now);
}

static bool takes_unstamped(const LiveRound *live, int seat, Denial *denial) {
    if (live->seats[seat].clock.stamped)
        return DENY(denial, ERROR_OUT_OF_PLACE, "A client that predicts sends stamped inputs.");
    return is_playing(live, seat) || DENY(denial, ERROR_STALE_PAIR, "Your round is over.");
}

bool live_round_act(LiveRound *live, int seat, Action action, Denial *denial) {
    if (!takes_unstamped(live, seat, denial)) return false;
    if (live->hold) return true;
    if (live->round.boards[seat].phase != PHASE_CONTROL)
        return DENY(denial, ERROR_STALE_PAIR, "No pair is falling. Wait for the next one.");
    start_booked_route(live, seat);
    autopilot_drop_route(&live->seats[seat].pilot);
    return give(live, seat, action, 0) || deny_crowding(denial);
}

bool live_round_place(LiveRound *live, int seat, const Place *place, Denial *denial) {
    if (!takes_unstamped(live, seat, denial)) return false;
    const Board *board = &live->round.boards[seat];
    LiveSeat *own = &live->seats[seat];
    bool in_control = board->phase == PHASE_CONTROL;
    Placement placement = {place->column, place->rotation};
    if (place->round != live->number)
        return DENY(denial, place->round < live->number ? ERROR_STALE_PAIR : ERROR_FUTURE_PAIR,
                    "This is round %d, not round %d.", live->number, place->round);
    if (place->pair < board->pair_number)
        return DENY(denial, ERROR_STALE_PAIR, "Pair %d has locked. Place pair %d.", place->pair,
                    board->pair_number);
    if (place->pair > board->pair_number + in_control)
        return DENY(denial, ERROR_FUTURE_PAIR, "Pair %d is too far ahead. Place pair %d.",
                    place->pair, board->pair_number);
    if (!placement_is_legal(placement))
        return DENY(denial, ERROR_ILLEGAL_PLACEMENT,
                    "Column %d with rotation %d is outside the field: columns are 1 to 6, and "
                    "rotations 0 to 3.",
                    place->column, place->rotation);
    start_booked_route(live, seat);
    if (!in_control || place->pair > board->pair_number) {
        autopilot_book(&own->pilot, place->pair, placement);
        return true;
    }
    if (own->placements >= MAX_PLACEMENTS_PER_PAIR)
        return DENY(denial, ERROR_TOO_MANY_ACTIONS, "A pair can be placed at most %d times.",
                    MAX_PLACEMENTS_PER_PAIR);
    own->placements++;
    return steer(live, seat, placement, denial);
}
