#include "common/io/tls.h"

#include <arpa/inet.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The server's rate limits count only decrypted bytes. These bound what else a client can send. */
enum {
    KEY_UPDATES = 32,           /* a real client needs one in millions of records */
    OVERHEAD_BYTES = 64 * 1024, /* of handshake, padding and record headers */
    OVERHEAD_PER_BYTE = 64,     /* more that each decrypted byte allows */
};

static void *require(void *made) {
    if (made) return made;
    fprintf(stderr, "OpenSSL cannot work: %s\n", tls_take_error());
    exit(EXIT_FAILURE);
}

const char *tls_take_error(void) {
    unsigned long error = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(error) ? strerror(ERR_GET_REASON(error)) : ERR_reason_error_string(error);
    ERR_clear_error();
    return reason ? reason : "no reason given";
}

void tls_free(Tls *tls) {
    BIO_free(tls->incoming);
    BIO_free(tls->outgoing);
    SSL_CTX_free(tls->client);
    X509_STORE_free(tls->authorities);
    buffer_free(&tls->decrypted);
    tls_memory_free(&tls->memory);
}

bool tls_starts_with(uint8_t byte) {
    return byte == SSL3_RT_HANDSHAKE || byte == SSL3_RT_ALERT;
}

SSL_CTX *tls_create_context(void) {
    SSL_CTX *context = require(SSL_CTX_new(TLS_method()));
    SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    /* Sessions are never resumed, so each connection checks the key. */
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 0);
    /* A client could otherwise choose a group that takes the server many ticks. */
    SSL_CTX_set1_groups_list(context, "X25519:P-256");
    /* AES-128 is what browsers ask for first, and its session is the smallest. */
    SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256:TLS_AES_256_GCM_SHA384:"
                                      "TLS_CHACHA20_POLY1305_SHA256");
    return context;
}

static void begin_session(Tls *tls, TlsSession *session, SSL_CTX *context) {
    if (!tls->incoming) {
        tls->incoming = require(BIO_new(BIO_s_mem()));
        tls->outgoing = require(BIO_new(BIO_s_mem()));
    }
    tls_memory_enter(&tls->memory, &session->footprint);
    session->ssl = require(SSL_new(context));
    tls_memory_leave(&tls->memory);
    BIO_up_ref(tls->incoming);
    BIO_up_ref(tls->outgoing);
    SSL_set_bio(session->ssl, tls->incoming, tls->outgoing);
}

/* This reads instead of calling BIO_reset, which would zero the whole buffer, however little of it
 * was used. */
static void discard_contents(BIO *memory) {
    char unwanted[BUFSIZ];
    while (BIO_ctrl_pending(memory) > 0) BIO_read(memory, unwanted, sizeof unwanted);
}

static void count_key_updates(int sent, int version, int kind, const void *message, size_t size,
                              SSL *ssl, void *context) {
    (void)version;
    if (sent || kind != SSL3_RT_HANDSHAKE || !size) return;
    TlsSession *session = context;
    session->key_updates += *(const uint8_t *)message == SSL3_MT_KEY_UPDATE;
    if (session->key_updates > KEY_UPDATES) discard_contents(SSL_get_rbio(ssl));
}

static bool has_too_much_overhead(TlsSession *session, Bytes encrypted, Bytes plain) {
    if (!session->is_server) return false;
    int64_t overhead =
        session->overhead_bytes + (int64_t)encrypted.size - (int64_t)plain.size * OVERHEAD_PER_BYTE;
    session->overhead_bytes = overhead > 0 ? (int)overhead : 0;
    return session->key_updates > KEY_UPDATES || overhead > OVERHEAD_BYTES;
}

void tls_accept(Tls *tls, TlsSession *session, SSL_CTX *server) {
    begin_session(tls, session, server);
    session->is_server = true;
    SSL_set_msg_callback(session->ssl, count_key_updates);
    SSL_set_msg_callback_arg(session->ssl, session);
    SSL_set_accept_state(session->ssl);
}

static bool is_ip_address(const char *host) {
    return strchr(host, ':') || inet_pton(AF_INET, host, &(struct in_addr){0}) == 1;
}

void tls_connect(Tls *tls, TlsSession *session, const char *host) {
    if (!tls->client) tls->client = tls_create_context();
    begin_session(tls, session, tls->client);
    if (!is_ip_address(host)) SSL_set_tlsext_host_name(session->ssl, host);
    SSL_set_connect_state(session->ssl);
}

void tls_free_session(TlsSession *session) {
    SSL_free(session->ssl);
}

/* Returns what the last SSL_read did. */
static int decrypt_all(Tls *tls, TlsSession *session) {
    Buffer *decrypted = &tls->decrypted;
    decrypted->size = 0;
    int result = 0;
    tls_memory_enter(&tls->memory, session->is_open ? NULL : &session->footprint);
    do {
        buffer_reserve(decrypted, decrypted->size + SSL3_RT_MAX_PLAIN_LENGTH);
        result =
            SSL_read(session->ssl, decrypted->data + decrypted->size, SSL3_RT_MAX_PLAIN_LENGTH);
        if (result > 0) decrypted->size += (size_t)result;
    } while (result > 0 && BIO_ctrl_pending(tls->incoming) > 0);
    tls_memory_leave(&tls->memory);
    return result;
}

