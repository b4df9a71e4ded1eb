#include "client/core/client.h"

#include <stdlib.h>

#include "client/core/inbox.h"
#include "client/core/server_link.h"

Client *client_create(const ClientOptions *options, const ClientHost *host, Micros now) {
    Client *client = allocate(sizeof *client);
    client->host = *host;
    client->options = *options;
    client->now = client->link.due_at = now;
    client->link.random.state = options->seed;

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
    frame_reader_free(&client->link.reader);
    itinerary_free(client->link.itinerary);
    buffer_free(&client->out);
    free(client);
}

const ClientState *client_state(const Client *client) {
    return &client->state;
}

void client_set_login(Client *client, const char *name, Secret secret, Secret token) {
    TEXT_COPY(client->options.name, name);
    TEXT_COPY(client->state.name, name);
    client->options.secret = secret;
    client->state.token = token;
}

const ServerPlace *client_place_to_dial(const Client *client) {
    const Itinerary *itinerary = client->link.itinerary;
    return itinerary && itinerary->place.address[0] ? &itinerary->place : NULL;
}

bool client_expose(Client *client) {
    if (client->options.secret.present || client->claimed_secret.present ||
        client->renamed_secret.present)
        return false;
    return client->state.is_exposed = true;
}

void client_link_up(Client *client, Micros now) {
    client->now = now;
    server_link_opened(client);
}

void client_link_down(Client *client, const char *cause, bool final, Micros now) {
    client->now = now;
    server_link_lost(client, cause, !final);
}

static void take_frame(Client *client, Bytes body) {
    Message message;
    Problem problem, text;
    client->state.counters.messages_down++;
    DecodeStatus status = message_decode_as(client->options.unpacker, body, FROM_SERVER,
                                            READ_TOLERANTLY, &message, &problem);
    if (status == DECODED) {
        if (inbox_take(client, &message) && client->host.message)
            client->host.message(client->host.context, &message);
        return;
    }
    /* Once a server has welcomed the client, what cannot be read is taken to be from a later
     * version. Before that, it most likely comes from some other service. */
    if (client->link.has_been_online || status == DECODE_UNKNOWN_TYPE ||
        (status == DECODE_BAD_MEMBER && message.type != MESSAGE_WELCOME)) {
        client->state.counters.messages_skipped++;
        return;
    }
    problem_set(&text, "That is not a Rensa server, or it sent a broken message: %.200s.",
                problem.text);
    server_link_close(client, error_code_text(ERROR_BAD_MESSAGE), text.text, false);
}

void client_receive(Client *client, Bytes bytes, Micros now) {
    client->now = client->link.heard_at = now;
    client->state.counters.bytes_down += bytes.size;
    Bytes body;
    while (client->link.stage == SOCKET_OPEN &&
           frame_read(&client->link.reader, &bytes, SERVER_FRAME_LIMIT, &body) == FRAME_READY)
        take_frame(client, body);
}

void client_run(Client *client, Micros now) {
    client->now = now;
    if (client->clock.known) {
        const ClientState *state = &client->state;
        bool is_running = state->has_round && !state->has_result && !client->mirror.scene.hold &&
                          client_arrival_tick(client) >= client->mirror.scene.go_tick;
        server_clock_adjust(&client->clock, is_running, now);
        if (client->prediction.is_active)
            prediction_run(&client->prediction, client_arrival_tick(client));
    }
    server_link_run(client);
}

Micros client_deadline(const Client *client) {
    Micros deadline = server_link_deadline(client);
    Tick tick = client->clock.known ? prediction_next_tick(&client->prediction) : INT32_MAX;
    if (tick == INT32_MAX) return deadline;
    Micros wait = ticks_to_micros(tick + 1) - client_arrival_time(client);
    /* While the estimate of the server's clock runs slow, the tick comes later than `wait` says.
     * Without this the client would wake too early, again and again. */
    bool is_slowing = client->clock.wanted_offset < client->clock.offset;
    if (is_slowing)
        wait += min_micros(wait / 16 + 1, client->clock.offset - client->clock.wanted_offset);
    return min_micros(deadline, client->now + max_micros(wait, 0));
}

static void trace_span(Footprint *footprint, const void *start, const void *end) {
    footprint_add(footprint, start, (size_t)((const char *)end - (const char *)start));
}

void client_trace(const Client *client, Footprint *footprint) {
    const Mirror *mirror = &client->mirror;
    const Prediction *prediction = &client->prediction;
    trace_span(footprint, client, &client->state.closed_code);
    trace_span(footprint, &client->state.counters, &client->wanted);
    trace_span(footprint, mirror, &mirror->views[MIN_SEATS]);
    trace_span(footprint, &mirror->is_drawn, &mirror->scene.boards[MIN_SEATS]);
    trace_span(footprint, prediction, &prediction->forecast.settled.seat_ledgers[MIN_SEATS]);
    trace_span(footprint, &prediction->forecast.schedule, prediction + 1);
}

void client_join(Client *client, const Join *join) {
    client->wanted.want = WANT_SEAT;
    client->wanted.join = *join;
    if (is_pass(join->room)) TEXT_COPY(client->pass, join->room);
    client_send_wanted_room(client);
}

void client_watch(Client *client, const char *room) {
    client->wanted.want = WANT_TO_WATCH;
    client->wanted.join = (Join){0};
    TEXT_COPY(client->wanted.join.room, room);
    client_send_wanted_room(client);
}

void client_leave(Client *client) {
    client->wanted.want = WANT_LOBBY;
    client->state.at = AT_LOBBY;
    client_forget_round(client);
    client_send_wanted_room(client);
}

void client_quit(Client *client) {
    if (client->state.link == LINK_ONLINE) {
        client_leave(client);
        client->host.send(client->host.context, buffer_bytes(&client->out));
    }
    server_link_close(client, "quit", "You have left.", false);
}

int client_seconds_until(const Client *client, int32_t server_ms, Micros now) {
    if (server_ms == 0 || !client->clock.known) return -1;
    Micros left = -server_clock_since(&client->clock, server_ms, now);
    return (int)((max_micros(left, 0) + SECOND - 1) / SECOND);
}

bool client_request(Client *client, MessageType type, const void *members) {
    const ClientState *state = &client->state;
    if (link_as_shown(state) != LINK_ONLINE) return false;
    if (type == MESSAGE_CLAIM) {
        if (state->is_exposed) return false;
        client->claimed_secret = ((const Claim *)members)->secret;
    }
    Rename rename;
    if (type == MESSAGE_RENAME) {
        rename = *(const Rename *)members;
        if (state->is_exposed) rename.secret = (Secret){0};
        client->renamed_secret = rename.secret;
        members = &rename;
    }
    return server_link_request(client, type, members);
}
