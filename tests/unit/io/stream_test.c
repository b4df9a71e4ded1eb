#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/random.h"
#include "common/io/descriptors.h"
#include "common/io/listener.h"
#include "common/io/ticker.h"
#include "common/io/tls_memory.h"
#include "tests/support/authority.h"
#include "tests/support/test.h"

enum { ENDS = 8 };
#define PATIENCE (60 * SECOND)
#define OTHER_PIN "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
#define TEXT(text) ((Bytes){(const uint8_t *)(text), strlen(text)})

typedef struct {
    Stream *stream; /* NULL once it has ended */
    bool opened, opened_in_private, closed, final;
    Buffer received;
    Problem cause;
} End;

/* A listener and its callers. Each side has a loop, so that one can be left unread. */
typedef struct {
    uv_loop_t loops[2];
    Network *serving, *calling;
    Listener *listener;
    Certificate certificate;
    End accepted[ENDS], dialled[ENDS];
    int accepts, dials, refusals;
} Bench;

static void on_opened(void *context) {
    End *end = context;
    end->opened = true;
    end->opened_in_private = stream_is_private(end->stream);
}

static void on_received(void *context, Bytes bytes) {
    buffer_append(&((End *)context)->received, bytes.data, bytes.size);
}

static void on_closed(void *context, const char *cause, bool final) {
    End *end = context;
    end->stream = NULL;
    end->closed = true;
    end->final = final;
    problem_set(&end->cause, "%s", cause);
}

static const StreamHandlers HANDLERS = {on_opened, on_received, on_closed};

static void on_accepted(void *context, Stream *stream, const Origin *origin) {
    Bench *bench = context;
    assert_true(origin->loopback);
    End *end = &bench->accepted[bench->accepts++];
    end->stream = stream;
    stream_set_handlers(stream, &HANDLERS, end);
}

static void on_refused(void *context, const Origin *origin) {
    assert_true(origin->loopback);
    ((Bench *)context)->refusals++;
}

static Bench *bench_open(int most_sockets) {
    Bench *bench = allocate(sizeof *bench);
    uv_loop_init(&bench->loops[0]), uv_loop_init(&bench->loops[1]);
    bench->serving = network_create(&bench->loops[0]);
    bench->calling = network_create(&bench->loops[1]);
    ListenerOptions options = {.address = {.host = "127.0.0.1"},
                               .context = bench,
                               .accepted = on_accepted,
                               .most_sockets = most_sockets,
                               .refusal = TEXT("full"),
                               .refused = on_refused};
    bench->listener = listener_open(bench->serving, &options, NULL);
    assert_non_null(bench->listener);
    Path key = path_in(temporary_folder().text, "key");
    assert_true(certificate_make(&bench->certificate, key.text, NULL));
    listener_use_certificate(bench->listener, &bench->certificate);
    return bench;
}

static bool step(Bench *bench) {
    usleep(100);
    int serving = uv_run(&bench->loops[0], UV_RUN_NOWAIT);
    return uv_run(&bench->loops[1], UV_RUN_NOWAIT) || serving;
}

#define RUN_UNTIL(bench, condition)                                           \
    for (Micros deadline = clock_now() + PATIENCE; !(condition); step(bench)) \
    assert_true(clock_now() < deadline)

static void hang_up(End *end) {
    if (end->stream) stream_close(end->stream);
    end->stream = NULL;
}

static void bench_close(Bench *bench) {
    if (bench->listener) listener_close(bench->listener);
    for (int i = 0; i < ENDS; i++) {
        hang_up(&bench->accepted[i]), hang_up(&bench->dialled[i]);
        buffer_free(&bench->accepted[i].received), buffer_free(&bench->dialled[i].received);
    }
    network_close(bench->serving), network_close(bench->calling);
    RUN_UNTIL(bench, !step(bench));
    assert_int_equal(uv_loop_close(&bench->loops[0]), 0);
    assert_int_equal(uv_loop_close(&bench->loops[1]), 0);
    certificate_free(&bench->certificate);
    free(bench);
}

static End *start_dial(Bench *bench, DialOptions options) {
    if (!options.address.host[0]) TEXT_COPY(options.address.host, "127.0.0.1");
    if (!options.address.port) options.address.port = listener_address(bench->listener)->port;
    End *end = &bench->dialled[bench->dials++];
    end->stream = stream_dial(bench->calling, &options, &HANDLERS, end);
    assert_false(end->opened || end->closed);
    return end;
}

