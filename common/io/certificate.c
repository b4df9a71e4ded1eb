#include "common/io/certificate.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <string.h>

#include "common/io/files.h"
#include "common/io/tls.h"

enum { KEY_FILE_BYTES = 64 * 1024 };

/* Given as the passphrase, so that OpenSSL does not ask at the terminal. */
#define NO_PASSPHRASE ((void *)"")

static EVP_PKEY *make_key(const char *path, Problem *problem) {
    EVP_PKEY *key = EVP_EC_gen("P-256");
    BIO *pem = BIO_new(BIO_s_secmem());
    bool saved = false;
    if (key && pem && PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL)) {
        char *text = NULL;
        size_t size = (size_t)BIO_get_mem_data(pem, &text);
        saved = file_write(path, (Bytes){(uint8_t *)text, size}, FILE_PRIVATE, problem);
    } else {
        problem_set(problem, "cannot make a key: %s", tls_take_error());
    }
    BIO_free(pem);
    if (saved) return key;
    EVP_PKEY_free(key);
    return NULL;
}

static EVP_PKEY *read_key(const char *path, bool make_if_missing, Problem *problem) {
    Buffer text = {0};
    EVP_PKEY *key = NULL;
    FileStatus status = file_read(path, KEY_FILE_BYTES, &text, problem);
    if (status == FILE_MISSING && make_if_missing) key = make_key(path, problem);
    if (status == FILE_READ) {
        BIO *pem = BIO_new_mem_buf(text.data, (int)text.size);
        key = PEM_read_bio_PrivateKey(pem, NULL, NULL, NO_PASSPHRASE);
        if (!key) problem_set(problem, "%s is not a PEM private key with no passphrase", path);
        ERR_clear_error();
        BIO_free(pem);
        OPENSSL_cleanse(text.data, text.size);
    }
    buffer_free(&text);
    return key;
}

static bool use_self_signed(SSL_CTX *context, EVP_PKEY *key) {
    X509 *made = X509_new();
    X509_NAME *name = made ? X509_get_subject_name(made) : NULL;
    /* The last date is RFC 5280's for a certificate that never expires. */
    bool used =
        made && X509_set_version(made, X509_VERSION_3) &&
        ASN1_INTEGER_set(X509_get_serialNumber(made), 1) &&
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"Rensa", -1, -1, 0) &&
        X509_set_issuer_name(made, name) &&
        ASN1_TIME_set_string_X509(X509_getm_notBefore(made), "20200101000000Z") &&
        ASN1_TIME_set_string_X509(X509_getm_notAfter(made), "99991231235959Z") &&
        X509_set_pubkey(made, key) && X509_sign(made, key, NULL) &&
        SSL_CTX_use_certificate(context, made);
    X509_free(made);
    return used;
}

static void find_name(X509 *own, char out[HOST_SIZE]) {
    GENERAL_NAMES *names = X509_get_ext_d2i(own, NID_subject_alt_name, NULL, NULL);
    for (int i = 0; i < sk_GENERAL_NAME_num(names) && !out[0]; i++) {
        const GENERAL_NAME *name = sk_GENERAL_NAME_value(names, i);
        if (name->type != GEN_DNS) continue;
        char text[HOST_SIZE];
        text_sanitize(text, sizeof text, (const char *)ASN1_STRING_get0_data(name->d.dNSName),
                      (size_t)ASN1_STRING_length(name->d.dNSName));
        Address address;
        if (address_parse(text, &address, NULL)) text_copy(out, HOST_SIZE, address.host);
    }
    GENERAL_NAMES_free(names);
}

static bool fill_context(SSL_CTX *context, const char *chain_path, EVP_PKEY *key,
                         const char *key_path, Problem *problem) {
    if (!chain_path && !use_self_signed(context, key))
        return problem_set(problem, "cannot sign with %s: %s", key_path, tls_take_error());
    if (chain_path && !SSL_CTX_use_certificate_chain_file(context, chain_path))
        return problem_set(problem, "cannot read a PEM certificate from %s: %s", chain_path,
                           tls_take_error());
    if (SSL_CTX_use_PrivateKey(context, key) && SSL_CTX_check_private_key(context)) return true;
    return problem_set(problem, "%s is not the certificate's key: %s", key_path, tls_take_error());
}

bool certificate_load(Certificate *certificate, const char *chain_path, const char *key_path,
                      Problem *problem) {
    *certificate = (Certificate){0};
    EVP_PKEY *key = read_key(key_path, !chain_path, problem);
    if (!key) return false;
    certificate->context = tls_create_context();
    bool filled = fill_context(certificate->context, chain_path, key, key_path, problem);
    EVP_PKEY_free(key);
    if (!filled) {
        certificate_free(certificate);
        return false;
    }
    X509 *own = SSL_CTX_get0_certificate(certificate->context);
    tls_pin(own, certificate->pin);
    certificate->self_signed = X509_self_signed(own, false) == 1;
    certificate->expired = X509_cmp_current_time(X509_get0_notAfter(own)) < 0;
    find_name(own, certificate->name);
    ERR_clear_error();
    return true;
}

bool certificate_make(Certificate *certificate, const char *key_path, Problem *problem) {
    return certificate_load(certificate, NULL, key_path, problem);
}

bool certificate_is_for(const Certificate *certificate, const char *host) {
    X509 *own = SSL_CTX_get0_certificate(certificate->context);
    int verdict = X509_check_ip_asc(own, host, 0); /* negative for a name */
    return (verdict >= 0 ? verdict : X509_check_host(own, host, 0, 0, NULL)) == 1;
}

void certificate_free(Certificate *certificate) {
    SSL_CTX_free(certificate->context);
    *certificate = (Certificate){0};
}
