#include "server/core/lobby/tick.h"

#include "server/core/lobby/challenges.h"
#include "server/core/lobby/owner.h"
#include "server/core/lobby/quick_match.h"
#include "server/core/lobby/winner_stays.h"
#include "server/core/room/room_queue.h"
#include "server/core/room/room_show.h"
#include "server/core/room/set.h"

static bool feed_is_running(const Room *room) {
    return room->feed && !feed_is_empty(room->feed);
}

/* A player who came and went on every tick could otherwise fill an opponent's link. */
static bool may_tell_changes(const Room *room) {
    enum { TICKS_BETWEEN_IN_ROUND = TICKS_PER_SECOND / 4 };
    return room->stage != STAGE_ROUND || room->rooms->context->tick % TICKS_BETWEEN_IN_ROUND == 0;
}

/* Most of a round's ticks would change nothing but its clocks, and fetching it costs more. */
static void rest_if_quiet(Room *room) {
    if (room->stage != STAGE_ROUND || room->changed || room->spectators_are_behind || room->queue ||
        feed_is_running(room))
        return;
    int ticks = live_round_ticks_to_next_event(room->live);
    if (ticks > 1) room_rest(room, ticks);
}

static void run_room(Lobby *lobby, Room *room) {
    bool seats_will_change = room->queue && !room->set && winner_stays_check(lobby, room);
    bool busy = seats_will_change || set_tick(room);
    if (!room->set) {
        if (room_traits(room)->is_for_one_pair) busy |= quick_match_check(lobby, room);
        int owner = room->owner;
        busy |= owner_check_idle(room);
        if (room->owner != owner) lobby_dismiss_computers(lobby, room);
        if (room->changed) room->rated = set_would_be_rated(room);
    }
    if ((room->changed || room->spectators_are_behind) && may_tell_changes(room))
        room_tell_changes(room);
    room_run_feed(room);
    if (room->queue) busy |= room_tell_queue(room);
    if (room->set) {
        rest_if_quiet(room);
        return;
    }

    if (room->closing) {
        lobby_close_room(lobby, room, room->closing);
        return;
    }
    if (room_queue_count(room->queue) > 0) return;
    /* Delayed spectators see the end before an empty room closes. */
    if (room_player_count(room) == 0 && !(room->spectator_count > 0 && feed_is_running(room))) {
        lobby_close_room(lobby, room, "Everyone has left the room.");
    } else if (!busy && !room->spectators_are_behind && !feed_is_running(room)) {
        list_remove(&room->awake_node);
    }
}

void lobby_tick(Lobby *lobby) {
    aborts_tidy(&lobby->aborts);
    challenges_tidy(lobby);
    quick_match_tick(lobby);
    LIST_EACH(node, &lobby->rooms->awake) {
        if (node->next != &lobby->rooms->awake) {
            const Room *next = OWNER_OF(node->next, Room, awake_node);
            prefetch(next->awake_node.next, offsetof(Room, id));
            if (next->live) live_round_prefetch(next->live);
        }
        run_room(lobby, OWNER_OF(node, Room, awake_node));
    }
}
