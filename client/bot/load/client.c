#include "client/bot/load/client.h"

#include <stdio.h>
#include <string.h>

#include "client/bot/shared/online.h"

static const Lag *lag_of(const LoadClient *bot) {
    const Lag *lag = &bot->shared->plan->lag;
    return bot->role == ROLE_MONITOR || lag_is_none(lag) ? NULL : lag;
}

static void deliver_down(LoadClient *bot, Micros until) {
    LoadContext *shared = bot->shared;
    if (delay_line_take(&bot->down, until, &shared->arrived))
        client_receive(bot->client, buffer_bytes(&shared->arrived), shared->now);
}

static void deliver_up(LoadClient *bot, Micros until) {
    LoadContext *shared = bot->shared;
    if (delay_line_take(&bot->up, until, &shared->departing) && bot->stream)
        stream_send(bot->stream, buffer_bytes(&shared->departing));
}

static void forget_link(LoadClient *bot) {
    bot->stream = NULL;
    bot->dialled_at = 0;
    bot->stats_awaited = 0;
    delay_line_free(&bot->up);
    delay_line_free(&bot->down);
}

/* An overdue alarm shows how far behind this program is, whatever woke the client. */
static void wake(LoadClient *bot) {
    LoadContext *shared = bot->shared;
    shared->now = clock_now();
    if (bot->alarm.due <= shared->now)
        histogram_add(&shared->meters.own_lag, shared->now - bot->alarm.due);
}

static void note_error(LoadClient *bot, const char *text) {
    load_context_keep_error(bot->shared, text);
    bot->shared->meters.errors++;
}

static void note_closing(LoadClient *bot, const ClientState *state) {
    bot->has_failed = true;
    /* Any other code is the server's, and was counted as a refusal. */
    static const char *const OWN_CODES[] = {"unreachable", "lost", "bad_message"};
    for (int i = 0; i < COUNT_OF(OWN_CODES); i++)
        if (strcmp(state->closed_code, OWN_CODES[i]) == 0) note_error(bot, state->closed_text);
}

static int duel_of(const LoadClient *bot) {
    return bot->player ? bot->number / MIN_SEATS
                       : bot->number % plan_watched_duels(bot->shared->plan);
}

static void join_room(LoadClient *bot) {
    const LoadPlan *plan = bot->shared->plan;
    bot->join_at = NEVER;
    if (bot->role != ROLE_PLAYER && bot->role != ROLE_SPECTATOR) return;
    Join join = {.settings = plan->settings};
    snprintf(join.room, sizeof join.room, "load-%d-%d", bot->shared->tag, duel_of(bot) + 1);
    if (bot->player)
        client_join(bot->client, &join);
    else
        client_watch(bot->client, join.room);
}

static void advance(LoadClient *bot) {
    LoadContext *shared = bot->shared;
    Client *client = bot->client;
    bool lags = lag_of(bot);
    if (lags) deliver_down(bot, shared->now);
    if (bot->join_at <= shared->now) join_room(bot);
    client_run(client, shared->now);
    if (bot->player && load_player_play(bot->player)) client_run(client, shared->now);
    if (lags) deliver_up(bot, shared->now);

    const ClientState *state = client_state(client);
    if (state->link == LINK_CLOSED && !bot->has_failed) note_closing(bot, state);
    Micros due = min_micros(client_deadline(client), bot->join_at);
    if (lags)
        due = min_micros(
            due, min_micros(delay_line_deadline(&bot->up), delay_line_deadline(&bot->down)));
    load_context_wake_at(shared, &bot->alarm, max_micros(due, shared->now));
}

static void trace(const LoadClient *bot, Footprint *footprint) {
    *footprint = (Footprint){0};
    footprint_add(footprint, bot, sizeof *bot);
    if (bot->player) footprint_add(footprint, bot->player, sizeof *bot->player);
    if (bot->feed) footprint_add(footprint, bot->feed, sizeof *bot->feed);
    if (bot->client) client_trace(bot->client, footprint);
}

void load_client_prefetch(const LoadClient *bot) {
    Footprint footprint;
    trace(bot, &footprint);
    footprint_prefetch(&footprint);
    if (bot->stream) stream_prefetch(bot->stream);
}

void load_client_run(LoadClient *bot) {
    wake(bot);
    advance(bot);
}

static void abort_link(LoadClient *bot, const char *cause, bool final) {
    stream_abort(bot->stream);
    forget_link(bot);
    client_link_down(bot->client, cause, final, bot->shared->now);
}

void load_client_cut(LoadClient *bot) {
    if (!bot->stream) return;
    wake(bot);
    abort_link(bot, "The link was cut.", false);
    advance(bot);
}

static void on_opened(void *context) {
    LoadClient *bot = context;
    wake(bot);
    bot->dialled_at = 0;
    trace(bot, stream_footprint(bot->stream));
    Problem problem;
    if (onward_admit(&bot->onward, bot->client, bot->stream, &problem))
        client_link_up(bot->client, bot->shared->now);
    else
        abort_link(bot, problem.text, true);
    advance(bot);
}

