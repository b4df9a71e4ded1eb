#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/io/stream_private.h"
#include "common/io/ticker.h"

/* The most that a closed stream reads and discards while it waits for its peer to close. */
enum { DISCARD_BYTES = 64 * 1024 };
/* How long a program that is ending waits for its peers. */
enum { LAST_LINGER_MS = 300 };

struct SendQueue {
    uv_write_t request;
    Buffer writing, waiting;
};

static void on_timer_closed(uv_handle_t *handle) {
    Network *network = OWNER_OF(handle, Network, linger_timer);
    tls_free(&network->tls);
    websocket_codec_free(&network->websocket);
    free(network);
}

static void on_idle_closed(uv_handle_t *handle) {
    Network *network = OWNER_OF(handle, Network, chores.idle);
    uv_close((uv_handle_t *)&network->linger_timer, on_timer_closed);
}

static void free_network_if_done(Network *network) {
    if (network->closing && network->streams == 0)
        uv_close((uv_handle_t *)&network->chores.idle, on_idle_closed);
}

Network *network_create(uv_loop_t *loop) {
    Network *network = allocate(sizeof *network);
    network->loop = loop;
    chores_init(&network->chores, loop);
    list_init(&network->lingering);
    uv_timer_init(loop, &network->linger_timer);
    return network;
}

void network_yield_at(Network *network, Micros deadline) {
    chores_yield_at(&network->chores, deadline);
}

void network_pause_reads(Network *network, Micros from, Micros span) {
    network->pause_from = from;
    network->pause_span = span;
}

static bool reads_are_paused(const Network *network) {
    if (network->pause_span == 0) return false;
    Micros past = clock_now() - network->pause_from;
    return past >= 0 && past < network->pause_span;
}

bool network_is_busy(const Network *network) {
    return chores_are_running(&network->chores);
}

void network_add_chore(Network *network, Chore *chore) {
    chores_add(&network->chores, chore);
}

uv_loop_t *network_loop(const Network *network) {
    return network->loop;
}

static uv_stream_t *uv_stream_of(Stream *stream) {
    return (uv_stream_t *)&stream->tcp;
}

static void end_dial(Stream *stream) {
    if (stream->dial) dial_end(stream->dial);
    free(stream->dial_options);
    stream->dial = NULL;
    stream->dial_options = NULL;
}

static void on_closed(uv_handle_t *handle) {
    Stream *stream = OWNER_OF(handle, Stream, tcp);
    Network *network = stream->network;
    if (stream->layer) stream->layer->free_state(stream->layer_state);
    tls_free_session(&stream->session);
    buffer_free(&stream->held);
    free(stream->proof);
    free(stream);
    network->streams--;
    free_network_if_done(network);
}

void stream_abort(Stream *stream) {
    if (stream->state == STREAM_CLOSED) return;
    stream->state = STREAM_CLOSED;
    stream->network->sockets -= stream->socket >= 0;
    end_dial(stream);
    list_remove(&stream->chore.node);
    uv_close((uv_handle_t *)&stream->tcp, on_closed);
    if (list_is_empty(&stream->network->lingering)) uv_timer_stop(&stream->network->linger_timer);
}

static void report_failure(Chore *chore) {
    Stream *stream = OWNER_OF(chore, Stream, chore);
    stream_abort(stream);
    stream->handlers->closed(stream->context, (const char *)stream->held.data, stream->final);
}

void stream_fail(Stream *stream, bool final, const char *format, ...) {
    if (stream->state == STREAM_LINGERING) stream_abort(stream);
    if (stream->state >= STREAM_FAILED) return;
    Problem cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    stream->held.size = 0;
    buffer_append(&stream->held, cause.text, strlen(cause.text) + 1);
    stream->state = STREAM_FAILED;
    stream->final = final;
    end_dial(stream);
    uv_read_stop(uv_stream_of(stream));
    stream->chore.run = report_failure;
    chores_add(&stream->network->chores, &stream->chore);
}

static void fail_with_error(Stream *stream, int error) {
    if (error == UV_EOF)
        stream_fail(stream, false, PEER_CLOSED);
    else
        stream_fail(stream, false, "the connection was lost: %s", uv_strerror(error));
}

/* A peer that closed may have sent a reason first. So that it is read, the failure is left for
 * the reading side to report. */
static void fail_to_write(Stream *stream, int error) {
    if (error != UV_EPIPE && error != UV_ECONNRESET) fail_with_error(stream, error);
}

static void stop_writing(Stream *stream) {
    shutdown(stream->socket, SHUT_WR);
}

static uv_buf_t as_uv_buffer(Bytes bytes) {
    return uv_buf_init((char *)bytes.data, (unsigned)bytes.size);
}

static void on_written(uv_write_t *request, int status);

