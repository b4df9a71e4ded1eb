/* Keeping a link to the server: opening it, noticing that it is dead, and opening another. */
#include "client/core/self.h"

#define FIRST_ATTEMPT_TIME (15 * SECOND)
#define ATTEMPT_TIME (5 * SECOND)
#define RECONNECT_TIME (60 * SECOND)
#define FIRST_WAIT (200 * MILLISECOND)
#define LONGEST_WAIT (3 * SECOND)
#define SILENCE_IN_ROUND (3 * SECOND)
#define SILENCE (10 * SECOND)
#define QUESTION_PERIOD_IN_ROUND SECOND
#define QUESTION_PERIOD (8 * SECOND)
/* A question waits this long for a write to share. */
#define QUESTION_SLACK (400 * MILLISECOND)

static bool is_in_round(const Client *client) {
    return client->state.at == AT_SEAT && client->state.room.phase != ROOM_WAITING;
}

static Micros next_wait(Line *line) {
    Micros wait = line->attempts == 0 ? 0 : FIRST_WAIT << min_int(line->attempts - 1, 8);
    line->attempts++;
    wait = min_micros(wait, LONGEST_WAIT);
    return wait / 2 + random_below(&line->random, (int)(wait / 2) + 1);
}

static void give_up_or_wait(Client *client, const char *code, const char *text, bool retry) {
    ClientState *state = &client->state;
    Line *line = &client->line;
    line->stage = LINE_WAITING;
    client->out.size = 0;
    if (state->link == LINK_ONLINE) {
        line->lost_at = client->now;
        line->attempts = 0;
    }
    if (retry && line->has_been_online && client->now - line->lost_at < RECONNECT_TIME) {
        state->link = LINK_RECONNECTING;
        line->due_at = client->now + next_wait(line);
        return;
    }
    state->link = LINK_CLOSED;
    TEXT_COPY(state->closed_code, code);
    TEXT_COPY(state->closed_text, text);
    client->prediction.is_active = false;
}

void line_fail(Client *client, const char *code, const char *text, bool retry) {
    if (client->state.link == LINK_CLOSED) return;
    if (client->line.stage != LINE_WAITING) client->host.close(client->host.context);
    give_up_or_wait(client, code, text, retry);
}

static const char *failure_code(const Client *client) {
    return client->line.has_been_online ? "lost" : "unreachable";
}

void client_link_down(Client *client, const char *cause, bool final, Micros now) {
    client->now = now;
    if (client->state.link == LINK_CLOSED || client->line.stage == LINE_WAITING) return;
    give_up_or_wait(client, failure_code(client), cause, !final);
}

void client_link_up(Client *client, Micros now) {
    client->now = now;
    Line *line = &client->line;
    if (line->stage != LINE_OPENING) return;
    line->stage = LINE_UP;
    frame_reader_free(&line->reader);

    Hello hello = {.version = PROTOCOL_VERSION,
                   .features = client->options.features,
                   .token = client->state.token,
                   .secret = client->options.secret};
    TEXT_COPY(hello.name, client->state.name);
    client->out.size = 0;
    encode_hello(&client->out, &hello);
    server_clock_restart(&client->clock);
    server_clock_ask(&client->clock, &client->out, now);
    client->host.send(client->host.context, buffer_bytes(&client->out));
    client->out.size = 0;
}

void line_welcome(Client *client) {
    client->state.link = LINK_ONLINE;
    client->line.has_been_online = true;
    client->out.size = 0; /* inputs made meanwhile are sent once the server's state has come */
}

static Micros question_time(const Client *client) {
    return server_clock_next_question(&client->clock, is_in_round(client) ? QUESTION_PERIOD_IN_ROUND
                                                                          : QUESTION_PERIOD);
}

static Micros question_deadline(const Client *client) {
    Micros due = question_time(client);
    return due != NEVER && is_in_round(client) ? due + QUESTION_SLACK : due;
}

static Micros silence_deadline(const Client *client) {
    if (!client->clock.is_asking) return NEVER;
    Micros since = max_micros(client->clock.asked_at, client->line.heard_at);
    return since + (is_in_round(client) ? SILENCE_IN_ROUND : SILENCE) + client->clock.round_trip;
}

Micros line_deadline(const Client *client) {
    if (client->state.link == LINK_CLOSED) return NEVER;
    if (client->state.link != LINK_ONLINE) return client->line.due_at;
    if (client->out.size > 0) return client->now;
    return min_micros(question_deadline(client), silence_deadline(client));
}

static void run_offline(Client *client) {
    Line *line = &client->line;
    client->out.size = 0;
    if (client->now < line->due_at) return;
    if (line->stage != LINE_WAITING) {
        line_fail(client, failure_code(client), "The server did not answer.", true);
        return;
    }
    line->stage = LINE_OPENING;
    line->due_at = client->now + (line->has_been_online ? ATTEMPT_TIME : FIRST_ATTEMPT_TIME);
    client->host.open(client->host.context);
}

void line_run(Client *client) {
    if (client->state.link == LINK_ONLINE && client->now >= silence_deadline(client))
        line_fail(client, "lost", "The server has stopped answering.", true);
    if (client->state.link == LINK_CLOSED) return;
    if (client->state.link != LINK_ONLINE) {
        run_offline(client);
        return;
    }
    Buffer *out = &client->out;
    if (client->now >= (out->size > 0 ? question_time(client) : question_deadline(client)))
        server_clock_ask(&client->clock, out, client->now);
    if (out->size > 0) client->host.send(client->host.context, buffer_bytes(out));
    out->size = 0;
}
