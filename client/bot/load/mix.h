/* The transports of a load run, and each one's share of the connections. */
#pragma once

#include "common/base/address.h"

typedef enum {
    TRANSPORT_PLAIN,
    TRANSPORT_TLS,
    TRANSPORT_WS,
    TRANSPORT_WSS,
    TRANSPORT_COUNT,
} Transport;

enum { MOST_SHARE = 100000 };

extern const char *const TRANSPORT_NAMES[TRANSPORT_COUNT];

/* Zeroed, it deals only TRANSPORT_PLAIN. */
typedef struct {
    int shares[TRANSPORT_COUNT];
} Mix;

/* How far each transport is behind its share. Zero it to start a deal. */
typedef struct {
    int owed[TRANSPORT_COUNT];
} MixDeal;

static inline bool transport_is_encrypted(Transport transport) {
    return transport == TRANSPORT_TLS || transport == TRANSPORT_WSS;
}

static inline bool transport_is_websocket(Transport transport) {
    return transport == TRANSPORT_WS || transport == TRANSPORT_WSS;
}

/* A FlagReader for `plain=1,wss=4`. `mix` is a Mix. */
bool mix_read_flag(void *mix, const char *flag, const char *text, Problem *problem);
/* Checks a mix against the address and the flags --tls and --websocket. If none was given, it
 * becomes the one transport that those ask for. */
bool mix_settle(Mix *mix, const Address *address, bool tls, bool websocket, Problem *problem);
/* The next connection's transport. However few are dealt, each is close to its share. */
Transport mix_next(const Mix *mix, MixDeal *deal);
