#include "client/bot/load/context.h"

void load_context_wake_at(LoadContext *shared, Alarm *alarm, Micros due) {
    Micros turn_at = wheel_set(&shared->wheel, alarm, due);
    if (turn_at >= shared->ticker_deadline) return;
    shared->ticker_deadline = turn_at;
    ticker_set(shared->ticker, turn_at);
}

void load_context_keep_error(LoadContext *shared, const char *text) {
    problem_set(&shared->last_error, "%s", text);
    shared->last_error_at = clock_now();
}

Micros spectator_delay_of(const Client *client) {
    return client_state(client)->settings.spectator_delay * SECOND;
}

void counters_add(ClientCounters *total, const ClientCounters *more) {
    total->pieces += more->pieces;
    total->links += more->links;
    total->garbage += more->garbage;
    total->misdrops += more->misdrops;
    total->desyncs += more->desyncs;
    total->corrections += more->corrections;
    total->late_inputs += more->late_inputs;
    total->resumes += more->resumes;
    total->bytes_down += more->bytes_down;
    total->messages_down += more->messages_down;
}
