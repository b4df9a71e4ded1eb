#include "server/core/room/set_control.h"

#include "server/core/room/put_away.h"
#include "server/core/room/set.h"
#include "server/core/room/set_hold.h"
#include "server/core/room/set_result.h"

static bool is_undecided(const Room *room) {
    return room->set && set_is_undecided(room->set);
}

const SetRecord *set_record(const Room *room) {
    return &room->set->record;
}

int set_draws_in_a_row(const Room *room) {
    const Set *set = room->set;
    int draws = 0;
    while (draws < set->winner_count && set->winners[set->winner_count - 1 - draws] == NO_SEAT)
        draws++;
    return draws;
}

void set_begin(Room *room, const int32_t *wins) {
    set_start(room, wins);
}

bool set_hold(Room *room, Hold cause) {
    if (!is_undecided(room)) return false;
    if (room_is_held(room, cause)) return true;
    room->holds |= 1U << cause;
    set_hold_apply(room);
    room_touch(room);
    if (cause == HOLD_REFEREE) room_save(room);
    return true;
}

static void restart_seat_holds(Room *room) {
    int64_t now = room->rooms->context->tick;
    for (const Chair *chair = room->chairs; chair < room->chairs + MAX_SEATS; chair++) {
        Player *player = chair->player;
        if (!player) continue;
        player->lost_tick = now;
        if (player->channel) player->channel->heard_tick = now;
    }
}

bool set_release(Room *room, Hold cause) {
    if (!is_undecided(room)) return false;
    if (!room_is_held(room, cause)) return true;
    room->holds &= ~(1U << cause);
    restart_seat_holds(room);
    set_hold_apply(room);
    room_touch(room);
    if (cause == HOLD_REFEREE) room_save(room);
    return true;
}

static void show_score(Room *room) {
    const SetRecord *record = &room->set->record;
    for (int chair = 0; chair < record->player_count; chair++)
        if (room->chairs[chair].player) room->chairs[chair].wins = record->players[chair].wins;
    room_touch(room);
}

bool set_score(Room *room, const int32_t *wins) {
    if (!is_undecided(room)) return false;
    Set *set = room->set;
    for (int chair = 0; chair < set->record.player_count; chair++)
        set->record.players[chair].wins = wins[chair];
    set->winner_count = 0;
    set->has_played_a_round = true;
    show_score(room);
    for (int chair = 0; chair < set->record.player_count; chair++)
        if (set_is_won_by(set, chair)) return set_award(room, chair);
    room_save(room);
    return true;
}

bool set_strike_round(Room *room) {
    if (!is_undecided(room)) return false;
    Set *set = room->set;
    if (set->winner_count == 0) return set_restart_round(room);
    int winner = set->winners[--set->winner_count];
    if (winner != NO_SEAT && set->record.players[winner].wins > 0)
        set->record.players[winner].wins--;
    show_score(room);
    room_save(room);
    return true;
}

bool set_restart_round(Room *room) {
    if (!is_undecided(room)) return false;
    if (room->stage != STAGE_ROUND) return true;
    set_start_round(room);
    room_save(room);
    return true;
}

bool set_overrule(Room *room, int winner) {
    if (!room->set || room->set->record.has_ended) return false;
    room->set->ruling = (Ruling){true, winner == NO_SEAT ? ENDING_VOID : ENDING_AWARDED, winner};
    if (room->stage != STAGE_SAVING) set_result_save_ruling(room);
    return true;
}

bool set_award(Room *room, int chair) {
    return is_undecided(room) && set_overrule(room, chair);
}
