/* One connection: what waits to be written to it, how much it has read, and its closing. */
#pragma once

#include "server/core/link/broadcast.h"
#include "server/core/link/buffer_pool.h"
#include "server/core/link/gate.h"

/* A tick writes to those who are seated. The other two share the time until the next. */
typedef enum { URGENCY_SEATED, URGENCY_WATCHING, URGENCY_IDLE, URGENCY_COUNT } Urgency;

enum { HOLD_SPANS = 2 };

typedef struct {
    Context *context;
    Gate gate;
    SlotTable slots;
    uint64_t opened;
    BufferPool buffers;
    ListNode unsent[URGENCY_COUNT]; /* those with news since the last tick */
    ListNode due[URGENCY_COUNT];    /* those whose news a tick has passed for writing */
    ListNode broadcasts;            /* that may owe a reader something */
    ListNode
        holding[HOLD_SPANS]; /* those with only a `time` to send, which waits to share a write */
    ListNode closing;
    ListNode waiting; /* those that the gate has not admitted, the oldest first */
    Buffer discard;   /* takes what is encoded for a channel that is absent or closing */
} ChannelTable;

/* What a client may send. A session takes these from one connection to its next. */
typedef struct {
    Bucket bytes, messages;
} InputRates;

typedef struct {
    ListNode node; /* in `unsent`, `due`, `holding` or `closing` of its table, or in none */
    Buffer out;    /* from the table's pool, while there is something in it */
    ChannelTable *channels;
    void *host_link; /* NULL once the host has lost it */
    struct Player *player;
    Urgency urgency;
    int32_t features; /* from its hello; none before that */
    bool closing, holding, secure;
    bool behind; /* it is sent no state until it answers the last ping */

    bool has_ping;     /* a ping is unanswered */
    bool has_question; /* an `ask_time` is unanswered */
    Nonce ping;
    int64_t sent, sent_at_ping, acknowledged;
    int32_t question_tag;
    uint32_t questions;
    Micros asked_at, pinged_at;

    int32_t round_trip_ms; /* of the last ping that was answered; -1 before that */
    uint32_t late_inputs, late_inputs_checked;

    int64_t heard_tick; /* of its last whole frame; at first, of when it connected */
    InputRates rates;
    FrameReader reader;
    BroadcastReader subscription;
    ConnectionId id;
    uint64_t number; /* in the order of connecting */
    Pass pass;
    ListNode waiting_node;
    Peer peer;
} Channel;

void channel_table_init(ChannelTable *channels, Context *context);
/* Every channel has been freed. */
void channel_table_free(ChannelTable *channels);
/* At the end of a tick: writes to the seated, and makes the others' news due. */
void channel_table_flush(ChannelTable *channels);
/* Writes to a few of those whose news is due. */
void channel_table_write_more(ChannelTable *channels);
bool channel_table_has_more(const ChannelTable *channels);
/* Sends frames to all who subscribe. One who is behind gets only `essential`, a part of them. */
void channel_table_broadcast(ChannelTable *channels, Broadcast *broadcast, Bytes all,
                             Bytes essential);
/* Where to encode for a player who may be away: `channel` may be NULL. */
Buffer *channel_table_out(ChannelTable *channels, Channel *channel);

/* NULL when it was turned away at once. It may close an older channel that was not admitted. */
Channel *channel_open(ChannelTable *channels, void *host_link, const Peer *peer);
/* Lets in a channel that was over a limit, because it holds a seat. */
void channel_admit(Channel *channel);
void channel_set_urgency(Channel *channel, Urgency urgency);
/* The broadcast's frames keep their order among all else that it is sent. Takes NULL. */
void channel_subscribe(Channel *channel, Broadcast *broadcast);
void channel_unsubscribe(Channel *channel);
/* Marks it for closing with a last error. Whoever holds it may go on using it for this call. */
void channel_close(Channel *channel, ErrorCode code, const char *text);
/* The same with no error, so that the client dials again. */
void channel_hang_up(Channel *channel);
/* The same for a link that the host has lost. */
void channel_lose(Channel *channel);
/* Writes what is left, closes the link and frees. Its player has let go of it. */
void channel_free(Channel *channel);

static inline Buffer *channel_out(Channel *channel) {
    return channel_table_out(channel->channels, channel);
}

static inline void channel_send(Channel *channel, Bytes frames) {
    if (channel && frames.size > 0) buffer_append(channel_out(channel), frames.data, frames.size);
}

/* These frames go with the next write, but do not cause one. */
void channel_send_later(Channel *channel, Bytes frames);

/* Causes a write, if any frames are waiting. Takes NULL. */
static inline void channel_hurry(Channel *channel) {
    if (channel && channel->out.size > 0) channel_out(channel);
}

/* Whether diffs and other state that a snapshot can replace should be sent. Takes NULL. */
static inline bool channel_keeps_up(const Channel *channel) {
    return channel && !channel->behind;
}

/* An error that leaves the connection open. Takes NULL. */
void channel_refuse(Channel *channel, MessageType about, const Denial *denial);

/* Asks for a sign of life, unless it owes one already. */
void channel_ping(Channel *channel);
/* True when a channel that was behind has now caught up. */
bool channel_take_pong(Channel *channel, const Nonce *nonce);
void channel_ask_time(Channel *channel, int32_t tag);
/* False when a frame of this size is over its rates. */
bool channel_charge(Channel *channel, size_t frame_bytes);

/* Whether a name's secret may cross it. */
static inline bool channel_is_private(const Channel *channel) {
    return channel->secure || channel->peer.loopback;
}
