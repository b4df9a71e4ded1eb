/* TLS 1.3 sessions over bytes in memory, and a client's check of a server's key. */
#pragma once

#include <openssl/types.h>

#include "common/base/buffer.h"
#include "common/io/address.h"
#include "common/io/tls_memory.h"

/* What one thread's sessions share, so that an idle one holds no buffer. A zeroed one is ready. */
typedef struct {
    BIO *incoming, *outgoing;
    SSL_CTX *client;
    X509_STORE *authorities; /* read only when a certificate needs them */
    Buffer decrypted;
    TlsMemory memory;
} Tls;

/* It must not move once it has begun. A zeroed one has not. */
typedef struct {
    SSL *ssl;
    bool is_open;   /* the handshake is complete */
    bool is_server; /* and so bounds the next two */
    int key_updates, overhead_bytes;
    Footprint footprint;
} TlsSession;

typedef enum { TLS_ALIVE, TLS_ENDED, TLS_FAILED } TlsStatus;

void tls_free(Tls *tls);
/* Whether a peer that starts with this byte is speaking TLS. */
bool tls_starts_with(uint8_t byte);

/* The settings that both ends use. */
SSL_CTX *tls_create_context(void);

void tls_accept(Tls *tls, TlsSession *session, SSL_CTX *server);
void tls_connect(Tls *tls, TlsSession *session, const char *host);
void tls_free_session(TlsSession *session);

/* Advances the handshake, and decrypts. `*plain` lasts until the next call, and is valid whatever
 * the status. `problem` is set with TLS_FAILED. */
TlsStatus tls_receive(Tls *tls, TlsSession *session, Bytes encrypted, Bytes *plain,
                      Problem *problem);
bool tls_send(Tls *tls, TlsSession *session, Bytes plain);
void tls_end(TlsSession *session);
/* The bytes that the last call above produced for the peer. Send them, then call tls_clear_output,
 * before any other session is used. */
Bytes tls_output(Tls *tls);
void tls_clear_output(Tls *tls);

/* The hash of the certificate's public key, as invites carry it. */
void tls_pin(const X509 *certificate, char pin[PIN_SIZE]);
/* Whether the server's key is acceptable, by the rule stated at DialOptions. */
bool tls_check_server(Tls *tls, SSL *session, const Address *address, const char *known_pin,
                      ServerProof *proof, Problem *problem);

/* Why OpenSSL last failed on this thread, which it then forgets. */
const char *tls_take_error(void);
