/* What a server shows to TLS clients. */
#pragma once

#include <openssl/types.h>

#include "common/io/address.h"

typedef struct {
    SSL_CTX *context;
    char pin[PIN_SIZE];
    bool self_signed;     /* so that only the pin vouches for it */
    bool expired;         /* by this machine's clock */
    char name[HOST_SIZE]; /* the first host it is for, wildcards aside, or empty */
} Certificate;

/* Signed by the key at `key_path`, which is made, private to its owner, if there is none. */
bool certificate_make(Certificate *certificate, const char *key_path, Problem *problem);
/* From PEM files: a chain with the server's own first, and its key, with no passphrase. */
bool certificate_load(Certificate *certificate, const char *chain_path, const char *key_path,
                      Problem *problem);
/* Whether a client that checks it by name would take it for `host`, a name or an IP address. */
bool certificate_is_for(const Certificate *certificate, const char *host);
/* Sessions that began with it go on. Takes a zeroed one. */
void certificate_free(Certificate *certificate);
