/* The limits that a host may change. A count or rate of 0 means no limit. */
#pragma once

#include "common/base/basics.h"

enum { MAX_WAITING_CONNECTIONS = 64 };

typedef struct {
    int connections;
    int waiting_connections;        /* beyond those, at least 1: see server_connect */
    int connections_per_address;    /* an IPv4 address, or an IPv6 /64 */
    int new_connections_per_minute; /* from one address */
    bool limit_loopback;            /* whether the limits on one address apply to loopback */
    int bytes_per_second, messages_per_second; /* from one connection */
    int rooms;
    int spectators_per_room;
    int chat_per_minute;   /* from one player */
    int claims_per_minute; /* from one address */
    int claimed_names;
    int invite_guesses_per_minute;   /* wrong codes, from one address */
    int replay_downloads_per_minute; /* from one address */
    int hello_seconds;
    int seat_hold_seconds;
    int drain_seconds;
    bool allow_plain; /* TCP without TLS */
} Limits;

static inline Limits limits_default(void) {
    return (Limits){
        .connections = 12000,
        .waiting_connections = MAX_WAITING_CONNECTIONS,
        .connections_per_address = 32,
        .new_connections_per_minute = 240,
        .bytes_per_second = 8192,
        .messages_per_second = 150,
        .rooms = 6000,
        .spectators_per_room = 10000,
        .chat_per_minute = 30,
        .claims_per_minute = 2,
        .claimed_names = 100000,
        .invite_guesses_per_minute = 6,
        .replay_downloads_per_minute = 30,
        .hello_seconds = 10,
        .seat_hold_seconds = 30,
        .drain_seconds = 300,
        .allow_plain = true,
    };
}

static inline bool limit_is_reached(int limit, int count) {
    return limit > 0 && count >= limit;
}
