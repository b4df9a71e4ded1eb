#include "tests/sim/actor.h"

#include <stdlib.h>
#include <string.h>

#define CLOCK_DIFFERENCE (12345 * SECOND)

Micros actor_now(const Actor *actor) {
    Micros now = actor->world->now;
    return CLOCK_DIFFERENCE + now + now * actor->casting.drift_ppm / 1000000;
}

static void close_end(Actor *actor, bool unnoticed) {
    actor->opens_at = NEVER;
    Wire *wire = actor->wire;
    if (!wire) return;
    wire->actor = NULL;
    wire->up = actor->up;
    wire->closed_at = actor->world->now;
    wire->is_half_open = unnoticed || actor->up.blocked;
    actor->wire = NULL;
}

static void open_link(void *context) {
    Actor *actor = context;
    actor->opens_at = actor->world->now + actor->up.delay + actor->down.delay;
}

void actor_write(Actor *actor, Bytes bytes) {
    World *world = actor->world;
    if (actor->wire)
        pipe_write(&actor->wire->to_server, &actor->up, bytes, &world->random, world->now);
}

static void send_up(void *context, Bytes bytes) {
    Actor *actor = context;
    if (actor->wire)
        actor_write(actor, wire_frame(actor->world, actor->wire, WEBSOCKET_CLIENT, bytes));
}

static void close_link(void *context) {
    Actor *actor = context;
    if (actor->wire && actor->wire->is_websocket)
        actor_write(actor, websocket_encode_close(&actor->world->codec, WEBSOCKET_CLIENT));
    close_end(actor, false);
}

static void keep_latest(Actor *actor, const Message *message) {
    Message **latest = &actor->latest[message->type];
    if (!*latest) *latest = allocate(sizeof **latest);
    /* Most messages are diffs, which are far smaller than the largest. */
    memcpy(*latest, message,
           message->type == MESSAGE_DIFF ? offsetof(Message, diff) + sizeof(ViewDiff)
                                         : sizeof *message);
}

static void note_message(void *context, const Message *message) {
    Actor *actor = context;
    World *world = actor->world;
    if (!actor->casting.forgets) keep_latest(actor, message);
    if (world->keeps_told && message->type == MESSAGE_RESULT)
        buffer_append(&world->told_rounds, &message->result, sizeof(Result));
    if (world->keeps_told && message->type == MESSAGE_SET_RESULT)
        buffer_append(&world->told_sets, &message->set_result, sizeof(SetResult));
    actor->counts[message->type]++;
    for (int code = 0; message->type == MESSAGE_ERROR && code < ERROR_COUNT; code++)
        actor->errors[code] += error_code_is(message->error.code, (ErrorCode)code);
    if (actor->on_message) actor->on_message(actor, message);
}

static Actor *add_actor(World *world, const Casting *casting) {
    assert_true(world->actor_count < MAX_ACTORS);
    Actor *actor = world->actors[world->actor_count++] = allocate(sizeof *actor);
    *actor = (Actor){.world = world,
                     .casting = *casting,
                     .up = casting->weather,
                     .down = casting->weather,
                     .opens_at = NEVER,
                     .random = {random_next(&world->random)},
                     .decided_pair = -1,
                     .on_message = casting->on_message};
    return actor;
}

static int32_t features_of(const Casting *casting) {
    return casting->features | (casting->thin ? 0 : FEATURE_PREDICTS) |
           (casting->released ? 0 : FEATURE_TOLERANT);
}

static Join join_of(const Casting *casting) {
    Join join = {.settings = casting->settings};
    TEXT_COPY(join.room, casting->room);
    return join;
}

Actor *actor_start(World *world, const Casting *casting) {
    Actor *actor = add_actor(world, casting);
    ClientOptions options = {.features = features_of(casting),
                             .token = casting->token,
                             .secret = casting->secret,
                             .always_ready = !casting->unready,
                             .seed = actor->random.state,
                             .unpacker = &world->unpacker};
    TEXT_COPY(options.name, casting->name ? casting->name : "");
    bool has_hands = casting->brain == BRAIN_HUMAN || casting->brain == BRAIN_SCRIPT;
    ClientHost host = {actor,      open_link,    send_up,
                       close_link, note_message, has_hands ? brain_control : NULL,
                       NULL};
    actor->client = client_create(&options, &host, actor_now(actor));
    if (casting->watch) client_watch(actor->client, casting->watch);
    if (casting->room) {
        Join join = join_of(casting);
        client_join(actor->client, &join);
    }
    return actor;
}

Actor *actor_connect(World *world, const Casting *casting) {
    Actor *actor = add_actor(world, casting);
    actor->wire = world_connect(world, actor);
    return actor;
}

Actor *actor_greet(World *world, const Casting *casting) {
    Actor *actor = actor_connect(world, casting);
    Hello hello = {PROTOCOL_VERSION, "", features_of(casting), casting->token, casting->secret};
    TEXT_COPY(hello.name, casting->name ? casting->name : "");
    actor_send(actor, MESSAGE_HELLO, &hello);
    if (casting->room) {
        Join join = join_of(casting);
        actor_send(actor, MESSAGE_JOIN, &join);
        if (!casting->unready) SEND(actor, READY, Ready, true);
    }
    if (casting->watch) {
        Watch watch;
        TEXT_COPY(watch.room, casting->watch);
        actor_send(actor, MESSAGE_WATCH, &watch);
    }
    RUN_UNTIL(world, actor->counts[MESSAGE_WELCOME] || !actor->wire, 5);
    world_run(world, MILLISECOND);
    return actor;
}

