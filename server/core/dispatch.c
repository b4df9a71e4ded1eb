#include "server/core/dispatch.h"

#include <stdlib.h>

#include "server/core/claims.h"
#include "server/core/computers.h"
#include "server/core/fleet/arrivals.h"
#include "server/core/fleet/placing.h"
#include "server/core/fleet/routing.h"
#include "server/core/lobby/challenges.h"
#include "server/core/lobby/chat.h"
#include "server/core/lobby/join.h"
#include "server/core/lobby/owner.h"
#include "server/core/lobby/winner_stays.h"
#include "server/core/moderators.h"
#include "server/core/queries.h"
#include "server/core/room/room_show.h"
#include "server/core/round/input.h"
#include "server/core/session.h"
#include "server/core/tournament_requests.h"

/* The player's seat in their room's latest round, or NO_SEAT. */
static int round_seat_of(const Player *player) {
    return player->state == STATE_SEATED ? player->room->chairs[player->chair].round_seat : NO_SEAT;
}

static bool play(Player *player, const Message *message, Denial *denial) {
    int seat = round_seat_of(player);
    /* Moves that were already on their way get the same answer as after any other round. */
    if (seat == NO_SEAT && player->was_called_off)
        return message->type == MESSAGE_INPUT ||
               DENY(denial, ERROR_STALE_PAIR, "Your round is over.");
    if (seat == NO_SEAT)
        return DENY(denial, ERROR_OUT_OF_PLACE, "You are not playing a round, so %s is no use.",
                    message_name(message->type));
    LiveRound *live = player->room->live;
    room_wake(player->room);
    if (message->type == MESSAGE_INPUT)
        return live_round_input(live, seat, &message->input, denial);
    if (message->type == MESSAGE_PLACE)
        return live_round_place(live, seat, &message->place, denial);
    return live_round_act(live, seat, (Action)message->act.action, denial);
}

static bool set_ready(Server *server, Player *player, bool ready, Denial *denial) {
    /* A queued player's `ready` was meant for a quick match that has just fallen through. */
    if (player->state == STATE_QUEUED) return true;
    if (player->state != STATE_SEATED)
        return DENY(denial, ERROR_OUT_OF_PLACE, "Join a room before you say that you are ready.");
    if (room_traits(player->room)->is_refereed) return true;
    if (ready && server->context.draining)
        return DENY(denial, ERROR_DRAINING, "The server is shutting down, and starts no new set.");
    Chair *chair = &player->room->chairs[player->chair];
    if (player->room->set || chair->ready == ready) return true;
    chair->ready = ready;
    room_touch(player->room);
    return true;
}

static bool resync(Server *server, Player *player, const Message *message, Denial *denial) {
    int seat = round_seat_of(player);
    if (seat == NO_SEAT || player->room->stage != STAGE_ROUND)
        return queries_ask(server, player, message, denial);
    player->room->live->seats[seat].owes_state = true;
    room_wake(player->room);
    return true;
}

static bool say(Server *server, Player *player, const char *text, Denial *denial) {
    if (!tournament_allows_chat(server, text, denial) ||
        !chat_say(&server->lobby, player, text, denial))
        return false;
    /* Lines are not kept for a database that is down, since they would all come at once. */
    if (server->fleet && !player->room && fleet_is_in_touch(server->fleet)) {
        Chat line = chat_line_of(player, text);
        fleet_tell(server->fleet, NOTE_CHAT, "", &CHAT_MESSAGE, &line);
    }
    return true;
}

#define AS_REQUEST_TYPE(TYPE, number, Struct, name) REQUEST_##TYPE = (number),
typedef enum { REQUESTS(AS_REQUEST_TYPE) } RequestType;

/* A request that has no case here does not compile. */
#pragma GCC diagnostic error "-Wswitch"
static bool handle(Server *server, Player *player, const Message *message, Denial *denial) {
    switch ((RequestType)message->type) {
    case REQUEST_INPUT:
    case REQUEST_PLACE:
    case REQUEST_ACT: return play(player, message, denial);
    case REQUEST_ASK_TIME: channel_ask_time(player->channel, message->ask_time.tag); return true;
    case REQUEST_PONG:
        if (channel_take_pong(player->channel, &message->pong) && player->room)
            room_show_all(player->room, player);
        return true;
    case REQUEST_JOIN:
        if (is_pass(message->join.room))
            return tournament_join(server, player, message->join.room, denial);
        return lobby_join(&server->lobby, player, &message->join, denial);
    case REQUEST_WATCH: return lobby_watch(&server->lobby, player, message->watch.room, denial);
    case REQUEST_LEAVE:
        lobby_send_back(&server->lobby, player, FATE_LEFT, LOBBY_LEFT, "You are in the lobby.");
        return true;
    case REQUEST_READY: return set_ready(server, player, message->ready.ready, denial);
    case REQUEST_RESYNC: return resync(server, player, message, denial);
    case REQUEST_CONFIGURE: return owner_configure(player, &message->configure, denial);
    case REQUEST_KICK: return owner_kick(&server->lobby, player, message->kick.name, denial);
    case REQUEST_ADD_COMPUTER:
        return computers_add(server, player, message->add_computer.level, denial);
    case REQUEST_STEER: return computers_steer(player, &message->steer, denial);
    case REQUEST_CHALLENGE:
        return challenges_make(&server->lobby, player, message->challenge.name, denial);
    case REQUEST_ANSWER: return challenges_answer(&server->lobby, player, &message->answer, denial);
    case REQUEST_QUEUE_UP:
        return winner_stays_queue_up(&server->lobby, player, message->queue_up.joins, denial);
    case REQUEST_SAY: return say(server, player, message->say.text, denial);
    case REQUEST_MUTE: return chat_mute(&server->lobby, player, &message->mute, denial);
    case REQUEST_MODERATE: return moderators_act(server, player, &message->moderate, denial);
    case REQUEST_CLAIM: return claims_claim(server, player, &message->claim.secret, denial);
    case REQUEST_RENAME: return claims_rename(server, player, &message->rename, denial);
    case REQUEST_HELLO: return DENY(denial, ERROR_OUT_OF_PLACE, "You have already said hello.");
    case REQUEST_FOLLOW:
    case REQUEST_COMMAND:
    case REQUEST_DRAFT:
    case REQUEST_ASK_TOURNAMENTS: return tournament_request(server, player, message, denial);
    case REQUEST_ASK_ROOMS:
    case REQUEST_ASK_PLAYERS:
    case REQUEST_ASK_LEADERS:
    case REQUEST_ASK_HISTORY:
    case REQUEST_ASK_CAREER:
    case REQUEST_ASK_SET:
    case REQUEST_ASK_REPLAY:
    case REQUEST_ASK_STATS: return queries_ask(server, player, message, denial);
    }
    abort(); /* only requests are decoded from a client */
}

