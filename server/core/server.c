#include "server/core/server.h"

#include <sodium.h>
#include <stdlib.h>

#include "server/core/dispatch.h"
#include "server/core/fleet/hand_over.h"
#include "server/core/fleet/meeting.h"
#include "server/core/fleet/publishing.h"
#include "server/core/fleet/routing.h"
#include "server/core/lobby/tick.h"
#include "server/core/outage.h"
#include "server/core/room/take_up.h"
#include "server/core/session.h"
#include "server/core/stopping.h"
#include "server/core/tournament/calling.h"
#include "server/core/tournament/command.h"
#include "server/core/tournament/desk.h"
#include "server/core/tournament/seating.h"
#include "server/core/tournament/table.h"

enum {
    /* A server that is behind runs only this far past when it last went to read its sockets, so
     * that inputs which are waiting there are not judged late. */
    UNREAD_TICKS = 4,
    /* Further behind than this, as after a suspension, it lets the time go. */
    CATCH_UP_TICKS = 2 * TICKS_PER_SECOND,
};

Server *server_create(const Limits *limits, const ServerHost *host, Micros now) {
    if (sodium_init() < 0) abort();
    Server *server = allocate(sizeof *server);
    Context *context = &server->context;
    *context = (Context){.host = *host, .limits = *limits, .now = now, .origin = now};
    unpacker_init(&context->unpacker, REQUEST_VALUES);
    channel_table_init(&server->channels, context);
    accounts_init(&server->accounts, context);
    player_table_init(&server->players, context);
    room_table_init(&server->rooms, &server->channels, &server->accounts);
    server->lobby = (Lobby){.context = context,
                            .channels = &server->channels,
                            .accounts = &server->accounts,
                            .players = &server->players,
                            .rooms = &server->rooms};
    quick_queue_init(&server->lobby.queue);
    aborts_init(&server->lobby.aborts, context);
    table_init(&server->tournaments, &server->lobby);
    server->rooms.listener = (SetListener){&server->tournaments, calling_hear};
    server->drain_deadline = NEVER;
    return server;
}

void server_stop(Server *server, Micros now) {
    server->context.now = now;
    stopping_stop(server);
}

void server_suspend(Server *server, Micros now) {
    server->is_suspended = true;
    server_stop(server, now);
}

int server_unsaved_rooms(const Server *server) {
    return server->rooms.unsaved_rooms;
}

void server_destroy(Server *server) {
    Context *context = &server->context;
    stopping_finish(server);
    if (server->fleet) {
        routing_drop_held(server->fleet);
        fleet_free(server->fleet);
    }
    command_drop_answers(&server->tournaments);
    LIST_EACH(node, &server->tournaments.desks) desk_free(OWNER_OF(node, Desk, node));
    table_free(&server->tournaments);
    buffer_free(&server->lobby.challenges);
    aborts_free(&server->lobby.aborts);
    room_table_free(&server->rooms);
    player_table_free(&server->players);
    accounts_free(&server->accounts);
    channel_table_free(&server->channels);
    chunk_pool_free(&context->chunks);
    buffer_free(&context->scratch);
    unpacker_free(&context->unpacker);
    free(server);
}

void server_restore_account(Server *server, const Account *account) {
    accounts_put(&server->accounts, account);
}

void server_restore_sanction(Server *server, const Sanction *sanction) {
    sanctions_put(&server->accounts.sanctions, sanction);
}

void server_restore_organiser(Server *server, const OrganiserRecord *organiser) {
    table_put_organiser(&server->tournaments, organiser);
}

void server_restore_tournament(Server *server, const Journal *journal) {
    Tournament *tournament = table_restore(&server->tournaments, journal);
    if (tournament) calling_resume(tournament);
}

bool server_restore_room(Server *server, const char *id, Bytes state) {
    Room *room = room_take_up(&server->rooms, &server->players, id, state);
    if (!room) return false;
    seating_adopt(&server->tournaments, room);
    server->context.metrics.rooms_taken_up++;
    return true;
}

static int64_t ticks_due(const Context *context) {
    return micros_to_ticks(context->now - context->origin);
}

static void count_lateness(Context *context, Micros lateness) {
    const ServerHost *host = &context->host;
    Micros own = host->busy_time ? min_micros(host->busy_time(host->context), lateness) : lateness;
    histogram_add(&context->metrics.tick_lateness_us, lateness);
    histogram_add(&context->metrics.own_lateness_us, own);
    histogram_add(&context->metrics.machine_lateness_us, lateness - own);
}

static void skip_lost_time(Context *context) {
    int64_t behind = ticks_due(context) - context->tick;
    if (behind <= CATCH_UP_TICKS) return;
    count_lateness(context, ticks_to_micros(behind));
    context->origin = context->now - ticks_to_micros(context->tick + 1);
    context->metrics.skipped_ticks += (uint64_t)behind - 1;
    CORE_LOG(context, LEVEL_WARNING, "ticks_skipped", NUMBER_DETAIL("ticks", behind - 1));
}

void server_set_time(Server *server, Micros now) {
    server->context.now = now;
    if (server->has_slept)
        server->read_to_tick = server->context.tick = ticks_due(&server->context);
    server->has_slept = false;
    if (!server_is_idle(server)) skip_lost_time(&server->context);
}

ConnectionId server_connect(Server *server, void *link, const Peer *peer, Micros now) {
    server->has_slept |= server_is_idle(server);
    server_set_time(server, now);
    const Channel *channel = channel_open(&server->channels, link, peer);
    ConnectionId id = channel ? channel->id : (ConnectionId){0};
    session_reap(server);
    return id;
}

