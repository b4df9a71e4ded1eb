#include "common/io/tls.h"

#include <openssl/ssl.h>

#include "common/io/certificate.h"
#include "tests/support/folder.h"
#include "tests/support/test.h"

enum { TRIES = 200 };

typedef struct {
    Tls tls;
    TlsSession session;
} Side;

static TlsStatus deliver(Side *from, Side *to) {
    Bytes plain;
    TlsStatus status = tls_receive(&to->tls, &to->session, tls_output(&from->tls), &plain, NULL);
    tls_clear_output(&from->tls);
    return status;
}

typedef enum { HABIT_NONE, HABIT_UPDATE_KEY, HABIT_PAD_FULLY } Habit;

static size_t pad_fully(SSL *session, int type, size_t size, void *context) {
    (void)session, (void)context;
    return type == SSL3_RT_APPLICATION_DATA ? SSL3_RT_MAX_PLAIN_LENGTH - size : 0;
}

typedef struct {
    Certificate certificate;
    Side client, server;
} Link;

static void link_open(Link *link, Habit habit) {
    *link = (Link){0};
    Side *client = &link->client, *server = &link->server;
    assert_true(
        certificate_make(&link->certificate, path_in(temporary_folder().text, "key").text, NULL));
    tls_connect(&client->tls, &client->session, "localhost");
    /* Newer versions of OpenSSL ignore padding that is set after the handshake. */
    if (habit == HABIT_PAD_FULLY) SSL_set_record_padding_callback(client->session.ssl, pad_fully);
    tls_accept(&server->tls, &server->session, link->certificate.context);
    for (int flight = 0; flight < 2; flight++) deliver(server, client), deliver(client, server);
    assert_true(client->session.is_open && server->session.is_open);
}

static void link_close(Link *link) {
    tls_free_session(&link->client.session), tls_free_session(&link->server.session);
    tls_free(&link->client.tls), tls_free(&link->server.tls);
    certificate_free(&link->certificate);
}

static void send_a_byte(Side *side) {
    assert_true(tls_send(&side->tls, &side->session, (Bytes){(const uint8_t *)"!", 1}));
}

/* How many one-byte records the server takes from a client with this habit. */
static int records_taken(Habit habit) {
    Link link;
    link_open(&link, habit);
    int taken = 0;
    for (; taken < TRIES; taken++) {
        if (habit == HABIT_UPDATE_KEY)
            SSL_key_update(link.client.session.ssl, SSL_KEY_UPDATE_NOT_REQUESTED);
        send_a_byte(&link.client);
        if (deliver(&link.client, &link.server) != TLS_ALIVE) break;
    }
    link_close(&link);
    return taken;
}

TEST(records_share_one_buffer_unless_they_come_in_halves) {
    Link link;
    link_open(&link, HABIT_NONE);
    Side *client = &link.client, *server = &link.server;
    assert_ptr_equal(server->session.footprint.starts[0], server->session.ssl);
    assert_true(server->session.footprint.count > 2);

    send_a_byte(server);
    const void *spare = server->tls.memory.spare_buffer;
    assert_non_null(spare);
    assert_int_equal(deliver(server, client), TLS_ALIVE);
    send_a_byte(server);
    assert_ptr_equal(server->tls.memory.spare_buffer, spare);

    send_a_byte(client);
    Bytes record = tls_output(&client->tls), plain;
    Bytes halves[] = {{record.data, 8}, {record.data + 8, record.size - 8}};
    assert_int_equal(tls_receive(&server->tls, &server->session, halves[0], &plain, NULL),
                     TLS_ALIVE);
    assert_null(server->tls.memory.spare_buffer);
    send_a_byte(server);
    assert_int_equal(tls_receive(&server->tls, &server->session, halves[1], &plain, NULL),
                     TLS_ALIVE);
    assert_int_equal(plain.size, 1);
    assert_int_equal(plain.data[0], '!');
    link_close(&link);
}

TEST(a_client_may_send_the_smallest_records) {
    assert_int_equal(records_taken(HABIT_NONE), TRIES);
}

TEST(a_client_may_not_make_work_without_saying_anything) {
    assert_int_equal(records_taken(HABIT_UPDATE_KEY), 32);
    assert_int_equal(records_taken(HABIT_PAD_FULLY), 3);
}

int main(void) {
    tls_memory_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_share_one_buffer_unless_they_come_in_halves),
        cmocka_unit_test(a_client_may_send_the_smallest_records),
        cmocka_unit_test(a_client_may_not_make_work_without_saying_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