static End *dial(Bench *bench, DialOptions options) {
    End *end = start_dial(bench, options);
    RUN_UNTIL(bench, end->opened || end->closed);
    return end;
}

/* Returns the server's end of a stream that has carried a byte. */
static End *greet(Bench *bench, End *client) {
    End *server = &bench->accepted[client - bench->dialled];
    stream_send(client->stream, TEXT("!"));
    RUN_UNTIL(bench, server->received.size == 1);
    server->received.size = 0;
    return server;
}

static void assert_refused(const End *end, bool final, const char *cause) {
    assert_false(end->opened);
    assert_int_equal(end->final, final);
    if (!strstr(end->cause.text, cause)) fail_msg("the cause was: %s", end->cause.text);
}

TEST(a_call_to_loopback_is_private_even_if_it_is_reset_before_it_opens) {
    Bench *bench = bench_open(0);
    End *client = start_dial(bench, (DialOptions){0});
    listener_close(bench->listener);
    bench->listener = NULL;
    uv_run(&bench->loops[0], UV_RUN_NOWAIT);
    RUN_UNTIL(bench, client->opened || client->closed);
    assert_true(client->opened_in_private);
    bench_close(bench);
}

TEST(plain_and_tls_share_a_port) {
    Bench *bench = bench_open(0);
    for (int tls = 0; tls <= 1; tls++) {
        End *client = dial(bench, (DialOptions){.tls = tls}), *server = greet(bench, client);
        assert_int_equal(stream_is_secure(server->stream), tls);
        assert_int_equal(server->opened, tls);
        assert_true(stream_is_private(client->stream));
        assert_string_equal(stream_pin(client->stream), tls ? bench->certificate.pin : "");
    }
    bench_close(bench);
}

TEST(all_that_was_sent_arrives_in_order_even_after_a_close) {
    enum { PIECE_BYTES = 40000, TOTAL_BYTES = 400000 };
    Bench *bench = bench_open(0);
    for (int tls = 0; tls <= 1; tls++) {
        End *client = dial(bench, (DialOptions){.tls = tls}), *server = greet(bench, client);
        /* A small kernel buffer, so that most of it is queued. */
        uv_send_buffer_size((uv_handle_t *)server->stream, &(int){PIECE_BYTES / 2});
        Random random = {(uint64_t)tls};
        Buffer sent = {0};
        while (sent.size < TOTAL_BYTES) {
            size_t start = sent.size, size = (size_t)random_below(&random, PIECE_BYTES);
            while (sent.size < start + size)
                buffer_append(&sent, &(uint8_t){(uint8_t)random_next(&random)}, 1);
            stream_send(server->stream, (Bytes){sent.data + start, size});
        }
        stream_send(client->stream, TEXT("never read"));
        hang_up(server);
        RUN_UNTIL(bench, client->closed);
        assert_int_equal(client->received.size, sent.size);
        assert_memory_equal(client->received.data, sent.data, sent.size);
        assert_false(server->closed);
        buffer_free(&sent);
    }
    bench_close(bench);
}

TEST(a_reader_that_stops_fails_its_stream) {
    static const uint8_t CHUNK[64 * 1024];
    Bench *bench = bench_open(0);
    End *server = greet(bench, dial(bench, (DialOptions){0}));
    for (int i = 0; i < 1000 && !server->closed; i++) {
        stream_send(server->stream, (Bytes){CHUNK, sizeof CHUNK});
        uv_run(&bench->loops[0], UV_RUN_NOWAIT);
    }
    assert_string_equal(server->cause.text, "the other side has stopped reading");
    bench_close(bench);
}

TEST(last_words_are_read_even_when_a_write_fails_first) {
    Bench *bench = bench_open(0);
    End *client = dial(bench, (DialOptions){0}), *server = greet(bench, client);
    stream_send(server->stream, TEXT("why"));
    stream_abort(server->stream);
    server->stream = NULL;
    for (int i = 0; i < 3; i++) stream_send(client->stream, TEXT("anyone?"));
    RUN_UNTIL(bench, client->closed);
    assert_int_equal(client->received.size, strlen("why"));
    bench_close(bench);
}

