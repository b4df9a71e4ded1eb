#include "client/core/self.h"

#include <stdlib.h>
#include <string.h>

/* Inputs aim to arrive half a tick before they are due. */
#define ARRIVAL_MARGIN (8 * MILLISECOND)

Client *client_create(const ClientOptions *options, const ClientHost *host, Micros now) {
    Client *client = allocate(sizeof *client);
    client->host = *host;
    client->options = *options;
    client->now = client->line.due_at = now;
    client->line.random.state = options->seed;

    ClientState *state = &client->state;
    state->round_trip_ms = -1;
    state->token = options->token;
    state->settings = settings_default();
    TEXT_COPY(state->name, options->name);

    Prediction *prediction = &client->prediction;
    prediction->host = &client->host;
    prediction->counters = &state->counters;
    prediction->mirror = &client->mirror;
    prediction->out = &client->out;
    return client;
}

void client_destroy(Client *client) {
    if (!client) return;
    prediction_free(&client->prediction);
    mirror_free(&client->mirror);
    frame_reader_free(&client->line.reader);
    buffer_free(&client->out);
    free(client);
}

const ClientState *client_state(const Client *client) {
    return &client->state;
}

static void take_frame(Client *client, Bytes body) {
    Message message;
    Problem problem, text;
    client->state.counters.messages_down++;
    DecodeStatus status =
        message_decode(client->options.unpacker, body, FROM_SERVER, &message, &problem);
    if (status == DECODE_UNKNOWN_TYPE) return; /* from a later version */
    if (status != DECODED) {
        problem_set(&text, "That is not a Rensa server, or it sent a broken message: %.200s.",
                    problem.text);
        line_fail(client, "bad_message", text.text, false);
    } else if (inbox_take(client, &message) && client->host.message) {
        client->host.message(client->host.context, &message);
    }
}

void client_receive(Client *client, Bytes bytes, Micros now) {
    client->now = client->line.heard_at = now;
    client->state.counters.bytes_down += bytes.size;
    Bytes body;
    while (client->line.stage == LINE_UP &&
           frame_read(&client->line.reader, &bytes, SERVER_FRAME_LIMIT, &body) == FRAME_READY)
        take_frame(client, body);
}

static Micros time_in_round(const Client *client) {
    return server_clock_since(&client->clock, client->mirror.start_ms, client->now) +
           ARRIVAL_MARGIN;
}

Tick client_arrival_tick(const Client *client) {
    if (!client->clock.known) return client->mirror.snapshot_tick;
    int64_t ticks = micros_to_ticks(time_in_round(client));
    return ticks > LAST_TICK ? LAST_TICK : ticks < -LAST_TICK ? -LAST_TICK : (Tick)ticks;
}

void client_run(Client *client, Micros now) {
    client->now = now;
    if (client->clock.known) {
        const ClientState *state = &client->state;
        bool is_running = state->has_round && !state->has_result && time_in_round(client) > 0;
        server_clock_adjust(&client->clock, is_running, now);
        if (client->prediction.is_active)
            prediction_run(&client->prediction, client_arrival_tick(client));
    }
    line_run(client);
}

Micros client_deadline(const Client *client) {
    Micros deadline = line_deadline(client);
    Tick tick = client->clock.known ? prediction_next_tick(&client->prediction) : INT32_MAX;
    if (tick == INT32_MAX) return deadline;
    Micros wait = ticks_to_micros(tick + 1) - time_in_round(client);
    /* A clock that is being slowed would otherwise be woken for again and again. */
    bool is_slowing = client->clock.wanted_offset < client->clock.offset;
    if (is_slowing)
        wait += min_micros(wait / 16 + 1, client->clock.offset - client->clock.wanted_offset);
    return min_micros(deadline, client->now + max_micros(wait, 0));
}

void client_forget_round(Client *client) {
    ClientState *state = &client->state;
    state->has_round = state->has_result = state->has_set_result = false;
    client->prediction.is_active = false;
}

void client_send_wish(Client *client) {
    client->wish_is_unsent = client->state.link != LINK_ONLINE;
    if (client->wish_is_unsent) return;
    if (client->wish_kind == WISH_JOIN) {
        encode_join(&client->out, &client->wish);
    } else if (client->wish_kind == WISH_WATCH) {
        Watch watch;
        TEXT_COPY(watch.room, client->wish.room);
        encode_watch(&client->out, &watch);
    } else {
        encode_leave(&client->out, &(Nothing){0});
        client->unanswered_leaves++;
    }
}

void client_join(Client *client, const Join *join) {
    client->wish_kind = WISH_JOIN;
    client->wish = *join;
    client_send_wish(client);
}

void client_watch(Client *client, const char *room) {
    client->wish_kind = WISH_WATCH;
    client->wish = (Join){0};
    TEXT_COPY(client->wish.room, room);
    client_send_wish(client);
}

void client_leave(Client *client) {
    client->wish_kind = WISH_LOBBY;
    client->state.at = AT_LOBBY;
    client_forget_round(client);
    client_send_wish(client);
}

void client_quit(Client *client) {
    if (client->state.link == LINK_ONLINE) {
        client_leave(client);
        client->host.send(client->host.context, buffer_bytes(&client->out));
    }
    line_fail(client, "quit", "You have left.", false);
}

bool client_request(Client *client, MessageType type, const void *members) {
    if (client->state.link != LINK_ONLINE) return false;
    if (type == MESSAGE_CLAIM) client->claimed_secret = ((const Claim *)members)->secret;
    message_encode(&client->out, type, members);
    return true;
}