/* Writes the bytes that are waiting, or frees the queue if there are none. */
static void advance_queue(Stream *stream, int status) {
    SendQueue *queue = stream->queue;
    buffer_free(&queue->writing);
    queue->writing = queue->waiting;
    queue->waiting = (Buffer){0};
    if (status == 0 && queue->writing.size && stream->state != STREAM_CLOSED) {
        uv_buf_t bytes = as_uv_buffer(buffer_bytes(&queue->writing));
        status = uv_write(&queue->request, uv_stream_of(stream), &bytes, 1, on_written);
        if (status == 0) return;
    }
    buffer_free(&queue->writing);
    free(queue);
    stream->queue = NULL;
    if (status != 0) fail_to_write(stream, status);
    if (stream->state == STREAM_LINGERING) stop_writing(stream);
}

static void on_written(uv_write_t *request, int status) {
    Stream *stream = request->data;
    advance_queue(stream, status);
    if (!stream->queue && stream->state == STREAM_OPEN && stream->handlers->drained)
        stream->handlers->drained(stream->context);
}

size_t stream_queued_bytes(const Stream *stream) {
    return stream->queue ? stream->tcp.write_queue_size + stream->queue->waiting.size : 0;
}

static void enqueue(Stream *stream, Bytes bytes) {
    SendQueue *queue = stream->queue;
    if (stream_queued_bytes(stream) + bytes.size > STREAM_QUEUE_BYTES) {
        stream_fail(stream, false, "the other side has stopped reading");
    } else if (queue) {
        buffer_append(&queue->waiting, bytes.data, bytes.size);
    } else {
        queue = stream->queue = allocate(sizeof *queue);
        queue->request.data = stream;
        buffer_append(&queue->waiting, bytes.data, bytes.size);
        advance_queue(stream, 0);
    }
}

/* send costs less than the write that libuv would make, which first passes the checks on files. */
static void write_bytes(Stream *stream, Bytes bytes) {
    if (!bytes.size) return;
    ssize_t written = stream->queue ? 0 : send(stream->socket, bytes.data, bytes.size, 0);
    if (written < 0 && (errno == EAGAIN || errno == EINTR || errno == ENOBUFS)) written = 0;
    if (written < 0)
        fail_to_write(stream, uv_translate_sys_error(errno));
    else if ((size_t)written < bytes.size)
        enqueue(stream, (Bytes){bytes.data + written, bytes.size - (size_t)written});
}

static void write_tls_output(Stream *stream) {
    write_bytes(stream, tls_output(&stream->network->tls));
    tls_clear_output(&stream->network->tls);
}

void stream_send_below_layer(Stream *stream, Bytes bytes) {
    if (!bytes.size || (stream->state != STREAM_OPEN && stream->state != STREAM_ACCEPTED)) return;
    if (!stream_is_secure(stream)) {
        write_bytes(stream, bytes);
        return;
    }
    bool encrypted = tls_send(&stream->network->tls, &stream->session, bytes);
    write_tls_output(stream);
    if (!encrypted) stream_fail(stream, false, "encryption failed");
}

void stream_send(Stream *stream, Bytes bytes) {
    if (!stream->layer)
        stream_send_below_layer(stream, bytes);
    else if (bytes.size)
        stream->layer->send(stream, bytes);
}

void stream_prefetch(const Stream *stream) {
    if (stream->layer) prefetch(stream->layer_state, 1);
    footprint_prefetch(&stream->session.footprint);
}

Footprint *stream_footprint(Stream *stream) {
    return &stream->footprint;
}

void *stream_context(const Stream *stream) {
    return stream->context;
}

void stream_deliver(Stream *stream, Bytes bytes) {
    if (stream->state != STREAM_OPEN || !bytes.size) return;
    if (stream->layer)
        stream->layer->receive(stream, bytes);
    else
        stream->handlers->received(stream->context, bytes);
}

static void start_reading(Stream *stream);

void stream_pause(Stream *stream) {
    stream->paused = true;
    uv_read_stop(uv_stream_of(stream));
}

void stream_resume(Stream *stream) {
    if (stream->paused && stream->state == STREAM_OPEN) start_reading(stream);
    stream->paused = false;
}

static Stream *oldest_lingering(Network *network) {
    if (list_is_empty(&network->lingering)) return NULL;
    return OWNER_OF(network->lingering.next, Stream, chore.node);
}

static void end_lingering(uv_timer_t *timer) {
    Network *network = OWNER_OF(timer, Network, linger_timer);
    uint64_t now = uv_now(network->loop);
    Stream *stream = NULL;
    while ((stream = oldest_lingering(network)) && stream->linger_until_ms <= now)
        stream_abort(stream);
    if (stream) uv_timer_start(timer, end_lingering, stream->linger_until_ms - now, 0);
}