/* Whether a request shows that a person is there. Clients send those below by themselves. */
static bool is_by_hand(int32_t type) {
    return type != MESSAGE_PONG && type != MESSAGE_ASK_TIME && type != MESSAGE_INPUT &&
           type != MESSAGE_RESYNC && type != MESSAGE_ASK_ROOMS && type != MESSAGE_ASK_STATS &&
           type != MESSAGE_ASK_PLAYERS && type != MESSAGE_STEER;
}

static void note_activity(Server *server, Player *player) {
    player->active_tick = server->context.tick;
    if (player->state == STATE_SEATED) room_wake(player->room);
}

static bool explain(DecodeStatus status, const Message *message, const Problem *problem,
                    Denial *denial) {
    switch (status) {
    case DECODED: return true;
    case DECODE_BAD_FRAME:
        return DENY(denial, ERROR_BAD_FRAME, "That frame is not a message: %.250s.", problem->text);
    case DECODE_UNKNOWN_TYPE:
        return DENY(denial, ERROR_UNKNOWN_TYPE, "That type is unknown: %.250s.", problem->text);
    case DECODE_BAD_MEMBER: break;
    }
    return DENY(denial, ERROR_BAD_MESSAGE, "That %s is malformed: %.250s.",
                message_name(message->type), problem->text);
}

static bool route_and_handle(Server *server, Player *player, const Message *message,
                             Denial *denial) {
    Routing route =
        server->fleet ? routing_route(server->fleet, player, message, denial) : ROUTED_HERE;
    return route == ROUTED_HERE ? handle(server, player, message, denial) : route == ROUTED_AWAY;
}

static bool greet(Server *server, Channel *channel, Hello *hello, Denial *denial) {
    if (!session_may_speak(server, channel, hello, denial)) return false;
    if (server->fleet && !arrival_belongs_here(server->fleet, channel, hello)) return true;
    if (!session_hello(server, channel, hello, denial)) return false;
    if (server->fleet) placing_tell_servers(server->fleet, channel);
    return true;
}

static void take_frame(Server *server, Channel *channel, Bytes body) {
    Message message;
    Problem problem;
    Denial denial;
    DecodeStatus status =
        message_decode(&server->context.unpacker, body, FROM_CLIENT, &message, &problem);
    bool decoded = explain(status, &message, &problem, &denial);
    bool is_message = status != DECODE_BAD_FRAME;
    if (is_message && channel->player) {
        if (is_by_hand(message.type)) note_activity(server, channel->player);
        if (!decoded || !route_and_handle(server, channel->player, &message, &denial))
            channel_refuse(channel, (MessageType)message.type, &denial);
    } else if (is_message && message.type != MESSAGE_HELLO) {
        channel_close(channel, ERROR_HELLO_EXPECTED, "The first message must be a hello.");
    } else if (!decoded || !greet(server, channel, &message.hello, &denial)) {
        channel_close(channel, denial.code, denial.problem.text);
    }
}

void dispatch_bytes(Server *server, Channel *channel, Bytes bytes) {
    server->context.metrics.bytes_in += bytes.size;
    while (!channel->closing) {
        Bytes body;
        FrameStatus status = frame_read(&channel->reader, &bytes, CLIENT_FRAME_LIMIT, &body);
        if (status == FRAME_INCOMPLETE) return;
        if (status == FRAME_TOO_LARGE) {
            Problem problem;
            problem_set(&problem, "That frame claims %zu bytes, and the limit is %d.", body.size,
                        CLIENT_FRAME_LIMIT);
            channel_close(channel, ERROR_FRAME_TOO_LARGE, problem.text);
        } else if (!channel_charge(channel, FRAME_HEADER_BYTES + body.size)) {
            channel_close(channel, ERROR_TOO_FAST,
                          "You are sending faster than this server allows.");
        } else {
            server->context.metrics.messages_in++;
            session_hear(channel);
            take_frame(server, channel, body);
        }
    }
}
