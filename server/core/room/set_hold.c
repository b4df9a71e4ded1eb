#include "server/core/room/set_hold.h"

#include "server/core/room/put_away.h"
#include "server/core/room/room_show.h"
#include "server/core/round/show.h"

/* A client that is just back may have a restarted server's clock still to measure. */
enum { SETTLING_TICKS = TICKS_PER_SECOND / 2 };

static Hold cause_to_show(const Room *room) {
    return room->holds ? (Hold)__builtin_ctz(room->holds) : HOLD_NONE;
}

static bool someone_is_away(const Room *room) {
    for (const Chair *chair = room->chairs; chair < room->chairs + MAX_SEATS; chair++)
        if (chair->player && player_is_away(chair->player)) return true;
    return false;
}

void set_hold_for_return(Room *room) {
    room->holds |= 1U << HOLD_RETURN;
    room->set->absent_tick = room->rooms->context->tick;
}

void set_hold_prepare(Room *room) {
    if (room_traits(room)->is_refereed && someone_is_away(room)) set_hold_for_return(room);
    if (room->holds) live_round_hold(room->live, cause_to_show(room));
}

void set_hold_apply(Room *room) {
    LiveRound *live = room->live;
    Hold cause = cause_to_show(room);
    if (room->stage != STAGE_ROUND || live->hold == cause) return;
    live_round_hold(live, cause);
    room_wake(room);
    for (int seat = 0; seat < live->round.seats; seat++) live_round_show_state(live, seat);
    room_tell_round_start(room);
    room_explain_hold(room);
    /* A crash must not bring back a tick that the players have gone on from. */
    if (cause == HOLD_NONE && room->set->round_is_stored) room_save(room);
}

void set_hold_tick(Room *room) {
    if (!room_is_held(room, HOLD_RETURN)) return;
    if (someone_is_away(room)) {
        set_hold_for_return(room);
    } else if (room->rooms->context->tick - room->set->absent_tick > SETTLING_TICKS) {
        room->holds &= ~(1U << HOLD_RETURN);
        set_hold_apply(room);
    }
}

void room_give_up(Room *room) {
    room->is_put_away = true;
    room->rooms->unsaved_rooms++;
    if (room->set && room->set->remaining >= MIN_SEATS) {
        set_hold_for_return(room);
        set_hold_apply(room);
    }
    if (room->stage != STAGE_SAVING) room_put_away(room);
}
