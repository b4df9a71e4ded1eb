/* What a load run is asked to do. */
#pragma once

#include "client/bot/load/delay_line.h"
#include "client/bot/load/mix.h"
#include "common/io/stream.h"
#include "protocol/messages/requests.h"

enum { AUTOMATIC_RAMP = -1 };

typedef enum {
    ROLE_PLAYER,
    ROLE_SPECTATOR,
    ROLE_IDLE,
    ROLE_MONITOR, /* asks for the server's figures, with no lag added */
    ROLE_COUNT,
} LoadRole;

typedef struct {
    Address address;
    Mix mix;
    int threads; /* that run bots */
    int players; /* even */
    int spectators, idle;
    int watched; /* how many of the duels the spectators share; 0 for all */
    int ramp_seconds, warm_up_seconds, seconds;
    int rejoins_per_minute, cuts_per_minute, page_loads_per_minute;
    bool thin;
    Lag lag; /* of each direction */
    SettingList settings;
    uint64_t seed; /* with the time at the start, it decides all that is random */
} LoadPlan;

static inline int plan_count(const LoadPlan *plan, LoadRole role) {
    const int counts[ROLE_COUNT] = {plan->players, plan->spectators, plan->idle, 1};
    return counts[role];
}

/* The spectators are in this many duels, from the first. */
static inline int plan_watched_duels(const LoadPlan *plan) {
    int duels = min_int(plan->players / MIN_SEATS, plan->spectators);
    return plan->watched > 0 ? min_int(plan->watched, duels) : duels;
}

static inline DialOptions plan_dial(const LoadPlan *plan, Transport transport) {
    return (DialOptions){.address = plan->address, .tls = transport_is_encrypted(transport)};
}
