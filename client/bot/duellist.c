#include "client/bot/duellist.h"

#include <string.h>

/* A placement sent ahead waits at the server, and its journey cannot be timed. So a thin client
 * holds back one in this many until it sees the pair. */
enum { TIMED_PAIR_INTERVAL = 4 };

static bool play_predicted(Visitor *visitor) {
    Crowd *crowd = visitor->crowd;
    const Board *board = client_board(visitor->client);
    Situation situation;
    if (!board || client_has_placed(visitor->client, board->pair_number) ||
        !client_situation(visitor->client, crowd->now, &situation))
        return false;
    return client_place(visitor->client, situation.pair_number,
                        ai_choose_quickly(&situation, &crowd->random));
}

static bool play_thin(Visitor *visitor) {
    Crowd *crowd = visitor->crowd;
    Duellist *duellist = visitor->duellist;
    const BoardView *view = &duellist->views[duellist->seat];
    bool in_control = view->phase == PHASE_CONTROL;
    Situation situation;
    if ((!in_control && view->pair_number % TIMED_PAIR_INTERVAL == 0) ||
        client_has_placed(visitor->client, view->pair_number) ||
        !client_situation(visitor->client, crowd->now, &situation))
        return false;
    /* Garbage still to fall could put a placement out of reach. */
    if (!in_control && situation.own.tray.waiting + situation.own.tray.ready > 0) return false;
    if (!client_place(visitor->client, situation.pair_number,
                      ai_choose_quickly(&situation, &crowd->random)))
        return false;
    if (in_control) relay_meter_placed(&duellist->relay, situation.pair_number, crowd->now);
    return true;
}

bool duellist_play(Visitor *visitor) {
    const ClientState *state = client_state(visitor->client);
    visitor->duellist->has_played |= state->counters.pieces > 0;
    if (state->link != LINK_ONLINE || !state->has_round || state->has_result) return false;
    return visitor->crowd->plan->thin ? play_thin(visitor) : play_predicted(visitor);
}

bool duellist_round_is_over(const Visitor *visitor) {
    const BoardView *views = visitor->duellist->views;
    const ClientState *state = client_state(visitor->client);
    return !state->has_round || state->has_result || views[0].death_tick != NO_TICK ||
           views[1].death_tick != NO_TICK;
}

void duellist_steered(Visitor *visitor, const Board *board) {
    relay_meter_steered(&visitor->duellist->relay, board, visitor->crowd->now);
}

static void show_rival(Visitor *visitor) {
    Duellist *duellist = visitor->duellist;
    if (strcmp(duellist->round_id, duellist->rival->round_id) != 0) return;
    relay_meter_seen(&duellist->rival->relay, &duellist->views[!duellist->seat], &duellist->rules,
                     visitor->crowd->now, &visitor->crowd->meters.relay);
}

static void take_snapshot(Visitor *visitor, const Snapshot *snapshot) {
    Duellist *duellist = visitor->duellist;
    if (strcmp(duellist->round_id, snapshot->round_id) != 0) duellist->relay = (RelayMeter){0};
    TEXT_COPY(duellist->round_id, snapshot->round_id);
    duellist->rules = snapshot->rules;
    duellist->seat = snapshot->your_seat == 1;
    for (int seat = 0; seat < MIN_SEATS; seat++) duellist->views[seat] = snapshot->seats[seat].view;
    show_rival(visitor);
}

static void take_diff(Visitor *visitor, const ViewDiff *diff) {
    Duellist *duellist = visitor->duellist;
    if (diff->seat >= MIN_SEATS) return;
    view_apply(&duellist->views[diff->seat], diff);
    if (diff->seat != duellist->seat) show_rival(visitor);
}

/* Either player may be the first, or the only one, to hear of it. */
static void count_round(Visitor *visitor, const Result *result) {
    Duellist *duellist = visitor->duellist;
    if (strcmp(duellist->counted_round_id, result->round_id) == 0) return;
    TEXT_COPY(duellist->counted_round_id, result->round_id);
    TEXT_COPY(duellist->rival->counted_round_id, result->round_id);
    visitor->crowd->meters.rounds++;
}

static void count_forfeit(Visitor *visitor, const SetResult *result) {
    if (result->forfeit && strcmp(result->winner, client_state(visitor->client)->name) == 0)
        visitor->crowd->meters.forfeits++;
}

void duellist_follow(Visitor *visitor, const Message *message) {
    switch (message->type) {
    case MESSAGE_SNAPSHOT: take_snapshot(visitor, &message->snapshot); break;
    case MESSAGE_DIFF: take_diff(visitor, &message->diff); break;
    case MESSAGE_RESULT: count_round(visitor, &message->result); break;
    case MESSAGE_SET_RESULT: count_forfeit(visitor, &message->set_result); break;
    default: break;
    }
}