void server_secure(Server *server, ConnectionId id) {
    Channel *channel = slots_get(&server->channels.slots, id);
    if (channel) channel->secure = true;
}

void server_receive(Server *server, ConnectionId id, Bytes bytes, Micros now) {
    server_set_time(server, now);
    Channel *channel = slots_get(&server->channels.slots, id);
    if (!channel) return;
    dispatch_bytes(server, channel, bytes);
    session_reap(server);
}

void server_trace(const Server *server, ConnectionId id, Footprint *footprint) {
    const Channel *channel = slots_get(&server->channels.slots, id);
    if (!channel) return;
    footprint_add(footprint, &server->channels.slots.slots[id.index], sizeof(struct Slot));
    footprint_add(footprint, channel, offsetof(Channel, id));
    const Player *player = channel->player;
    if (!player) return;
    footprint_add(footprint, player, offsetof(Player, node));
    if (player->state != STATE_SEATED) return;
    const Room *room = player->room;
    const Chair *chair = &room->chairs[player->chair];
    footprint_add(footprint, room, offsetof(Room, id));
    footprint_add(footprint, chair, sizeof *chair);
    if (chair->round_seat != NO_SEAT) live_round_trace(room->live, chair->round_seat, footprint);
}

void server_disconnect(Server *server, ConnectionId id, Micros now) {
    server_set_time(server, now);
    Channel *channel = slots_get(&server->channels.slots, id);
    if (!channel) return;
    channel_lose(channel);
    session_reap(server);
}

void server_complete_job(Server *server, Job *job, Micros now) {
    server->context.now = now;
    context_complete(&server->context, job);
}

/* Each tick looks at a sixtieth of everything, so that no tick looks at it all. */
static void keep_house(Server *server) {
    int first = (int)(server->context.tick % TICKS_PER_SECOND);
    const SlotTable *channels = &server->channels.slots, *players = &server->players.slots;
    for (int index = first; index < channels->used; index += TICKS_PER_SECOND)
        if (slots_at(channels, index)) session_check_channel(server, slots_at(channels, index));
    for (int index = first; index < players->used; index += TICKS_PER_SECOND)
        if (slots_at(players, index)) session_check_player(server, slots_at(players, index));
    Gate *gate = &server->channels.gate;
    for (int index = first; index < gate->networks.used; index += TICKS_PER_SECOND)
        gate_tidy(gate, index);
}

static void run_fleet(Fleet *fleet) {
    enum { HAND_OVER_TICKS = 6 };
    if (fleet->context->draining && fleet->context->tick % HAND_OVER_TICKS == 0)
        hand_over_run(fleet);
    if (fleet->context->tick % TICKS_PER_SECOND == 0) routing_retry_held(fleet);
    fleet_watch_for_unheard(fleet);
    meeting_tick(fleet);
    publishing_tick(fleet);
    directory_tidy(&fleet->directory);
}

static void run_tick(Server *server) {
    Context *context = &server->context;
    context->tick++;
    context->metrics.ticks++;
    count_lateness(context, context->now - context->origin - ticks_to_micros(context->tick));
    room_table_wake_rested(&server->rooms);
    keep_house(server);
    lobby_tick(&server->lobby);
    running_tick(&server->tournaments);
    if (server->fleet) run_fleet(server->fleet);
    if (server->rooms.slots.count == 0) chunk_pool_free(&context->chunks);
}

void server_run(Server *server, Micros now) {
    Context *context = &server->context;
    server_set_time(server, now);
    if (server_is_idle(server) || ticks_due(context) <= context->tick) return;
    int64_t last = server->read_to_tick + UNREAD_TICKS;
    server->read_to_tick = ticks_due(context);
    while (context->tick < last && context->tick < server->read_to_tick) run_tick(server);
    channel_table_flush(&server->channels);
    server_write_more(server, now);
}

void server_write_more(Server *server, Micros now) {
    server->context.now = now;
    channel_table_write_more(&server->channels);
    session_reap(server);
}

bool server_has_more_to_write(const Server *server) {
    return channel_table_has_more(&server->channels);
}

Micros server_deadline(const Server *server) {
    const Context *context = &server->context;
    if (!server_is_idle(server)) return context->origin + ticks_to_micros(context->tick + 1);
    bool drain_awaits_disk = context->open_saves > 0 && context->now < server->drain_deadline;
    return drain_awaits_disk ? server->drain_deadline : NEVER;
}

void server_note_outage(Server *server, bool is_away, Micros now) {
    server->context.now = now;
    outage_note(server, is_away);
}

bool server_is_in_outage(const Server *server) {
    return server->context.records_are_away;
}

void server_drain(Server *server, Micros now) {
    server->context.now = now;
    stopping_drain(server);
}

bool server_is_drained(const Server *server) {
    return stopping_is_drained(server);
}

const ServerMetrics *server_metrics(Server *server) {
    ServerMetrics *metrics = &server->context.metrics;
    metrics->sets = server->rooms.running_sets;
    metrics->queued = server->lobby.queue.count;
    metrics->jobs = server->context.open_saves + server->context.open_reads;
    metrics->connections = server->channels.slots.count;
    metrics->rooms = server->rooms.slots.count;
    metrics->spectators = server->rooms.spectators;
    metrics->players = player_table_online(&server->players) - metrics->spectators;
    const Fleet *fleet = server->fleet;
    metrics->servers = fleet ? fleet->directory.server_count : 1;
    metrics->servers_at_same_place = fleet ? fleet_servers_at_same_place(fleet) : 0;
    metrics->is_out_of_touch = fleet && !fleet_is_in_touch(fleet);
    return metrics;
}
