/* The game's port. Players, by TCP, TLS or WebSocket, become connections of the core, and all other
 * HTTP goes to the site. */
#pragma once

#include "common/io/listener.h"
#include "server/core/server.h"
#include "server/host/config.h"
#include "server/web/arrivals.h"
#include "server/web/site.h"

typedef struct {
    Server *server;                 /* set this and the next before the loop runs */
    const Certificate *certificate; /* the one in use */
    const Config *config;
    Log *log;
    CallerRules callers;
    Listener *listener;
    Arrivals *arrivals;
    Site *site;
    Buffer full_refusal, late_refusal;
    uint64_t reads, handshakes;
    uint64_t refusals[ERROR_COUNT]; /* of connections that never reached the core */
} Gateway;

/* Raises the limit on descriptors, and lowers `limits->connections` if that is still too few. */
bool gateway_open(Gateway *gateway, Network *network, const Config *config, Limits *limits,
                  Log *log, Problem *problem);
void gateway_stop_listening(Gateway *gateway);
/* After that, closes every connection but the core's. */
void gateway_close(Gateway *gateway);

/* For ServerHost. */
void gateway_send(void *context, void *link, Bytes bytes);
void gateway_expect_send(void *context, void *link);
void gateway_close_link(void *context, void *link);
