/* One connection of a load run: a client, its socket, and the lag between them. */
#include <stdio.h>
#include <string.h>

#include "client/bot/crowd.h"
#include "client/bot/duellist.h"
#include "client/bot/online.h"

static const Lag *lag_of(const Visitor *visitor) {
    const Lag *lag = &visitor->crowd->plan->lag;
    return visitor->role == ROLE_MONITOR || lag_is_none(lag) ? NULL : lag;
}

static void deliver_down(Visitor *visitor, Micros until) {
    Crowd *crowd = visitor->crowd;
    if (delay_line_take(&visitor->down, until, &crowd->arrived))
        client_receive(visitor->client, buffer_bytes(&crowd->arrived), crowd->now);
}

static void deliver_up(Visitor *visitor, Micros until) {
    Crowd *crowd = visitor->crowd;
    if (delay_line_take(&visitor->up, until, &crowd->departing) && visitor->stream)
        stream_send(visitor->stream, buffer_bytes(&crowd->departing));
}

static void forget_link(Visitor *visitor) {
    visitor->stream = NULL;
    delay_line_free(&visitor->up);
    delay_line_free(&visitor->down);
}

/* Whatever wakes it, an alarm that is overdue shows how far behind this program is. */
static void wake(Visitor *visitor) {
    Crowd *crowd = visitor->crowd;
    crowd->now = clock_now();
    if (visitor->alarm.due <= crowd->now)
        histogram_add(&crowd->meters.own_lag, crowd->now - visitor->alarm.due);
}

static void note_error(Visitor *visitor, const char *text) {
    problem_set(&visitor->crowd->last_error, "%s", text);
    visitor->crowd->meters.errors++;
}

static void note_closing(Visitor *visitor, const ClientState *state) {
    visitor->has_failed = true;
    /* Any other code is the server's, and was counted as a refusal. */
    static const char *const OWN_CODES[] = {"unreachable", "lost", "bad_message"};
    for (int i = 0; i < COUNT_OF(OWN_CODES); i++)
        if (strcmp(state->closed_code, OWN_CODES[i]) == 0) note_error(visitor, state->closed_text);
}

static void go_to_place(Visitor *visitor) {
    const LoadPlan *plan = visitor->crowd->plan;
    visitor->knock_at = NEVER;
    if (visitor->role != ROLE_PLAYER && visitor->role != ROLE_SPECTATOR) return;
    int duels = plan->players / MIN_SEATS;
    int watched = plan->watched > 0 ? min_int(plan->watched, duels) : duels;
    int duel = visitor->duellist ? visitor->number / MIN_SEATS : visitor->number % watched;
    Join join = {.settings = plan->settings};
    snprintf(join.room, sizeof join.room, "load-%d-%d", visitor->crowd->tag, duel + 1);
    if (visitor->duellist)
        client_join(visitor->client, &join);
    else
        client_watch(visitor->client, join.room);
}

static void advance(Visitor *visitor) {
    Crowd *crowd = visitor->crowd;
    Client *client = visitor->client;
    bool lags = lag_of(visitor);
    if (lags) deliver_down(visitor, crowd->now);
    if (visitor->knock_at <= crowd->now) go_to_place(visitor);
    client_run(client, crowd->now);
    if (visitor->duellist && duellist_play(visitor)) client_run(client, crowd->now);
    if (lags) deliver_up(visitor, crowd->now);

    const ClientState *state = client_state(client);
    if (state->link == LINK_CLOSED && !visitor->has_failed) note_closing(visitor, state);
    Micros due = min_micros(client_deadline(client), visitor->knock_at);
    if (lags)
        due = min_micros(due, min_micros(delay_line_deadline(&visitor->up),
                                         delay_line_deadline(&visitor->down)));
    crowd_wake_at(crowd, &visitor->alarm, max_micros(due, crowd->now));
}

void visitor_run(Visitor *visitor) {
    wake(visitor);
    advance(visitor);
}

void visitor_cut(Visitor *visitor) {
    if (!visitor->stream) return;
    wake(visitor);
    stream_abort(visitor->stream);
    forget_link(visitor);
    client_link_down(visitor->client, "The link was cut.", false, visitor->crowd->now);
    advance(visitor);
}

static void on_opened(void *context) {
    Visitor *visitor = context;
    wake(visitor);
    client_link_up(visitor->client, visitor->crowd->now);
    advance(visitor);
}

