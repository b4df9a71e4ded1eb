/* TCP streams on a libuv loop, plain or TLS. SIGPIPE must be ignored: see descriptors_prepare. */
#pragma once

#include <uv.h>

#include "common/base/buffer.h"
#include "common/base/prefetch.h"
#include "common/io/address.h"
#include "common/io/chores.h"

/* What the streams of one loop share, such as the read buffer. */
typedef struct Network Network;
typedef struct Stream Stream;

enum {
    STREAM_QUEUE_BYTES = 512 * 1024, /* waiting beyond the kernel's buffer; more fails the stream */
    STREAM_LINGER_MS = 2000,         /* how long a closed stream waits for its peer to close */
};

enum { PREAMBLE_PARTIAL = -1 };

/* These are called from the loop, and from no stream_ function but stream_deliver. They may call
 * any of them. */
typedef struct {
    /* A dialled stream is ready, its key checked; or an accepted one has completed TLS. */
    void (*opened)(void *context);
    /* The bytes last until this returns. */
    void (*received)(void *context, Bytes bytes);
    /* The stream or the attempt has ended, and the Stream must not be used. `cause` is a sentence.
     * `final` means that trying again is pointless, as with a key that does not match. */
    void (*closed)(void *context, const char *cause, bool final);
    /* Optional. Bytes had to be queued, and the kernel has now taken them all. */
    void (*drained)(void *context);
    /* Optional, for an accepted stream, to read what comes ahead of TLS. Given all that has arrived
     * so far, it returns how many bytes are its own, or PREAMBLE_PARTIAL to be called with more. */
    int (*preamble)(void *context, Bytes bytes);
} StreamHandlers;

Network *network_create(uv_loop_t *loop);
/* Call it once every stream is closed, then run the loop: it gives what was last sent a moment to
 * arrive, and frees the network. */
void network_close(Network *network);
/* When the loop must next be free, as for a tick, or NEVER. Accepts, handshakes and closes that
 * could delay it are put off until afterwards. Call it again once that time has passed. */
void network_yield_at(Network *network, Micros deadline);
/* Whether such work is waiting, and may be done now. */
bool network_is_busy(const Network *network);
/* Queues other work of that kind. Cancel what is left before closing the network. */
void network_add_chore(Network *network, Chore *chore);
/* For `span` from the time `from`, streams leave what has arrived unread. The loop does not wait
 * meanwhile, so call it again before the next poll. */
void network_pause_reads(Network *network, Micros from, Micros span);
uv_loop_t *network_loop(const Network *network);

/* With `tls`, the server must have a certificate for `address.host` that the system trusts, or else
 * the key that `address.pin` names, or with no such pin the key of `known_pin`. With neither pin, a
 * self-signed key is taken on first use. Remember stream_pin afterwards. */
typedef struct {
    Address address;
    bool tls;
    char known_pin[PIN_SIZE]; /* from an earlier visit, or empty */
    bool avoids_loopback;     /* whatever the host's name resolves to */
} DialOptions;

/* Resolves the host and tries each of its addresses. `handlers` must outlive the stream. */
Stream *stream_dial(Network *network, const DialOptions *options, const StreamHandlers *handlers,
                    void *context);

/* Gives the stream a new owner. `handlers` must outlive the stream. */
void stream_set_handlers(Stream *stream, const StreamHandlers *handlers, void *context);
void *stream_context(const Stream *stream);
/* Where the owner may note what it touches on receiving. That is prefetched before each read. */
Footprint *stream_footprint(Stream *stream);
/* Passes bytes that the old owner had read to the new one, at once. It does nothing if the new
 * owner has just closed the stream. */
void stream_deliver(Stream *stream, Bytes bytes);

/* Writes at once what the kernel takes, and queues the rest. A failure is reported later, through
 * `closed`. Before a dial or a handshake is complete, the bytes are dropped. */
void stream_send(Stream *stream, Bytes bytes);
/* Starts to load what stream_send needs. */
void stream_prefetch(const Stream *stream);
/* How much is waiting for the kernel to take it. */
size_t stream_queued_bytes(const Stream *stream);
/* Between these an open stream reads nothing, and so does not notice that its peer has closed. */
void stream_pause(Stream *stream);
void stream_resume(Stream *stream);
/* Ends the stream or the attempt; what was sent still arrives. The Stream must not be used
 * afterwards, and no handler is called again. */
void stream_close(Stream *stream);
/* As stream_close, but at once, as a cut cable would: queued bytes are lost. */
void stream_abort(Stream *stream);

/* The rest describe an open stream. */
bool stream_is_secure(const Stream *stream);
bool stream_is_to_loopback(const Stream *stream);
/* Whether a secret may be sent: the stream is TLS, or was dialled to loopback. */
bool stream_is_private(const Stream *stream);
/* The pin of the server's key on a dialled TLS stream, else "". */
const char *stream_pin(const Stream *stream);
/* Zeroed unless the stream was dialled with TLS. */
ServerProof stream_proof(const Stream *stream);
