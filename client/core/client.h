/* The client's core: one session with a server, with no socket, clock or file.
 *
 * The program opens and closes links when asked, passes in bytes and the time, and reads what
 * to show from ClientState and client_scene. The core reconnects and resumes by itself. */
#pragma once

#include "client/core/host.h"
#include "client/core/state.h"
#include "common/ai/choose.h"
#include "common/base/prefetch.h"
#include "protocol/messages/errors.h"
#include "protocol/scene.h"

typedef struct Client Client;

/* The first client_run asks for a link. */
Client *client_create(const ClientOptions *options, const ClientHost *host, Micros now);
void client_destroy(Client *client);

/* Replaces what the next hello says, for a host that learns only from the link which server it has
 * reached. Call it before client_link_up. */
void client_set_login(Client *client, const char *name, Secret secret, Secret token);

/* Where `open` should connect, for a client with FEATURE_MOVES. NULL for the address that the
 * program began with. */
const ServerPlace *client_place_to_dial(const Client *client);
/* Call it before client_link_up if that place is reached in plain, on another computer. False if
 * the client holds a name's secret, and must not go there. Otherwise it sends none from now on. */
bool client_expose(Client *client);

void client_link_up(Client *client, Micros now);
/* The link, or the attempt, failed; `cause` is a sentence. With `final`, as for a key that does
 * not match, the client does not try again, unless it was only another server of a fleet. */
void client_link_down(Client *client, const char *cause, bool final, Micros now);
void client_receive(Client *client, Bytes bytes, Micros now);

/* Runs the predicted board up to `now`, keeps the link alive, and sends in one write all that is
 * waiting. Call it at the deadline, and after receiving or making a request. */
void client_run(Client *client, Micros now);
Micros client_deadline(const Client *client);
/* Adds what a duel touches of the client, for a program that runs thousands. It reads nothing. */
void client_trace(const Client *client, Footprint *footprint);

const ClientState *client_state(const Client *client);
/* The round as it should be drawn now. NULL without one. */
const Scene *client_scene(Client *client, Micros now);

/* The whole seconds, rounded up, until a time that the server gave, such as a room's `deadline_ms`.
 * 0 once it has passed, and -1 for a time of 0 or while the server's clock is not known. */
int client_seconds_until(const Client *client, int32_t server_ms, Micros now);

/* These may be called before the welcome, and are asked for again after a reconnection unless the
 * old session is resumed. With no room named, client_join asks for a quick match and client_watch
 * for the liveliest room. A room that is an entrant's pass is kept, and given in each hello. */
void client_join(Client *client, const Join *join);
void client_watch(Client *client, const char *room);
void client_leave(Client *client);
/* Leaves, sends that, and closes the link. */
void client_quit(Client *client);

/* Any other request, as in client_request(client, MESSAGE_SAY, &say). False when offline,
 * but one that is made during a move waits for the next server.
 * The secret of a claim or a rename is used for later hellos once the server accepts it. */
bool client_request(Client *client, MessageType type, const void *members);

/* An action for the pair in control, applied on the next tick. False, and dropped, when there is
 * none: an action never carries over to the next pair. */
bool client_act(Client *client, Action action);
/* The predicted board, or NULL when not predicting one. */
const Board *client_board(const Client *client);

/* What a bot needs to place the pair in control or, between a lock and the spawn, the next one.
 * For the next one, the field is as the chain will leave it, without garbage still to fall.
 * False when there is no such pair. */
bool client_situation(Client *client, Micros now, Situation *situation);
/* The same for another player's board, as it was last shown, and only for a pair in control. */
bool client_situation_of(Client *client, const char *name, Micros now, Situation *situation);
/* Steers pair `pair_number`, now or when it spawns. A predicting client does it with stamped
 * inputs. It returns false if the pair is in control and cannot get there, or if an earlier pair's
 * placement still waits for its spawn; one that proves unreachable at its spawn is forgotten. A
 * thin client asks the server, which may refuse. */
bool client_place(Client *client, int pair_number, Placement placement);
/* Whether a placement for that pair is accepted or awaits its answer. */
bool client_has_placed(const Client *client, int pair_number);
