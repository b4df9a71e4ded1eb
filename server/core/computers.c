#include "server/core/computers.h"

#include <stdio.h>

#include "server/core/claims.h"
#include "server/core/lobby/join.h"
#include "server/core/lobby/owner.h"
#include "server/core/room/room_queue.h"
#include "server/core/round/input.h"

/* Each one that comes and goes is news for the whole room, and a line in the log. */
static const Rate ADDING_RATE = {.per_minute = 30, .burst = 20};

static bool has_seat_to_fill(const Room *room, Denial *denial) {
    if (room->set) return DENY(denial, ERROR_ROOM_BUSY, "The computer cannot join during a set.");
    return (room_player_count(room) < room->settings.seats && room_queue_count(room->queue) == 0) ||
           DENY(denial, ERROR_ROOM_FULL, "There is no empty seat for the computer.");
}

bool computers_add(Server *server, Player *owner, int level, Denial *denial) {
    if (!owner_check(owner, denial) || !has_seat_to_fill(owner->room, denial)) return false;
    if (!bucket_take(&owner->computer_rate, ADDING_RATE, 1, server->context.now))
        return DENY(denial, ERROR_TOO_FAST, "You are adding computers too often. Wait a moment.");
    char stem[NAME_SIZE];
    snprintf(stem, sizeof stem, "CPU Lv%d #", level);
    Player *computer = claims_add_numbered(server, stem, denial);
    if (!computer) return false;
    player_table_make_computer(&server->players, computer, level);
    computer->peer = owner->peer;
    lobby_seat(&server->lobby, owner->room, computer);
    return true;
}

bool computers_steer(const Player *owner, const Steer *steer, Denial *denial) {
    if (!owner_check(owner, denial)) return false;
    const Chair *chair = &owner->room->chairs[steer->seat];
    if (!chair->player || !chair->player->is_computer)
        return DENY(denial, ERROR_NO_SUCH_PLAYER, "The computer does not have seat %d.",
                    steer->seat);
    if (chair->round_seat == NO_SEAT) return DENY(denial, ERROR_STALE_PAIR, "Its round is over.");
    room_wake(owner->room);
    return live_round_place(owner->room->live, chair->round_seat, &steer->place, denial);
}
