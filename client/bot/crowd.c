#include "client/bot/crowd.h"

#include <stdlib.h>
#include <unistd.h>

#include "client/bot/duellist.h"

enum { TAGS = 100000 };

void crowd_wake_at(Crowd *crowd, Alarm *alarm, Micros due) {
    Micros turn_at = wheel_set(&crowd->wheel, alarm, due);
    if (turn_at >= crowd->ticker_deadline) return;
    crowd->ticker_deadline = turn_at;
    ticker_set(crowd->ticker, turn_at);
}

static void pulse(Crowd *crowd) {
    crowd->now = clock_now();
    histogram_add(&crowd->meters.own_lag, crowd->now - crowd->pulse_alarm.due);
    crowd_wake_at(crowd, &crowd->pulse_alarm, crowd->now + CROWD_PULSE);
    crowd->pulse(crowd->context);
}

static void on_due(void *context) {
    Crowd *crowd = context;
    /* The deadline stays in the past meanwhile, so that the ticker is set only once. */
    wheel_turn(&crowd->wheel, clock_now());
    for (Alarm *alarm; (alarm = wheel_take(&crowd->wheel));) {
        if (alarm == &crowd->pulse_alarm)
            pulse(crowd);
        else
            visitor_run(OWNER_OF(alarm, Visitor, alarm));
        if (!crowd->ticker) return;
    }
    crowd->ticker_deadline = wheel_deadline(&crowd->wheel);
    ticker_set(crowd->ticker, crowd->ticker_deadline);
}

static void add_visitors(Crowd *crowd, Role role, int count) {
    crowd->counts[role] = count;
    crowd->visitors[role] = allocate((size_t)count * sizeof(Visitor));
    for (int number = 0; number < count; number++)
        crowd->visitors[role][number] =
            (Visitor){.crowd = crowd, .role = role, .number = number, .alarm.due = NEVER};
}

void crowd_start(Crowd *crowd, uv_loop_t *loop) {
    const LoadPlan *plan = crowd->plan;
    add_visitors(crowd, ROLE_PLAYER, plan->players);
    add_visitors(crowd, ROLE_SPECTATOR, plan->spectators);
    add_visitors(crowd, ROLE_IDLE, plan->idle);
    add_visitors(crowd, ROLE_MONITOR, 1);
    crowd->duellists = allocate((size_t)plan->players * sizeof(Duellist));
    for (int number = 0; number < plan->players; number++) {
        crowd->visitors[ROLE_PLAYER][number].duellist = &crowd->duellists[number];
        crowd->duellists[number].rival = &crowd->duellists[number ^ 1];
    }

    crowd->now = clock_now();
    crowd->random = (Random){hash_mix((uint64_t)crowd->now, (uint64_t)getpid())};
    crowd->tag = random_below(&crowd->random, TAGS);
    crowd->network = network_create(loop);
    unpacker_init(&crowd->unpacker, REPORT_VALUES);
    wheel_init(&crowd->wheel, crowd->now);
    crowd->ticker = ticker_create(loop, on_due, crowd);
    crowd->ticker_deadline = NEVER;
    crowd_wake_at(crowd, &crowd->pulse_alarm, crowd->now);
}

void crowd_stop(Crowd *crowd) {
    for (int role = ROLE_COUNT - 1; role >= 0; role--)
        for (int number = 0; number < crowd->counts[role]; number++)
            visitor_leave(&crowd->visitors[role][number]);
    ticker_close(crowd->ticker);
    crowd->ticker = NULL;
    network_close(crowd->network);
}

void crowd_free(Crowd *crowd) {
    for (int role = 0; role < ROLE_COUNT; role++) free(crowd->visitors[role]);
    free(crowd->duellists);
    unpacker_free(&crowd->unpacker);
    buffer_free(&crowd->arrived);
    buffer_free(&crowd->departing);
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

ClientCounters crowd_counters(const Crowd *crowd, Role role) {
    ClientCounters total = crowd->departed[role];
    for (int number = 0; number < crowd->counts[role]; number++) {
        const Client *client = crowd->visitors[role][number].client;
        if (client) counters_add(&total, &client_state(client)->counters);
    }
    return total;
}

int crowd_count_in_place(const Crowd *crowd, Role role) {
    int count = 0;
    for (int number = 0; number < crowd->counts[role]; number++)
        count += visitor_is_in_place(&crowd->visitors[role][number]);
    return count;
}

bool crowd_ask_stats(Crowd *crowd) {
    Visitor *monitor = crowd->visitors[ROLE_MONITOR];
    if (!monitor->client || !client_request(monitor->client, MESSAGE_ASK_STATS, &(Nothing){0}))
        return false;
    visitor_run(monitor);
    return true;
}