void actor_kill(Actor *actor) {
    World *world = actor->world;
    close_end(actor, false);
    client_destroy(actor->client);
    frame_reader_free(&actor->reader);
    buffer_free(&actor->received);
    for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++) free(actor->latest[type]);
    int index = 0;
    while (world->actors[index] != actor) index++;
    world->actors[index] = world->actors[--world->actor_count];
    free(actor);
}

static void drop_link(Actor *actor, bool unnoticed) {
    if (!actor->wire) return;
    actor->wire->to_server.bytes.size = actor->wire->to_server.writes.size = 0;
    close_end(actor, unnoticed);
    if (actor->client) client_link_down(actor->client, "The link broke.", false, actor_now(actor));
}

void actor_reset_link(Actor *actor) {
    drop_link(actor, false);
}

void actor_lose_link(Actor *actor) {
    drop_link(actor, true);
}

void actor_send_bytes(Actor *actor, const void *data, size_t size) {
    send_up(actor, (Bytes){data, size});
}

void actor_send(Actor *actor, MessageType type, const void *members) {
    if (actor->client) {
        client_request(actor->client, type, members);
        return;
    }
    Buffer frame = {0};
    message_encode(&frame, type, members);
    send_up(actor, buffer_bytes(&frame));
    buffer_free(&frame);
}

const Message *actor_latest(const Actor *actor, MessageType type) {
    static const Message NONE;
    if (actor->latest[type]) return actor->latest[type];
    fail_msg("no %s has come", message_name((int32_t)type));
    return &NONE;
}

void actor_expect_error(Actor *actor, ErrorCode code, const char *words) {
    const Refusal *error = LATEST(actor, ERROR, error);
    assert_string_equal(error->code, error_code_text(code));
    assert_int_not_equal(actor->errors[code], 0);
    actor->errors[code] = 0;
    if (!strstr(error->text, words)) fail_msg("\"%s\" lacks \"%s\"", error->text, words);
}

static Micros due_from_server(const Actor *actor) {
    const Wire *wire = actor->wire;
    if (!wire || actor->down.blocked) return NEVER;
    if (wire->to_client.writes.size > 0) return pipe_due(&wire->to_client, &actor->down);
    return wire->server_has_closed ? actor->world->now : NEVER;
}

static bool can_connect(const Actor *actor) {
    return !actor->up.blocked && !actor->down.blocked;
}

Micros actor_due(const Actor *actor) {
    if (actor->frozen) return NEVER;
    Micros due = min_micros(due_from_server(actor), can_connect(actor) ? actor->opens_at : NEVER);
    Micros deadline = actor->client ? client_deadline(actor->client) : NEVER;
    return deadline == NEVER ? due
                             : min_micros(due, actor->world->now + deadline - actor_now(actor));
}

static void read_bare(Actor *actor, Bytes bytes) {
    Bytes body;
    while (frame_read(&actor->reader, &bytes, SERVER_FRAME_LIMIT, &body) == FRAME_READY) {
        Message message;
        Problem problem;
        if (message_decode(&actor->world->unpacker, body, FROM_SERVER, &message, &problem) !=
            DECODED)
            fail_msg("%s", problem.text);
        if (message.type == MESSAGE_PING && !actor->ignores_pings)
            actor_send(actor, MESSAGE_PONG, &message.ping);
        note_message(actor, &message);
    }
}

static void receive(Actor *actor) {
    World *world = actor->world;
    if (actor->wire->to_client.writes.size == 0) {
        actor_reset_link(actor);
        return;
    }
    pipe_read(&actor->wire->to_client, &world->random, &world->arrived);
    WebSocketInput input = wire_unframe(world, actor->wire, WEBSOCKET_CLIENT);
    Bytes data = input.data;
    if (input.status == WEBSOCKET_FAILED) fail_msg("%s", input.cause);
    actor->wire->unread -= data.size;
    if (actor->casting.keeps_bytes) buffer_append(&actor->received, data.data, data.size);
    if (!actor->client) {
        read_bare(actor, data);
    } else if (data.size > 0) {
        client_receive(actor->client, data, actor_now(actor));
    }
    if (input.status == WEBSOCKET_ENDED) actor_reset_link(actor);
}

void actor_run(Actor *actor) {
    World *world = actor->world;
    if (actor->opens_at <= world->now && can_connect(actor)) {
        actor->opens_at = NEVER;
        actor->wire = world_connect(world, actor);
        client_link_up(actor->client, actor_now(actor));
    }
    /* Sometimes the client runs between the pieces of one write. */
    while (actor->wire && due_from_server(actor) <= world->now) {
        receive(actor);
        if (random_below(&world->random, 2)) break;
    }
    if (!actor->client) return;
    client_run(actor->client, actor_now(actor));
    brain_think(actor);
    if (actor->casting.draws) client_scene(actor->client, actor_now(actor));
}