static void on_received(void *context, Bytes bytes) {
    Visitor *visitor = context;
    Crowd *crowd = visitor->crowd;
    const Lag *lag = lag_of(visitor);
    wake(visitor);
    if (!lag) {
        client_receive(visitor->client, bytes, crowd->now);
    } else if (!delay_line_push(&visitor->down, lag, bytes, crowd->now, &crowd->random)) {
        visitor_cut(visitor);
        return;
    }
    advance(visitor);
}

static void on_closed(void *context, const char *cause, bool final) {
    Visitor *visitor = context;
    wake(visitor);
    visitor->stream = NULL;
    deliver_down(visitor, NEVER); /* these last words may make the client close the link itself */
    forget_link(visitor);
    if (visitor->is_linked) client_link_down(visitor->client, cause, final, visitor->crowd->now);
    advance(visitor);
}

static const StreamHandlers HANDLERS = {on_opened, on_received, on_closed};

static void open_link(void *context) {
    Visitor *visitor = context;
    Crowd *crowd = visitor->crowd;
    visitor->is_linked = true;
    visitor->stream = stream_dial(crowd->network, &crowd->plan->dial, &HANDLERS, visitor);
}

static void send_bytes(void *context, Bytes bytes) {
    Visitor *visitor = context;
    Crowd *crowd = visitor->crowd;
    const Lag *lag = lag_of(visitor);
    if (!visitor->stream) return;
    /* A client sends far less in the longest stall than a delay line holds. */
    if (lag)
        delay_line_push(&visitor->up, lag, bytes, crowd->now, &crowd->random);
    else
        stream_send(visitor->stream, bytes);
}

static void close_link(void *context) {
    Visitor *visitor = context;
    deliver_up(visitor, NEVER);
    if (visitor->stream) stream_close(visitor->stream);
    forget_link(visitor);
    visitor->is_linked = false;
}

static void take_refusal(Visitor *visitor, const Refusal *refusal) {
    if (visitor->duellist && refusal->about == MESSAGE_PLACE && duellist_round_is_over(visitor))
        return;
    if (refusal_is_for_now(refusal)) {
        visitor->knock_at = visitor->crowd->now + KNOCK_INTERVAL_MS * MILLISECOND;
        return;
    }
    note_error(visitor, refusal->text);
    visitor->has_failed |= refusal->about == MESSAGE_JOIN || refusal->about == MESSAGE_WATCH;
}

static void on_message(void *context, const Message *message) {
    Visitor *visitor = context;
    Crowd *crowd = visitor->crowd;
    if (visitor->duellist) duellist_follow(visitor, message);
    if (message->type == MESSAGE_STATS) crowd->stats(crowd->context, &message->stats);
    if (message->type == MESSAGE_ERROR) take_refusal(visitor, &message->error);
}

static void on_steered(void *visitor, const Board *board) {
    duellist_steered(visitor, board);
}

void visitor_enter(Visitor *visitor) {
    static const char INITIALS[ROLE_COUNT] = {'p', 'w', 'q', 'm'};
    Crowd *crowd = visitor->crowd;
    bool predicts = visitor->duellist && !crowd->plan->thin;
    ClientOptions options = {.features =
                                 FEATURE_BOT | FEATURE_ANY_NAME | (predicts ? FEATURE_PREDICTS : 0),
                             .always_ready = true,
                             .seed = random_next(&crowd->random),
                             .unpacker = &crowd->unpacker};
    snprintf(options.name, sizeof options.name, "%c%d-%d", INITIALS[visitor->role], crowd->tag,
             visitor->number + 1);
    ClientHost host = {visitor,    open_link,  send_bytes,
                       close_link, on_message, .steered = on_steered};

    crowd->now = clock_now();
    visitor->has_failed = false;
    visitor->up = delay_line_create(&crowd->plan->lag, &crowd->random);
    visitor->down = delay_line_create(&crowd->plan->lag, &crowd->random);
    visitor->client = client_create(&options, &host, crowd->now);
    visitor->knock_at = crowd->now;
    advance(visitor);
}

void visitor_leave(Visitor *visitor) {
    if (!visitor->client) return;
    Crowd *crowd = visitor->crowd;
    client_quit(visitor->client);
    close_link(visitor);
    counters_add(&crowd->departed[visitor->role], &client_state(visitor->client)->counters);
    client_destroy(visitor->client);
    visitor->client = NULL;
    crowd_wake_at(crowd, &visitor->alarm, NEVER);
}

bool visitor_is_in_place(const Visitor *visitor) {
    static const Whereabouts PLACES[ROLE_COUNT] = {AT_SEAT, AT_STANDS, AT_LOBBY, AT_LOBBY};
    if (!visitor->client) return false;
    const ClientState *state = client_state(visitor->client);
    return state->link == LINK_ONLINE && state->at == PLACES[visitor->role];
}
