/* What stream.c shares with listener.c and websocket.c. */
#pragma once

#include "common/io/dial.h"
#include "common/io/stream.h"
#include "common/io/tls.h"
#include "common/io/websocket_codec.h"

#define PEER_CLOSED "the other side closed the connection"

enum { READ_BUFFER_BYTES = 16 * 1024 };

struct Network {
    uv_loop_t *loop;
    Chores chores;
    Micros pause_from, pause_span; /* of reads */
    Tls tls;
    WebSocketCodec websocket;
    SSL_CTX *server_context; /* for accepted streams, or NULL to speak no TLS */
    ListNode lingering;      /* closed streams, oldest first */
    uv_timer_t linger_timer;
    int streams; /* not yet freed */
    int sockets; /* open, lingering ones included */
    bool closing;
    uint8_t read_buffer[READ_BUFFER_BYTES];
};

typedef enum {
    STREAM_DIALLING,    /* no socket yet */
    STREAM_CONNECTED,   /* dialled with TLS, and the server has sent nothing yet */
    STREAM_ACCEPTED,    /* its first byte will say whether it is TLS */
    STREAM_HANDSHAKING, /* each step of the TLS handshake runs as a chore */
    STREAM_OPEN,
    STREAM_FAILED,    /* a chore will tell its owner */
    STREAM_LINGERING, /* its owner has closed it, and its peer has not */
    STREAM_CLOSED,    /* the loop will free it */
} StreamState;

typedef struct SendQueue SendQueue;

/* A protocol between a stream's owner and its TLS or TCP. It calls `received` itself. */
typedef struct {
    void (*start)(Stream *stream); /* of a dialled stream; leads to stream_announce_open */
    void (*receive)(Stream *stream, Bytes bytes);
    void (*send)(Stream *stream, Bytes bytes);
    void (*close)(Stream *stream);
    void (*free_state)(void *state);
} StreamLayer;

/* What a write needs comes first, then what a read needs too. */
struct Stream {
    Network *network;
    StreamState state;
    int socket;               /* -1 until there is one */
    const StreamLayer *layer; /* or NULL */
    void *layer_state;
    SendQueue *queue; /* only while the kernel's buffer is full */
    TlsSession session;

    const StreamHandlers *handlers;
    void *context;
    Footprint footprint; /* its owner's */
    uv_tcp_t tcp;

    bool paused, past_preamble, final;
    bool dialled_loopback; /* kept, as a socket that was reset no longer names its peer */
    Dial *dial;            /* this and the next, until a dialled stream is open */
    DialOptions *dial_options;
    ServerProof *proof;
    Chore chore; /* its node also serves for Network.lingering */
    Buffer held; /* part of a preamble or a handshake, or the cause of a failure */
    uint64_t linger_until_ms;
    size_t discarded_bytes;
};

Stream *stream_create(Network *network, const StreamHandlers *handlers, void *context);
/* Takes over a connected socket and reads from it, or else fails the stream. */
void stream_attach(Stream *stream, int socket, StreamState state);
/* Ends the dial, if any, and calls `opened`. */
void stream_announce_open(Stream *stream);
void stream_send_below_layer(Stream *stream, Bytes bytes);
/* `closed` is called later. Only the first cause counts. */
void stream_fail(Stream *stream, bool final, const char *format, ...) PRINTF_LIKE(3);
/* Closes the socket that has lingered longest. False if there is none. */
bool network_free_socket(Network *network);
