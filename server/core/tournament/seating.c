#include "server/core/tournament/seating.h"

#include <stdio.h>
#include <string.h>

#include "server/core/room/set_control.h"
#include "server/core/tournament/bracket/labels.h"
#include "server/core/tournament/entrant.h"
#include "server/core/tournament/match.h"
#include "server/core/tournament/table.h"

Player *seating_free_player(const Entrant *entrant) {
    Player *player = entrant_present(entrant);
    return player && !player_is_in_set(player) ? player : NULL;
}

/* A player who drops out of a set has as long to come back as they had to come at all. */
static int seat_hold_seconds(const Tournament *tournament) {
    int usual = tournament->table->context->limits.seat_hold_seconds;
    int no_show = tournament->plan.no_show_seconds;
    return usual == 0 || no_show == 0 ? 0 : max_int(usual, no_show);
}

static Room *open_room(Tournament *tournament, const Match *match) {
    RoomTable *rooms = tournament->table->lobby->rooms;
    char key[SET_ROOM_SIZE];
    match_room_key(tournament, match->set, key);
    /* A set that was reopened may find its first room still there. */
    Room *room = room_table_find(rooms, key);
    if (room) return room;

    SetLabel label = bracket_label(tournament->bracket, match->set);
    char title[ROOM_NAME_SIZE];
    text_copy(title, sizeof title - strlen(label.text) - 1, tournament->plan.title);
    snprintf(title + strlen(title), sizeof title - strlen(title), " %s", label.text);
    RoomSettings settings = match_settings(tournament, match->set);
    room = room_create_with_keys(rooms, ROOM_TOURNAMENT, title, key, "", &settings);
    snprintf(room->tag, sizeof room->tag, "%s/%s", tournament->id, label.text);
    return room;
}

bool seating_seat(Tournament *tournament, Match *match, int side, Player *player) {
    Lobby *lobby = tournament->table->lobby;
    Room *room = match_room(tournament, match);
    if (!room) room = open_room(tournament, match);
    match->room = room->id;
    room->hold_seconds = seat_hold_seconds(tournament);
    if (room->set || room->closing) return false;
    if (room->chairs[side].player == player) return true;

    if (room->chairs[side].player)
        lobby_send_back(lobby, room->chairs[side].player, FATE_REMOVED, LOBBY_ROOM_CLOSED,
                        "That room is needed for another set.");
    lobby_recall(lobby, player, FATE_LEFT);
    list_remove(&player->node);
    room_seat_at(room, player, side);
    return true;
}

Match *seating_match_of(const TournamentTable *table, const Room *room, Tournament **tournament) {
    char id[sizeof room->tag];
    TEXT_COPY(id, room->tag);
    char *slash = strchr(id, '/');
    if (slash) *slash = '\0';
    *tournament = slash && room->kind == ROOM_TOURNAMENT ? table_find(table, id) : NULL;
    if (!*tournament || !(*tournament)->bracket) return NULL;
    int set = bracket_find((*tournament)->bracket, slash + 1);
    return set == NO_SET ? NULL : (*tournament)->matches[set];
}

void seating_adopt(TournamentTable *table, Room *room) {
    if (room->kind != ROOM_TOURNAMENT) return;
    Tournament *tournament;
    Match *match = seating_match_of(table, room, &tournament);
    for (int chair = 0; tournament && chair < MIN_SEATS; chair++) {
        const Player *player = room->chairs[chair].player;
        Entrant *entrant = player ? entrant_named(tournament, player->name) : NULL;
        if (entrant) entrant->player = player->id;
    }
    if (!room->set) return;
    bool is_known = match && strcmp(match->set_id, set_record(room)->id) == 0;
    if (!is_known || !match->is_begun) {
        set_overrule(room, is_known ? match_side_of(match, match->recorded_winner) : NO_SEAT);
        return;
    }
    match->room = room->id;
    room->hold_seconds = seat_hold_seconds(tournament);
}