void network_close(Network *network) {
    uv_update_time(network->loop);
    LIST_EACH(node, &network->lingering) {
        OWNER_OF(node, Stream, chore.node)->linger_until_ms = 0;
    }
    if (oldest_lingering(network))
        uv_timer_start(&network->linger_timer, end_lingering, LAST_LINGER_MS, 0);
    network->closing = true;
    free_network_if_done(network);
}

bool network_free_socket(Network *network) {
    Stream *stream = oldest_lingering(network);
    if (stream) stream_abort(stream);
    return stream != NULL;
}

/* Closing a socket with bytes unread resets the connection, and the peer may then lose what was
 * last sent. So the stream says that it has finished, and reads until the peer says so too. */
void stream_close(Stream *stream) {
    end_dial(stream);
    stream_resume(stream);
    if (stream->state == STREAM_OPEN && stream->layer) stream->layer->close(stream);
    if (stream->state == STREAM_OPEN && stream_is_secure(stream)) {
        tls_end(&stream->session);
        write_tls_output(stream);
    }
    if (stream->state != STREAM_OPEN && stream->state != STREAM_ACCEPTED) {
        stream_abort(stream);
        return;
    }
    Network *network = stream->network;
    stream->state = STREAM_LINGERING;
    stream->linger_until_ms = uv_now(network->loop) + STREAM_LINGER_MS;
    if (list_is_empty(&network->lingering))
        uv_timer_start(&network->linger_timer, end_lingering, STREAM_LINGER_MS, 0);
    list_append(&network->lingering, &stream->chore.node);
    if (!stream->queue) stop_writing(stream);
}

void stream_announce_open(Stream *stream) {
    end_dial(stream);
    if (stream->handlers->opened) stream->handlers->opened(stream->context);
}

static void finish_opening(Stream *stream) {
    stream->state = STREAM_OPEN;
    if (stream->layer)
        stream->layer->start(stream);
    else
        stream_announce_open(stream);
}

static void finish_handshake(Stream *stream) {
    if (stream->dial) {
        const DialOptions *options = stream->dial_options;
        Problem problem;
        stream->proof = allocate(sizeof *stream->proof);
        if (!tls_check_server(&stream->network->tls, stream->session.ssl, &options->address,
                              options->known_pin, stream->proof, &problem)) {
            stream_fail(stream, true, "%s", problem.text);
            return;
        }
    }
    finish_opening(stream);
}

static void receive_encrypted(Stream *stream, Bytes encrypted) {
    Bytes plain;
    Problem problem;
    TlsStatus status =
        tls_receive(&stream->network->tls, &stream->session, encrypted, &plain, &problem);
    write_tls_output(stream);
    if (stream->state == STREAM_HANDSHAKING && stream->session.is_open) finish_handshake(stream);
    stream_deliver(stream, plain);
    if (status != TLS_ALIVE && stream->state < STREAM_FAILED)
        stream_fail(stream, false, "%s", status == TLS_ENDED ? PEER_CLOSED : problem.text);
}

static void advance_handshake(Chore *chore) {
    Stream *stream = OWNER_OF(chore, Stream, chore);
    Network *network = stream->network;
    if (!stream_is_secure(stream))
        tls_accept(&network->tls, &stream->session, network->server_context);
    Buffer held = stream->held;
    stream->held = (Buffer){0};
    start_reading(stream);
    receive_encrypted(stream, buffer_bytes(&held));
    buffer_free(&held);
}

static void hold_for_handshake(Stream *stream, Bytes bytes) {
    stream->state = STREAM_HANDSHAKING;
    buffer_append(&stream->held, bytes.data, bytes.size);
    uv_read_stop(uv_stream_of(stream));
    stream->chore.run = advance_handshake;
    /* A handshake holds some 40 KB, so those that have begun are finished first. */
    (stream_is_secure(stream) ? chores_add_first : chores_add)(&stream->network->chores,
                                                               &stream->chore);
}

static void receive_first(Stream *stream, Bytes bytes) {
    bool is_tls = tls_starts_with(bytes.data[0]);
    if (is_tls && (stream->dial || stream->network->server_context)) {
        hold_for_handshake(stream, bytes);
    } else if (stream->dial) {
        stream_fail(stream, false, "the server did not answer in TLS: it is full, or is not Rensa");
    } else {
        stream->state = STREAM_OPEN;
        stream_deliver(stream, bytes);
    }
}

static void receive_preamble(Stream *stream, Bytes bytes) {
    Buffer held = stream->held;
    stream->held = (Buffer){0};
    buffer_append(&held, bytes.data, bytes.size);
    int size = stream->handlers->preamble(stream->context, buffer_bytes(&held));
    if (size == PREAMBLE_PARTIAL) {
        stream->held = held;
        return;
    }
    stream->past_preamble = true;
    if (stream->state == STREAM_ACCEPTED && held.size > (size_t)size)
        receive_first(stream, (Bytes){held.data + size, held.size - (size_t)size});
    buffer_free(&held);
}

