/* The server's core: sessions, rooms and sets, with no socket, clock or file.
 *
 * The host passes in bytes and the time, and the core calls back through ServerHost. A callback
 * never calls into the core: what goes wrong in one is reported later. */
#pragma once

#include "common/base/prefetch.h"
#include "server/core/base/host.h"
#include "server/core/base/limits.h"
#include "server/core/base/metrics.h"

typedef struct Server Server;

Server *server_create(const Limits *limits, const ServerHost *host, Micros now);
/* Closes every link. The store must have completed every job. */
void server_destroy(Server *server);

/* What the store holds, given before the first connection. */
void server_restore_account(Server *server, const Account *account);
void server_restore_sanction(Server *server, const Sanction *sanction);
void server_restore_organiser(Server *server, const OrganiserRecord *organiser);
void server_restore_tournament(Server *server, const Journal *journal);
/* Takes up a room that any server put away, after all those. False, and logged, if it cannot. */
bool server_restore_room(Server *server, const char *id, Bytes state);

/* Call this on accepting, before any TLS handshake. A connection that is over a limit gets an id
 * all the same: it may be resuming a seat, and otherwise it is told why once it has spoken. When
 * too many of those are waiting, the oldest is told and closed. A void id means that the link
 * itself was refused, with `send` and `close` called before this returns. */
ConnectionId server_connect(Server *server, void *link, const Peer *peer, Micros now);
/* The link's TLS handshake is complete. */
void server_secure(Server *server, ConnectionId id);
void server_receive(Server *server, ConnectionId id, Bytes bytes, Micros now);
/* Adds to `footprint` the memory that the connection's next input is likely to touch. */
void server_trace(const Server *server, ConnectionId id, Footprint *footprint);
/* The link is gone. `close` is not called for it. A void id is ignored, here and above. */
void server_disconnect(Server *server, ConnectionId id, Micros now);

void server_complete_job(Server *server, Job *job, Micros now);
/* The store's database has gone away, or come back. Everyone is told. */
void server_note_outage(Server *server, bool is_away, Micros now);
bool server_is_in_outage(const Server *server);

/* Runs the ticks that are due, writes to each seated player who has news, and calls
 * server_write_more once, so that nobody starves. Ticks fall on absolute deadlines, so calling late
 * adds no drift. */
void server_run(Server *server, Micros now);
/* Writes to a few of the spectators and others who have news, the longest waiting first. The host
 * calls it while it has time before the next tick. Those not reached get a larger write later. */
void server_write_more(Server *server, Micros now);
bool server_has_more_to_write(const Server *server);
/* When server_run is next due: NEVER while there is nothing to do. Any call above can change it. */
Micros server_deadline(const Server *server);

/* Tells everyone, and starts no new set. Drained means that `limits.drain_seconds` have passed, or
 * else that no set is running, every save is complete and delayed spectators have seen the last
 * result. */
void server_drain(Server *server, Micros now);
bool server_is_drained(const Server *server);
/* Abandons running sets, or puts them away if they have outlasted a drain, and closes the links.
 * It submits a job for each set. Those who wait for a result that is being saved keep their links
 * until server_destroy, so that they hear it first. Only jobs may be completed in between. */
void server_stop(Server *server, Micros now);
/* The same, but every room is put away, and no client is told to give up. */
void server_suspend(Server *server, Micros now);
/* After either: how many rooms were to be put away, and are not known to be on disk. */
int server_unsaved_rooms(const Server *server);

const ServerMetrics *server_metrics(Server *server);