static void on_received(void *context, Bytes bytes) {
    LoadClient *bot = context;
    LoadContext *shared = bot->shared;
    const Lag *lag = lag_of(bot);
    wake(bot);
    if (!lag) {
        client_receive(bot->client, bytes, shared->now);
    } else if (!delay_line_push(&bot->down, lag, bytes, shared->now, &shared->random)) {
        load_client_cut(bot);
        return;
    }
    advance(bot);
}

static void on_closed(void *context, const char *cause, bool final) {
    LoadClient *bot = context;
    wake(bot);
    bot->stream = NULL;
    deliver_down(bot, NEVER); /* the last bytes may make the client close the link itself */
    forget_link(bot);
    if (bot->is_linked) client_link_down(bot->client, cause, final, bot->shared->now);
    advance(bot);
}

static const StreamHandlers HANDLERS = {
    .opened = on_opened, .received = on_received, .closed = on_closed};

static void open_link(void *context) {
    LoadClient *bot = context;
    LoadContext *shared = bot->shared;
    bot->is_linked = true;
    bot->dialled_at = shared->now;
    DialOptions dial = plan_dial(shared->plan, bot->transport);
    bot->stream = onward_dial(&bot->onward, bot->client, shared->network, &dial,
                              transport_is_websocket(bot->transport), &HANDLERS, bot);
}

static void send_bytes(void *context, Bytes bytes) {
    LoadClient *bot = context;
    LoadContext *shared = bot->shared;
    const Lag *lag = lag_of(bot);
    if (!bot->stream) return;
    /* A client sends far less in the longest stall than a delay line holds. */
    if (lag)
        delay_line_push(&bot->up, lag, bytes, shared->now, &shared->random);
    else
        stream_send(bot->stream, bytes);
}

static void close_link(void *context) {
    LoadClient *bot = context;
    deliver_up(bot, NEVER);
    if (bot->stream) stream_close(bot->stream);
    forget_link(bot);
    bot->is_linked = false;
}

static void take_refusal(LoadClient *bot, const Refusal *refusal) {
    if (bot->player && refusal->about == MESSAGE_PLACE && load_player_round_is_over(bot->player))
        return;
    if (refusal_is_temporary(refusal)) {
        bot->join_at = bot->shared->now + JOIN_RETRY_MS * MILLISECOND;
        return;
    }
    note_error(bot, refusal->text);
    bot->has_failed |= refusal->about == MESSAGE_JOIN || refusal->about == MESSAGE_WATCH;
}

static void on_message(void *context, const Message *message) {
    LoadClient *bot = context;
    LoadContext *shared = bot->shared;
    if (bot->player) load_player_receive(bot->player, message);
    if (bot->feed)
        feed_meter_receive(bot->feed, message, spectator_delay_of(bot->client), shared->now,
                           &shared->meters.feed);
    if (message->type == MESSAGE_STATS && bot->stats_awaited > 0) {
        bot->stats_awaited--;
        shared->stats(shared->owner, &message->stats);
    }
    if (message->type == MESSAGE_ERROR) take_refusal(bot, &message->error);
}

static void on_steered(void *context, const Board *board) {
    const LoadClient *bot = context;
    load_player_steered(bot->player, board);
}

void load_client_start(LoadClient *bot) {
    static const char INITIALS[ROLE_COUNT] = {'p', 'w', 'q', 'm'};
    LoadContext *shared = bot->shared;
    bool predicts = bot->player && !shared->plan->thin;
    /* The server's figures are compared over time, so they must all be one server's. */
    bool moves = bot->role != ROLE_MONITOR;
    ClientOptions options = {.features = FEATURE_BOT | FEATURE_ANY_NAME |
                                         (predicts ? FEATURE_PREDICTS : 0) |
                                         (moves ? FEATURE_MOVES : 0),
                             .always_ready = true,
                             .seed = random_next(&shared->random),
                             .unpacker = &shared->unpacker};
    snprintf(options.name, sizeof options.name, "%c%d-%d", INITIALS[bot->role], shared->tag,
             bot->number + 1);
    ClientHost host = {bot, open_link, send_bytes, close_link, on_message, .steered = on_steered};

    shared->now = clock_now();
    bot->has_failed = false;
    bot->up = delay_line_create(&shared->plan->lag, &shared->random);
    bot->down = delay_line_create(&shared->plan->lag, &shared->random);
    bot->client = client_create(&options, &host, shared->now);
    if (bot->player) bot->player->client = bot->client;
    if (bot->feed) *bot->feed = feed_meter_create(&shared->trails[duel_of(bot)]);
    bot->join_at = shared->now;
    advance(bot);
}

void load_client_stop(LoadClient *bot) {
    if (!bot->client) return;
    LoadContext *shared = bot->shared;
    client_quit(bot->client);
    close_link(bot);
    counters_add(&shared->departed[bot->role], &client_state(bot->client)->counters);
    client_destroy(bot->client);
    bot->client = NULL;
    if (bot->player) bot->player->client = bot->client;
    load_context_wake_at(shared, &bot->alarm, NEVER);
}

bool load_client_is_in_place(const LoadClient *bot) {
    static const Whereabouts PLACES[ROLE_COUNT] = {AT_SEAT, AT_SPECTATING, AT_LOBBY, AT_LOBBY};
    if (!bot->client) return false;
    const ClientState *state = client_state(bot->client);
    return state->link == LINK_ONLINE && state->at == PLACES[bot->role];
}
