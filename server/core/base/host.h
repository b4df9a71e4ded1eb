/* What the core asks of the program that runs it. */
#pragma once

#include "common/base/event.h"
#include "server/core/base/set_report.h"

typedef SlotId ConnectionId;

/* Where a connection comes from. */
typedef struct {
    char address[ADDRESS_TEXT_SIZE]; /* for people: 203.0.113.9 or 2001:db8::1 */
    char network[ADDRESS_TEXT_SIZE]; /* for limits and bans: 203.0.113.9 or 2001:db8::/64 */
    bool loopback;
} Peer;

typedef struct {
    void *context;
    /* At most once a tick for each link. The core stops sending to a reader that does not
     * acknowledge, so at most SEND_BACKLOG_BYTES are ever unread. */
    void (*send)(void *context, void *link, Bytes bytes);
    /* The core has finished with the link, and its id is void. What was sent should still arrive.
     */
    void (*close)(void *context, void *link);
    void (*submit)(void *context, Job *job);
    void (*random)(void *context, void *bytes, size_t size); /* unguessable */
    void (*log)(void *context, const Event *event);
    int64_t (*unix_seconds)(void *context);
    const char *link_base; /* what the server's web links start with; NULL or empty for none */
    /* It may be NULL. It is called on the tick, so it should do no more than copy the report. */
    void (*report)(void *context, const SetReport *report);
    /* The processor time used since the host was last ahead of server_deadline. With NULL, all
     * lateness counts as the server's own. */
    Micros (*busy_time)(void *context);
    /* It may be NULL. `send` is about to be called for the link, so its state is worth prefetching.
     * The core has already asked for the first LINK_BYTES that `link` points to. */
    void (*expect_send)(void *context, void *link);
} ServerHost;

enum { SEND_BACKLOG_BYTES = 256 * 1024, LINK_BYTES = 176 };