TEST(a_key_must_match_the_invite_or_the_last_visit) {
    Bench *bench = bench_open(0);
    DialOptions options = {.tls = true, .known_pin = OTHER_PIN};
    assert_refused(dial(bench, options), true, "key has changed");
    TEXT_COPY(options.address.pin, bench->certificate.pin);
    assert_true(dial(bench, options)->opened);

    TEXT_COPY(options.known_pin, bench->certificate.pin);
    TEXT_COPY(options.address.pin, OTHER_PIN);
    assert_refused(dial(bench, options), true, "not the one in the invite");
    options.address.pin[0] = '\0';
    assert_true(dial(bench, options)->opened);
    bench_close(bench);
}

static End *dial_issued(Bench *bench, const PemFiles *authority, const char *name, int days) {
    PemFiles files = authority_issue(authority, name, days);
    certificate_free(&bench->certificate);
    assert_true(
        certificate_load(&bench->certificate, files.certificate.text, files.key.text, NULL));
    assert_string_equal(bench->certificate.name, name);
    assert_int_equal(bench->certificate.expired, days < 0);
    assert_false(bench->certificate.self_signed);
    listener_use_certificate(bench->listener, &bench->certificate);
    return dial(bench,
                (DialOptions){.address.host = "localhost", .tls = true, .known_pin = OTHER_PIN});
}

TEST(a_real_certificate_is_checked_by_name_date_and_authority) {
    PemFiles trusted = authority_make(), stranger = authority_make();
    setenv("SSL_CERT_FILE", trusted.certificate.text, true);
    Bench *bench = bench_open(0);
    End *first = dial_issued(bench, &trusted, "localhost", 1);
    assert_true(first->opened);
    assert_refused(dial_issued(bench, &trusted, "other.example", 1), true, "mismatch");
    assert_refused(dial_issued(bench, &trusted, "localhost", -1), true, "expired");
    assert_refused(dial_issued(bench, &stranger, "localhost", 1), true, "not valid for localhost");
    greet(bench, first);
    bench_close(bench);
}

TEST(a_made_key_is_private_and_lasts_and_a_damaged_one_is_kept) {
    Path key = path_in(temporary_folder().text, "key");
    Certificate first, second;
    assert_true(certificate_make(&first, key.text, NULL));
    assert_true(certificate_make(&second, key.text, NULL));
    assert_string_equal(first.pin, second.pin);
    assert_true(first.self_signed);
    struct stat status;
    assert_int_equal(stat(key.text, &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, FILE_PRIVATE);
    certificate_free(&first), certificate_free(&second);

    Problem problem;
    PemFiles other = authority_make();
    assert_false(certificate_load(&first, other.certificate.text, key.text, &problem));
    assert_non_null(strstr(problem.text, "is not the certificate's key"));
    file_put(key.text, "cut", 3);
    assert_false(certificate_make(&first, key.text, &problem));
    assert_non_null(strstr(problem.text, key.text));
    assert_int_equal(stat(key.text, &status), 0);
    assert_int_equal(status.st_size, 3);
}

TEST(a_self_signed_certificate_is_kept_for_as_long_as_its_key) {
    Path folder = temporary_folder(), kept = path_in(folder.text, "kept"),
         key = path_in(folder.text, "key");
    Certificate made[3];
    for (int i = 0; i < COUNT_OF(made); i++) {
        if (i == 2) unlink(key.text);
        assert_true(certificate_make_and_keep(&made[i], kept.text, key.text, NULL));
    }
    X509 *first = SSL_CTX_get0_certificate(made[0].context);
    assert_int_equal(X509_cmp(first, SSL_CTX_get0_certificate(made[1].context)), 0);
    assert_int_not_equal(
        X509_issuer_and_serial_cmp(first, SSL_CTX_get0_certificate(made[2].context)), 0);
    assert_string_not_equal(made[0].pin, made[2].pin);
    for (int i = 0; i < COUNT_OF(made); i++) certificate_free(&made[i]);
}

TEST(a_broken_handshake_ends_only_its_own_stream) {
    Bench *bench = bench_open(0);
    End *good = dial(bench, (DialOptions){.tls = true}), *bad = dial(bench, (DialOptions){0});
    stream_send(bad->stream, TEXT("\x16 is how TLS starts, but this is not TLS"));
    RUN_UNTIL(bench, bad->closed);
    assert_refused(&bench->accepted[1], false, "encryption failed");
    greet(bench, good);
    bench_close(bench);
}

TEST(a_port_with_no_server_is_named) {
    Bench *bench = bench_open(0);
    DialOptions options = {.address = *listener_address(bench->listener)};
    listener_close(bench->listener);
    bench->listener = NULL;
    assert_refused(dial(bench, options), false, "no server is listening at 127.0.0.1:");
    bench_close(bench);
}

TEST(a_dial_can_be_closed_at_any_step) {
    Bench *bench = bench_open(0);
    for (int steps = 0; steps < ENDS; steps++) {
        End *end = start_dial(bench, (DialOptions){.address.host = "localhost", .tls = true});
        for (int i = 0; i < steps; i++) step(bench);
        hang_up(end);
        step(bench);
        assert_false(end->closed);
    }
    bench_close(bench);
}

TEST(a_full_listener_says_so) {
    Bench *bench = bench_open(1);
    End *first = dial(bench, (DialOptions){0}), *second = dial(bench, (DialOptions){0});
    RUN_UNTIL(bench, second->closed);
    assert_memory_equal(second->received.data, "full", 4);
    assert_refused(dial(bench, (DialOptions){.tls = true}), false, "it is full");
    assert_int_equal(bench->refusals, 2);
    greet(bench, first);
    bench_close(bench);
}

TEST(a_listener_with_no_descriptors_says_so) {
    Bench *bench = bench_open(0);
    End *client = start_dial(bench, (DialOptions){0});
    struct rlimit before;
    getrlimit(RLIMIT_NOFILE, &before);
    int lowest_free = dup(STDERR_FILENO);
    close(lowest_free);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)lowest_free, before.rlim_max});
    RUN_UNTIL(bench, client->closed);
    setrlimit(RLIMIT_NOFILE, &before);
    assert_memory_equal(client->received.data, "full", 4);
    assert_int_equal(bench->accepts, 0);
    bench_close(bench);
}

