#include "client/bot/load/player.h"

#include <string.h>

/* A placement sent ahead of its pair waits at the server, so it cannot be timed. A thin client
 * therefore holds back one in this many until it sees the pair. */
enum { TIMED_PAIR_INTERVAL = 4 };

static bool play_predicted(LoadPlayer *player) {
    LoadContext *shared = player->shared;
    const Board *board = client_board(player->client);
    Situation situation;
    if (!board || client_has_placed(player->client, board->pair_number) ||
        !client_situation(player->client, shared->now, &situation))
        return false;
    return client_place(player->client, situation.pair_number,
                        ai_choose_quickly(&situation, &shared->random));
}

static bool play_thin(LoadPlayer *player) {
    LoadContext *shared = player->shared;
    const BoardView *view = &player->views[player->seat];
    bool in_control = view->phase == PHASE_CONTROL;
    Situation situation;
    if ((!in_control && view->pair_number % TIMED_PAIR_INTERVAL == 0) ||
        client_has_placed(player->client, view->pair_number) ||
        !client_situation(player->client, shared->now, &situation))
        return false;
    /* Garbage still to fall could put a placement out of reach. */
    if (!in_control && situation.own.tray.waiting + situation.own.tray.ready > 0) return false;
    if (!client_place(player->client, situation.pair_number,
                      ai_choose_quickly(&situation, &shared->random)))
        return false;
    if (in_control) relay_meter_placed(&player->relay, situation.pair_number, shared->now);
    return true;
}

bool load_player_play(LoadPlayer *player) {
    const ClientState *state = client_state(player->client);
    player->has_played |= state->counters.pieces > 0;
    if (state->link != LINK_ONLINE || !state->has_round || state->has_result) return false;
    return player->shared->plan->thin ? play_thin(player) : play_predicted(player);
}

bool load_player_round_is_over(const LoadPlayer *player) {
    const BoardView *views = player->views;
    const ClientState *state = client_state(player->client);
    return !state->has_round || state->has_result || views[0].death_tick != NO_TICK ||
           views[1].death_tick != NO_TICK;
}

void load_player_steered(LoadPlayer *player, const Board *board) {
    relay_meter_steered(&player->relay, board, player->shared->now);
}

static void time_opponents_moves(LoadPlayer *player) {
    if (strcmp(player->round_id, player->opponent->round_id) != 0) return;
    relay_meter_seen(&player->opponent->relay, &player->views[!player->seat], &player->rules,
                     player->shared->now, &player->shared->meters.relay);
}

static void mark_for_spectators(LoadPlayer *player, Tick tick) {
    if (player->trail)
        trail_mark(player->trail, player->round_id, tick, spectator_delay_of(player->client),
                   player->shared->now);
}

static void take_snapshot(LoadPlayer *player, const Snapshot *snapshot) {
    if (strcmp(player->round_id, snapshot->round_id) != 0) player->relay = (RelayMeter){0};
    TEXT_COPY(player->round_id, snapshot->round_id);
    player->rules = snapshot->rules;
    player->seat = snapshot->your_seat == 1;
    for (int seat = 0; seat < MIN_SEATS; seat++) player->views[seat] = snapshot->seats[seat].view;
    time_opponents_moves(player);
    if (snapshot->tick == 0) mark_for_spectators(player, 0);
}

static void take_diff(LoadPlayer *player, const ViewDiff *diff) {
    if (diff->seat >= MIN_SEATS) return;
    view_apply(&player->views[diff->seat], diff);
    if (diff->seat != player->seat) time_opponents_moves(player);
    mark_for_spectators(player, player->views[diff->seat].tick);
}

/* Counts a round once, whichever of its players gets the result first. */
static void count_round(LoadPlayer *player, const Result *result) {
    if (strcmp(player->counted_round_id, result->round_id) == 0) return;
    TEXT_COPY(player->counted_round_id, result->round_id);
    TEXT_COPY(player->opponent->counted_round_id, result->round_id);
    player->shared->meters.rounds++;
}

static void count_forfeit(LoadPlayer *player, const SetResult *result) {
    if (result->forfeit && strcmp(result->winner, client_state(player->client)->name) == 0)
        player->shared->meters.forfeits++;
}

void load_player_receive(LoadPlayer *player, const Message *message) {
    switch (message->type) {
    case MESSAGE_SNAPSHOT: take_snapshot(player, &message->snapshot); break;
    case MESSAGE_DIFF: take_diff(player, &message->diff); break;
    case MESSAGE_RESULT: count_round(player, &message->result); break;
    case MESSAGE_SET_RESULT: count_forfeit(player, &message->set_result); break;
    default: break;
    }
}
