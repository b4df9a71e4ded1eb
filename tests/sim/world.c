#include "tests/sim/world.h"

#include <stdlib.h>
#include <string.h>

#include "tests/sim/actor.h"

enum { START_OF_TIME_SECONDS = 1700000000 };

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));
/* From tests/soak/count_heap.c, where that is linked in. */
int64_t heap_bytes_in_use(void) __attribute__((weak));

static int64_t allocated_bytes(void) {
    return heap_bytes_in_use ? heap_bytes_in_use()
                             : (int64_t)__sanitizer_get_current_allocated_bytes();
}

bool world_start_weighing(World *world) {
    return world->weighs = heap_bytes_in_use || __sanitizer_get_current_allocated_bytes;
}

void world_enter_server(World *world) {
    if (world->weighs) world->weighed = allocated_bytes();
}

void world_leave_server(World *world) {
    if (!world->weighs) return;
    int64_t change = allocated_bytes() - world->weighed;
    world->server_bytes += change;
    world->server_growths += change > 0 && world->is_ticking;
}

Bytes wire_frame(World *world, const Wire *wire, WebSocketRole end, Bytes bytes) {
    return wire->is_websocket ? websocket_encode(&world->codec, end, bytes) : bytes;
}

WebSocketInput wire_unframe(World *world, Wire *wire, WebSocketRole end) {
    Bytes arrived = buffer_bytes(&world->arrived);
    if (!wire->is_websocket) return (WebSocketInput){.status = WEBSOCKET_ALIVE, .data = arrived};
    WebSocketInput input = websocket_decode(&world->codec, &wire->ends[end], arrived);
    world->websocket_reads++;
    world->websocket_splits += input.status == WEBSOCKET_ALIVE && wire->ends[end].framer;
    world->websocket_closes += input.status == WEBSOCKET_ENDED;
    world->websocket_faults += input.status == WEBSOCKET_FAILED;
    return input;
}

static void write_down(World *world, Wire *wire, Bytes bytes) {
    if (!wire->actor || bytes.size == 0) return;
    pipe_write(&wire->to_client, &wire->actor->down, bytes, &world->random, world->now);
    wire->actor->due = 0;
}

static void close_at_server(Wire *wire) {
    wire->server_has_closed = true;
    if (wire->actor) wire->actor->due = 0;
}

static void send_down(void *context, void *link, Bytes bytes) {
    World *world = context;
    Wire *wire = link;
    if (world->is_killed) return;
    assert_false(wire->server_has_closed);
    assert_true(wire->unread + bytes.size <= SEND_BACKLOG_BYTES);
    if (!wire->actor) return;
    wire->unread += bytes.size;
    world_leave_server(world);
    write_down(world, wire, wire_frame(world, wire, WEBSOCKET_SERVER, bytes));
    world_enter_server(world);
}

static void close_link(void *context, void *link) {
    World *world = context;
    Wire *wire = link;
    assert_false(wire->server_has_closed);
    close_at_server(wire);
    if (!wire->is_websocket || world->is_killed) return;
    world_leave_server(world);
    write_down(world, wire, websocket_encode_close(&world->codec, WEBSOCKET_SERVER));
    world_enter_server(world);
}

static void give_entropy(void *context, void *bytes, size_t size) {
    Random *stream = &((World *)context)->entropy[size % ENTROPY_STREAMS];
    for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)random_next(stream);
}

static void check_event(void *context, const Event *event) {
    World *world = context;
    world->error_logs += event->level == LEVEL_ERROR && !world->is_killed;
    for (int i = 0; i < EVENT_DETAILS && event->details[i].key; i++) {
        const char *text = event->details[i].text;
        if (text) assert_true(text_check(text, strlen(text), NULL));
    }
}

static int64_t unix_seconds(void *context) {
    return START_OF_TIME_SECONDS + ((World *)context)->now / SECOND;
}

void world_create_server(World *world) {
    ServerHost host = {world,        send_down,   close_link,  world_submit,
                       give_entropy, check_event, unix_seconds};
    world->server = server_create(&world->limits, &host, world->now);
}

World *world_create(uint64_t seed, const Limits *limits) {
    World *world = allocate(sizeof *world);
    world->now = 1000 * SECOND;
    world->random.state = seed;
    for (uint64_t i = 0; i < ENTROPY_STREAMS; i++)
        world->entropy[i].state = hash_mix(seed, i << 32);
    world->batches_per_tick = INT32_MAX;
    world->disk_time = 2 * MILLISECOND;
    list_init(&world->jobs);
    unpacker_init(&world->unpacker, REPORT_VALUES);
    world->limits = limits ? *limits : limits_default();
    world_create_server(world);
    return world;
}

static void free_wire(Wire *wire) {
    pipe_free(&wire->to_server);
    pipe_free(&wire->to_client);
    for (int end = 0; end < WEBSOCKET_ROLES; end++) websocket_state_free(&wire->ends[end]);
    free(wire);
}