TEST(accepts_wait_for_a_near_deadline_but_never_starve) {
    Bench *bench = bench_open(0);
    for (int i = 0; i < 3; i++) start_dial(bench, (DialOptions){0});
    network_yield_at(bench->serving, 0);
    RUN_UNTIL(bench, bench->dialled[2].opened);
    for (int passed = 0; passed <= 3; passed++) {
        network_yield_at(bench->serving, passed);
        for (int i = 0; i < 10; i++) step(bench);
        assert_int_equal(bench->accepts, passed);
        assert_false(network_is_busy(bench->serving));
    }
    bench_close(bench);
}

TEST(what_arrives_in_a_pause_of_reads_waits_with_its_close) {
    Bench *bench = bench_open(0);
    End *client = dial(bench, (DialOptions){0}), *server = greet(bench, client);
    Micros paused_at = clock_now();
    network_pause_reads(bench->serving, paused_at, 3600 * SECOND);
    stream_send(client->stream, TEXT("late"));
    hang_up(client);
    for (int i = 0; i < 10; i++) step(bench);
    assert_int_equal(server->received.size, 0);
    assert_false(server->closed);
    network_pause_reads(bench->serving, paused_at, 1);
    RUN_UNTIL(bench, server->closed);
    assert_int_equal(server->received.size, 4);
    bench_close(bench);
}

int main(void) {
    descriptors_prepare();
    tls_memory_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_to_loopback_is_private_even_if_it_is_reset_before_it_opens),
        cmocka_unit_test(plain_and_tls_share_a_port),
        cmocka_unit_test(all_that_was_sent_arrives_in_order_even_after_a_close),
        cmocka_unit_test(a_reader_that_stops_fails_its_stream),
        cmocka_unit_test(last_words_are_read_even_when_a_write_fails_first),
        cmocka_unit_test(a_key_must_match_the_invite_or_the_last_visit),
        cmocka_unit_test(a_real_certificate_is_checked_by_name_date_and_authority),
        cmocka_unit_test(a_made_key_is_private_and_lasts_and_a_damaged_one_is_kept),
        cmocka_unit_test(a_self_signed_certificate_is_kept_for_as_long_as_its_key),
        cmocka_unit_test(a_broken_handshake_ends_only_its_own_stream),
        cmocka_unit_test(a_port_with_no_server_is_named),
        cmocka_unit_test(a_dial_can_be_closed_at_any_step),
        cmocka_unit_test(a_full_listener_says_so),
        cmocka_unit_test(a_listener_with_no_descriptors_says_so),
        cmocka_unit_test(accepts_wait_for_a_near_deadline_but_never_starve),
        cmocka_unit_test(what_arrives_in_a_pause_of_reads_waits_with_its_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
