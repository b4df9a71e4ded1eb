#include "server/core/membership.h"

#include "server/core/fleet/hand_over.h"
#include "server/core/fleet/placing.h"
#include "server/core/fleet/routing.h"
#include "server/core/lobby/chat.h"
#include "server/core/moderation.h"
#include "server/core/session.h"

/* Each server numbers its quick matches from its own million, so that their keys differ. */
enum { QUICK_ROOMS_A_SERVER = 1000000, QUICK_ROOM_RANGES = 2000 };

void membership_begin(Server *server, int32_t epoch, const ServerPlace *place, Micros now) {
    server->has_slept |= server_is_idle(server);
    server_set_time(server, now);
    server->fleet = fleet_create(&server->lobby, &server->tournaments, epoch, place);
    server->rooms.quick_rooms_made = epoch % QUICK_ROOM_RANGES * QUICK_ROOMS_A_SERVER;
}

void membership_take_news(Server *server, Buffer *news) {
    Buffer *outbox = &server->fleet->outbox;
    buffer_append(news, outbox->data, outbox->size);
    buffer_free(outbox);
}

bool membership_has_news(const Server *server) {
    return server->fleet->outbox.size > 0;
}

/* Only the server that holds the player or the room obeys, so nothing is passed on again. */
static void obey(Server *server, const Note *note) {
    OrderDetail order;
    if (!detail_decode(&server->fleet->directory.unpacker, note->detail, &ORDER_DETAIL, &order))
        return;
    if (note->type == NOTE_ANNOUNCEMENT)
        chat_announce(&server->lobby, NOTICE_ANNOUNCEMENT, order.text);
    if (note->type == NOTE_KICK && player_table_find(&server->players, note->key))
        moderation_kick_by(server, order.moderator, note->key, order.text, NULL);
    if (note->type == NOTE_CLOSE_ROOM && room_table_find(&server->rooms, note->key))
        moderation_close_room_by(server, order.moderator, note->key, NULL);
}

/* The note may be old, so it never ends a set. */
static void replace(Server *server, const Note *note) {
    Directory *directory = &server->fleet->directory;
    ReplaceDetail old;
    Player *player = player_table_find(&server->players, note->key);
    if (player && detail_decode(&directory->unpacker, note->detail, &REPLACE_DETAIL, &old) &&
        old.epoch == directory->self->epoch &&
        (!player->channel || old.link == fleet_link_of(player)) && !player_is_in_set(player))
        session_replace(server, player);
}

static void hear(Server *server, FleetServer *sender, const Note *note) {
    Directory *directory = &server->fleet->directory;
    ServerDetail detail;
    Chat chat;
    switch ((NoteType)note->type) {
    case NOTE_SERVER:
        if (!detail_decode(&directory->unpacker, note->detail, &SERVER_DETAIL, &detail)) break;
        sender->detail = detail;
        sender->is_described = true;
        break;
    case NOTE_PUT: directory_put(directory, sender, note); break;
    case NOTE_DROP: directory_drop(directory, sender, (ListedKind)note->kind, note->slot); break;
    case NOTE_ASK_ALL: server->fleet->edition++; break;
    case NOTE_CHAT:
        if (detail_decode(&directory->unpacker, note->detail, &CHAT_MESSAGE, &chat))
            chat_hear_from_afar(&server->lobby, &chat);
        break;
    case NOTE_REPLACE: replace(server, note); break;
    case NOTE_ANNOUNCEMENT:
    case NOTE_KICK:
    case NOTE_CLOSE_ROOM: obey(server, note); break;
    case NOTE_TYPES: break;
    }
}

void membership_hear_news(Server *server, int32_t epoch, Bytes news, Micros now) {
    server_set_time(server, now);
    Directory *directory = &server->fleet->directory;
    FleetServer *sender = directory_server(directory, epoch);
    if (!sender || sender == directory->self) return;
    for (Note note; note_next(&directory->unpacker, &news, &note);) hear(server, sender, &note);
    session_reap(server);
}

void membership_miss_news(Server *server, Micros now) {
    server_set_time(server, now);
    Directory *directory = &server->fleet->directory;
    for (int i = 0; i < directory->server_count; i++)
        if (directory->servers[i] != directory->self)
            directory_drop_all(directory, directory->servers[i]);
    fleet_ask_all(server->fleet);
}

static void take_roster(Directory *directory, const RosterRow *rows, int count) {
    for (int i = 0; i < directory->server_count; i++) directory->servers[i]->is_on_roster = false;
    for (int i = 0; i < count; i++) {
        const RosterRow *row = &rows[i];
        FleetServer *member = directory_server(directory, row->epoch);
        if (!member) continue;
        member->is_on_roster = true;
        member->is_late = row->is_late && member != directory->self;
        member->has_tournaments = row->has_tournaments;
    }
    for (int i = directory->server_count - 1; i >= 0; i--) {
        FleetServer *member = directory->servers[i];
        if (!member->is_on_roster && member != directory->self)
            directory_remove_server(directory, member);
    }
}

void membership_hear_roster(Server *server, const RosterRow *rows, int count, Micros now) {
    server_set_time(server, now);
    Fleet *fleet = server->fleet;
    if (!fleet_is_in_touch(fleet)) fleet->in_touch_since = now;
    fleet->heard_at = now;
    take_roster(&fleet->directory, rows, count);
    placing_tell_of_changes(fleet);
    routing_retry_held(fleet);
    session_reap(server);
}

void membership_hear_account(Server *server, const Account *account) {
    moderation_follow_account(server, account);
    session_reap(server);
}

void membership_hear_sanction(Server *server, const Sanction *sanction, bool is_in_force) {
    moderation_follow_sanction(server, sanction, is_in_force);
    session_reap(server);
}

bool membership_is_next_to_take_up(const Server *server) {
    return placing_is_next_to_take_up(server->fleet);
}

bool membership_take_up_room(Server *server, const char *id, Bytes state, Micros now) {
    server_set_time(server, now);
    hand_over_make_way(server->fleet, state);
    session_reap(server);
    return server_restore_room(server, id, state);
}

bool membership_is_ready(const Server *server) {
    return !fleet_is_learning(server->fleet);
}

bool membership_is_in_touch(const Server *server) {
    return fleet_is_in_touch(server->fleet);
}

int membership_server_count(const Server *server) {
    return server->fleet ? server->fleet->directory.server_count : 1;
}

int32_t membership_tournament_epoch(const Server *server) {
    const FleetServer *holder = fleet_tournament_server(server->fleet);
    return holder ? holder->epoch : 0;
}

bool membership_has_origin(const Server *server, const char *origin) {
    return server->fleet && directory_has_origin(&server->fleet->directory, origin);
}