void world_destroy(World *world) {
    while (!list_is_empty(&world->jobs)) world_finish_job(world);
    if (world->server) server_destroy(world->server);
    while (world->actor_count > 0) actor_kill(world->actors[0]);
    for (int i = 0; i < world->wire_count; i++) free_wire(world->wires[i]);
    unpacker_free(&world->unpacker);
    buffer_free(&world->arrived);
    websocket_codec_free(&world->codec);
    buffer_free(&world->told_rounds);
    buffer_free(&world->told_sets);
    buffer_free(&world->saved);
    buffer_free(&world->ended);
    for (int i = 0; i < world_room_count(world); i++) buffer_free(&world_room(world, i)->state);
    buffer_free(&world->rooms);
    buffer_free(&world->accounts);
    free(world);
}

Wire *world_connect(World *world, Actor *actor) {
    assert_true(world->wire_count < MAX_WIRES);
    Wire *wire = world->wires[world->wire_count++] = allocate(sizeof *wire);
    wire->actor = actor;
    wire->is_websocket = actor->casting.websocket;
    wire->ends[WEBSOCKET_CLIENT].role = WEBSOCKET_CLIENT;
    wire->server_has_closed = !world->server;
    if (!world->server) return wire;
    const char *address = actor->casting.address;
    Peer peer = {.loopback = !address};
    TEXT_COPY(peer.address, address ? address : "127.0.0.1");
    TEXT_COPY(peer.network, peer.address);
    world_enter_server(world);
    wire->id = server_connect(world->server, wire, &peer, world->now);
    if (actor->casting.secure) server_secure(world->server, wire->id);
    world_leave_server(world);
    return wire;
}

static Micros due_at_server(const Wire *wire) {
    if (wire->server_has_closed) return NEVER;
    const Weather *weather = wire->actor ? &wire->actor->up : &wire->up;
    if (wire->to_server.writes.size > 0) return pipe_due(&wire->to_server, weather);
    return wire->actor || wire->is_half_open ? NEVER : wire->closed_at + weather->delay;
}

static void deliver_up(World *world, Wire *wire) {
    WebSocketInput input = {.status = WEBSOCKET_ENDED};
    if (wire->to_server.writes.size > 0) {
        pipe_read(&wire->to_server, &world->random, &world->arrived);
        input = wire_unframe(world, wire, WEBSOCKET_SERVER);
    }
    world_enter_server(world);
    if (input.data.size > 0) server_receive(world->server, wire->id, input.data, world->now);
    world_leave_server(world);
    if (wire->server_has_closed) return;
    write_down(world, wire, input.reply);
    if (input.status == WEBSOCKET_ALIVE) return;
    close_at_server(wire);
    world_enter_server(world);
    server_disconnect(world->server, wire->id, world->now);
    world_leave_server(world);
}

static void run_server(World *world) {
    for (int i = world->wire_count - 1; i >= 0; i--) {
        Wire *wire = world->wires[i];
        while (due_at_server(wire) <= world->now) deliver_up(world, wire);
        if (wire->actor || !wire->server_has_closed) continue;
        free_wire(wire);
        world->wires[i] = world->wires[--world->wire_count];
    }
    if (!list_is_empty(&world->jobs) && !world->disk_hangs && world->job_due <= world->now)
        world_finish_job(world);
    if (!world->server || server_deadline(world->server) > world->now) return;
    world->is_ticking = true;
    world_enter_server(world);
    server_run(world->server, world->now);
    for (int left = world->batches_per_tick; left > 1 && server_has_more_to_write(world->server);
         left--)
        server_write_more(world->server, world->now);
    world_leave_server(world);
    world->is_ticking = false;
    if (world->after_tick) world->after_tick(world);
}

static Micros server_due(World *world) {
    if (!world->server) return NEVER;
    Micros due = server_deadline(world->server);
    if (due != NEVER && world->timer_slop > 0)
        due += random_below(&world->random, (int)world->timer_slop);
    if (!list_is_empty(&world->jobs) && !world->disk_hangs) due = min_micros(due, world->job_due);
    for (int i = 0; i < world->wire_count; i++)
        due = min_micros(due, due_at_server(world->wires[i]));
    return max_micros(due, world->server_paused_until);
}

static Micros due_of(Actor *actor) {
    if (!actor->due) actor->due = actor_due(actor);
    return actor->due;
}

/* Between calls, a test may have done anything to any actor. */
static void forget_dues(World *world) {
    for (int i = 0; i < world->actor_count; i++) world->actors[i]->due = 0;
}

static void step(World *world, Micros until) {
    Micros server_at = server_due(world), next = min_micros(until, server_at);
    for (int i = 0; i < world->actor_count; i++) next = min_micros(next, due_of(world->actors[i]));
    world->now = max_micros(world->now, next);
    if (server_at <= world->now) run_server(world);
    for (int i = 0; i < world->actor_count; i++) {
        Actor *actor = world->actors[i];
        if (due_of(actor) > world->now) continue;
        actor_run(actor);
        actor->due = 0;
    }
}

void world_step(World *world, Micros until) {
    forget_dues(world);
    step(world, until);
}

void world_run(World *world, Micros span) {
    forget_dues(world);
    for (Micros end = world->now + span; world->now < end;) step(world, end);
}