static void receive(Stream *stream, Bytes bytes) {
    if (stream->state == STREAM_OPEN && stream_is_secure(stream)) {
        receive_encrypted(stream, bytes);
    } else if (stream->state == STREAM_OPEN) {
        stream_deliver(stream, bytes);
    } else if (stream->state == STREAM_ACCEPTED && stream->handlers->preamble &&
               !stream->past_preamble) {
        receive_preamble(stream, bytes);
    } else if (stream->state == STREAM_ACCEPTED || stream->state == STREAM_CONNECTED) {
        receive_first(stream, bytes);
    } else if (stream->state == STREAM_HANDSHAKING) {
        hold_for_handshake(stream, bytes);
    } else {
        stream->discarded_bytes += bytes.size;
        if (stream->discarded_bytes > DISCARD_BYTES) uv_read_stop(uv_stream_of(stream));
    }
}

static void on_read(uv_stream_t *handle, ssize_t size, const uv_buf_t *buffer) {
    Stream *stream = OWNER_OF(handle, Stream, tcp);
    if (size > 0) receive(stream, (Bytes){(const uint8_t *)buffer->base, (size_t)size});
    bool is_still_sending = stream->state == STREAM_LINGERING && stream->queue && size == UV_EOF;
    if (size < 0 && size != UV_ENOBUFS && !is_still_sending) fail_with_error(stream, (int)size);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    const Stream *stream = OWNER_OF(handle, Stream, tcp);
    Network *network = stream->network;
    /* Given no buffer, libuv reads nothing and reports UV_ENOBUFS. */
    *buffer = uv_buf_init(NULL, 0);
    if (reads_are_paused(network)) return;
    /* These come in while the kernel does the read. */
    footprint_prefetch(&stream->footprint);
    stream_prefetch(stream);
    *buffer = uv_buf_init((char *)network->read_buffer, sizeof network->read_buffer);
}

static void start_reading(Stream *stream) {
    int error = uv_read_start(uv_stream_of(stream), lend_buffer, on_read);
    if (error) fail_with_error(stream, error);
}

Stream *stream_create(Network *network, const StreamHandlers *handlers, void *context) {
    Stream *stream = allocate(sizeof *stream);
    *stream = (Stream){.network = network, .socket = -1, .handlers = handlers, .context = context};
    uv_tcp_init(network->loop, &stream->tcp);
    network->streams++;
    return stream;
}

void stream_set_handlers(Stream *stream, const StreamHandlers *handlers, void *context) {
    stream->handlers = handlers;
    stream->context = context;
}

void stream_attach(Stream *stream, int socket, StreamState state) {
    int error = uv_tcp_open(&stream->tcp, socket);
    if (error) {
        close(socket);
        fail_with_error(stream, error);
        return;
    }
    stream->state = state;
    stream->socket = socket;
    stream->network->sockets++;
    uv_tcp_nodelay(&stream->tcp, true);
    start_reading(stream);
}

static void on_connected(void *context, int socket, bool to_loopback) {
    Stream *stream = context;
    stream->dialled_loopback = to_loopback;
    stream_attach(stream, socket, STREAM_CONNECTED);
    if (stream->state != STREAM_CONNECTED) return;
    if (!stream->dial_options->tls) {
        finish_opening(stream);
        return;
    }
    tls_connect(&stream->network->tls, &stream->session, stream->dial_options->address.host);
    receive_encrypted(stream, (Bytes){0}); /* which sends the handshake's first message */
}

static void on_dial_failed(void *context, const char *cause) {
    stream_fail(context, false, "%s", cause);
}

Stream *stream_dial(Network *network, const DialOptions *options, const StreamHandlers *handlers,
                    void *context) {
    static const DialHandlers DIALLING = {on_connected, on_dial_failed};
    Stream *stream = stream_create(network, handlers, context);
    stream->dial_options = allocate(sizeof *options);
    *stream->dial_options = *options;
    stream->dial = dial_create(network->loop, &options->address, &DIALLING, stream);
    dial_start(stream->dial, options->avoids_loopback);
    return stream;
}

bool stream_is_secure(const Stream *stream) {
    return stream->session.ssl != NULL;
}

bool stream_is_to_loopback(const Stream *stream) {
    return stream->dialled_loopback;
}

bool stream_is_private(const Stream *stream) {
    return stream_is_secure(stream) || stream->dialled_loopback;
}

const char *stream_pin(const Stream *stream) {
    return stream->proof ? stream->proof->pin : "";
}

ServerProof stream_proof(const Stream *stream) {
    return stream->proof ? *stream->proof : (ServerProof){0};
}
