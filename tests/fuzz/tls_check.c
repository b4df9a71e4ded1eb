#include "tests/fuzz/tls_check.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include "common/io/certificate.h"
#include "common/io/descriptors.h"
#include "common/io/stream_private.h"
#include "tests/fuzz/script.h"
#include "tests/support/folder.h"

/* A socket pair holds MOST_BYTES, so that no write is cut short. */
enum { MOST_STEPS = 80, MOST_BYTES = 96 * 1024, MOST_PIECES = 32, QUIET_TURNS = 2 };

typedef enum {
    HANDSHAKE,
    WRITE,      /* the payload */
    WRITE_MUCH, /* its first byte says how much */
    PAD,        /* later records */
    UPDATE_KEY,
    SAY_GOODBYE,
    ADD_STRAY_BYTES,
    FLUSH, /* what the steps before have made, in pieces of the payload's first byte */
    DEEDS,
} Deed;

typedef struct {
    SSL *client;
    int socket;
    Stream *stream; /* NULL once it has been closed */
    Buffer written, echoed;
    bool is_spoilt;
} Link;

static uv_loop_t loop;
static Network *network;
static Certificate certificate;
static SSL_CTX *client_context;
static Link bystander;

static void echo(void *context, Bytes bytes) {
    stream_send(((Link *)context)->stream, bytes);
}

static void on_closed(void *context, const char *cause, UNUSED bool final) {
    REQUIRE(cause[0] && is_printable(cause));
    ((Link *)context)->stream = NULL;
}

static void open_link(Link *link) {
    static const StreamHandlers HANDLERS = {.received = echo, .closed = on_closed};
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    *link = (Link){SSL_new(client_context), ends[0], stream_create(network, &HANDLERS, link)};
    SSL_set_bio(link->client, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_connect_state(link->client);
    stream_attach(link->stream, ends[1], STREAM_ACCEPTED);
}

static void settle(Link *link) {
    char chunk[BUFSIZ];
    for (int quiet = 0; quiet < QUIET_TURNS; quiet++) {
        uv_run(&loop, UV_RUN_NOWAIT);
        if (network_is_busy(network)) quiet = 0;
        for (ssize_t size; (size = read(link->socket, chunk, sizeof chunk)) > 0; quiet = 0)
            BIO_write(SSL_get_rbio(link->client), chunk, (int)size);
    }
    for (int size; SSL_is_init_finished(link->client) &&
                   (size = SSL_read(link->client, chunk, sizeof chunk)) > 0;)
        buffer_append(&link->echoed, chunk, (size_t)size);
    ERR_clear_error(); /* the client's, which the server would take for its own */
}

static void flush(Link *link, int least_piece) {
    static char bytes[MOST_BYTES];
    BIO *out = SSL_get_wbio(link->client);
    int piece = least_piece ? least_piece + BIO_pending(out) / MOST_PIECES : MOST_BYTES;
    for (int size; (size = BIO_read(out, bytes, min_int(piece, MOST_BYTES))) > 0; settle(link))
        if (write(link->socket, bytes, (size_t)size) != size) link->is_spoilt = true;
}

/* The client's last flight is left unsent, so that records can share its read. */
static void shake_hands(Link *link) {
    SSL_do_handshake(link->client);
    ERR_clear_error();
    flush(link, 0);
    SSL_do_handshake(link->client);
}

static void write_plain(Link *link, Bytes bytes) {
    if (bytes.size > 0 && link->written.size + bytes.size < MOST_BYTES &&
        SSL_write(link->client, bytes.data, (int)bytes.size) > 0)
        buffer_append(&link->written, bytes.data, bytes.size);
}

static void run_step(Link *link, const Step *step) {
    static uint8_t much[UINT8_MAX * UINT8_MAX];
    size_t amount = (size_t)step_byte(step, 0) * (size_t)step_byte(step, 0);
    switch ((Deed)(step->code % DEEDS)) {
    case HANDSHAKE: shake_hands(link); break;
    case WRITE: write_plain(link, step->payload); break;
    case WRITE_MUCH: write_plain(link, (Bytes){memset(much, step->code, amount), amount}); break;
    case PAD: SSL_set_block_padding(link->client, amount); break;
    case UPDATE_KEY:
        if (SSL_key_update(link->client, step_byte(step, 0) % 2)) SSL_do_handshake(link->client);
        break;
    case SAY_GOODBYE: SSL_shutdown(link->client); break;
    case ADD_STRAY_BYTES:
        link->is_spoilt = true;
        BIO_write(SSL_get_wbio(link->client), step->payload.data, (int)step->payload.size);
        break;
    default: flush(link, step_byte(step, 0));
    }
    ERR_clear_error();
}

static void require_echo(Link *link) {
    flush(link, 0);
    Bytes start = {link->written.data, link->echoed.size};
    REQUIRE(start.size <= link->written.size && same_bytes(start, buffer_bytes(&link->echoed)));
    REQUIRE(start.size == link->written.size || link->is_spoilt || !link->stream);
    buffer_free(&link->written), buffer_free(&link->echoed);
}

static void open_network(void) {
    descriptors_prepare();
    tls_memory_install();
    uv_loop_init(&loop);
    network = network_create(&loop);
    REQUIRE(certificate_make(&certificate, path_in(temporary_folder().text, "key").text, NULL));
    network->server_context = certificate.context;
    client_context = tls_create_context();
    open_link(&bystander);
    shake_hands(&bystander);
}

void check_tls(Bytes script) {
    if (!network) open_network();
    Link link;
    open_link(&link);
    Step step;
    for (int count = 0; count < MOST_STEPS && script_next(&script, &step); count++) {
        run_step(&link, &step);
        if (step.code % DEEDS != FLUSH && script.size > 0) continue;
        write_plain(&bystander, (Bytes){(const uint8_t *)"?", 1});
        REQUIRE(bystander.written.size > 0);
        require_echo(&bystander);
        REQUIRE(bystander.stream);
    }
    require_echo(&link);
    if (link.stream) stream_abort(link.stream);
    close(link.socket);
    SSL_free(link.client);
    settle(&bystander);
}