TlsStatus tls_receive(Tls *tls, TlsSession *session, Bytes encrypted, Bytes *plain,
                      Problem *problem) {
    if (encrypted.size) BIO_write(tls->incoming, encrypted.data, (int)encrypted.size);
    int result = decrypt_all(tls, session);
    *plain = buffer_bytes(&tls->decrypted);
    session->is_open = session->is_open || plain->size || SSL_is_init_finished(session->ssl);

    int error = SSL_get_error(session->ssl, result);
    if (error == SSL_ERROR_NONE || error == SSL_ERROR_WANT_READ) {
        if (!has_too_much_overhead(session, encrypted, *plain)) return TLS_ALIVE;
        problem_set(problem, "the client sent too much padding, or too many key updates");
        return TLS_FAILED;
    }
    discard_contents(tls->incoming);
    if (error == SSL_ERROR_ZERO_RETURN) return TLS_ENDED;
    problem_set(problem, "encryption failed: %s", tls_take_error());
    return TLS_FAILED;
}

bool tls_send(Tls *tls, TlsSession *session, Bytes plain) {
    tls_memory_enter(&tls->memory, NULL);
    bool sent = SSL_write(session->ssl, plain.data, (int)plain.size) > 0;
    tls_memory_leave(&tls->memory);
    if (!sent) ERR_clear_error();
    return sent;
}

void tls_end(TlsSession *session) {
    if (SSL_shutdown(session->ssl) < 0) ERR_clear_error();
}

Bytes tls_output(Tls *tls) {
    char *data = NULL;
    long size = BIO_get_mem_data(tls->outgoing, &data);
    return (Bytes){(const uint8_t *)data, (size_t)size};
}

void tls_clear_output(Tls *tls) {
    discard_contents(tls->outgoing);
}

void tls_pin(const X509 *certificate, char pin[PIN_SIZE]) {
    uint8_t *key = NULL, hash[crypto_hash_sha256_BYTES];
    int size = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &key);
    crypto_hash_sha256(hash, require(key), (unsigned)size);
    OPENSSL_free(key);
    sodium_bin2base64(pin, PIN_SIZE, hash, sizeof hash, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

/* Why the system does not trust the session's certificate for `host`, or NULL if it does. */
static const char *why_untrusted(Tls *tls, SSL *session, const char *host) {
    if (!tls->authorities) {
        tls->authorities = require(X509_STORE_new());
        X509_STORE_set_default_paths(tls->authorities);
    }
    X509_STORE_CTX *check = require(X509_STORE_CTX_new());
    bool ready = X509_STORE_CTX_init(check, tls->authorities, SSL_get0_peer_certificate(session),
                                     SSL_get_peer_cert_chain(session)) &&
                 X509_STORE_CTX_set_default(check, "ssl_server");
    X509_VERIFY_PARAM *wanted = X509_STORE_CTX_get0_param(check);
    ready = ready && (is_ip_address(host) ? X509_VERIFY_PARAM_set1_ip_asc(wanted, host)
                                          : X509_VERIFY_PARAM_set1_host(wanted, host, 0));
    const char *reason = "it cannot be checked for that address";
    if (ready && X509_verify_cert(check) == 1)
        reason = NULL;
    else if (ready)
        reason = X509_verify_cert_error_string(X509_STORE_CTX_get_error(check));
    X509_STORE_CTX_free(check);
    ERR_clear_error();
    return reason;
}

bool tls_check_server(Tls *tls, SSL *session, const Address *address, const char *known_pin,
                      ServerProof *proof, Problem *problem) {
    X509 *certificate = SSL_get0_peer_certificate(session);
    if (!certificate) return problem_set(problem, "the server showed no key");
    tls_pin(certificate, proof->pin);
    const char *expected = address->pin[0] ? address->pin : known_pin;
    bool is_expected = strcmp(proof->pin, expected) == 0;
    bool self_signed = X509_self_signed(certificate, false) == 1;
    ERR_clear_error();
    if (self_signed && (is_expected || !expected[0])) return true;

    const char *reason = why_untrusted(tls, session, address->host);
    proof->is_trusted = !reason;
    if (proof->is_trusted || is_expected) return true;
    if (address->pin[0])
        return problem_set(problem, "the server's key is not the one in the invite. The invite is "
                                    "old, or someone is in between: ask the host for a new one");
    if (self_signed)
        return problem_set(problem, "the server's key has changed since your last visit. Its host "
                                    "replaced it, or someone is in between: ask the host for an "
                                    "invite, and join with that");
    return problem_set(problem, "the server's certificate is not valid for %s: %s", address->host,
                       reason);
}
