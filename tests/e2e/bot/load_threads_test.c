/* `rensa-bot load` on several threads, with all that they share. */
#include <string.h>

#include "tests/e2e/bot/fixtures.h"
#include "tests/support/folder.h"

#define START(address, ...) \
    process_start(ARGS("rensa-bot", "load", address, "--json", __VA_ARGS__), NULL)

TEST(threads_share_the_bots_and_make_one_report) {
    TestServer server = test_server_start(NULL, NULL, NULL);
    Path page = path_in(temporary_folder().text, "report.html");
    Process mixed = START(server.address, "--threads=3", "--players=8", "--spectators=16",
                          "--watched=1", "--idle=8", "--mix=plain=1,tls=2,ws=1,wss=4",
                          "--seconds=2", "--page-loads=90", "--html", page.text);
    Process disrupted = START(server.address, "--threads=4", "--players=6", "--cuts=240",
                              "--rejoins=120", "--seconds=4");

    json_t *report = read_json(&mixed);
    assert_int_equal(process_wait(&mixed, PATIENCE), 0);
    static const struct {
        const char *key;
        int value;
    } COUNTS[] = {{"threads", 3},       {"players", 8},          {"spectators", 16},
                  {"idle", 8},          {"transports.plain", 4}, {"transports.tls", 8},
                  {"transports.ws", 4}, {"transports.wss", 16},  {"errors", 0},
                  {"page_loads", 3},    {"page_failures", 0}};
    for (int i = 0; i < COUNT_OF(COUNTS); i++)
        assert_int_equal(number_at(report, COUNTS[i].key), COUNTS[i].value);
    assert_true(number_at(report, "spectator_lag_ms.max") > 0);
    assert_true(number_at(report, "busiest_thread_percent") > 0);
    assert_true(number_at(report, "busiest_thread_percent") < number_at(report, "own_cpu_percent"));
    /* Far less would be a page without its scripts, and far more would be uncompressed. */
    assert_between(number_at(report, "page_bytes") / 3, 130000, 250000);
    assert_true(number_at(report, "page_load_ms.p50") > 0);
    assert_true(number_at(report, "server_late_ms.max") <= number_at(report, "tick_late_ms.max"));
    json_decref(report);

    static const char *const SHOWN[] = {"The server's own: up to", "The machine's: up to",
                                        "The furthest behind: up to", "plain=1 tls=2 ws=1 wss=4"};
    Buffer html = file_contents(page.text);
    for (int i = 0; i < COUNT_OF(SHOWN); i++)
        if (!strstr((char *)html.data, SHOWN[i])) fail_msg("the page lacks %s", SHOWN[i]);
    buffer_free(&html);

    report = read_json(&disrupted);
    assert_int_equal(process_wait(&disrupted, PATIENCE), 0);
    assert_int_equal(number_at(report, "threads"), 3);
    assert_true(number_at(report, "resumes") + number_at(report, "forfeits") > 0);
    json_decref(report);
    test_server_stop(&server);
}

TEST(threads_with_many_bots_keep_a_beat) {
    TestServer server = test_server_start(NULL, NULL, NULL);
    Process crowd =
        START(server.address, "--threads=2", "--players=2", "--spectators=800", "--seconds=1");
    json_t *report = read_json(&crowd);
    assert_int_equal(process_wait(&crowd, PATIENCE), 0);
    assert_int_equal(number_at(report, "players"), 2);
    assert_int_equal(number_at(report, "spectators"), 800);
    assert_true(number_at(report, "spectator_bytes") > 0);
    json_decref(report);
    test_server_stop(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_the_bots_and_make_one_report),
        cmocka_unit_test(threads_with_many_bots_keep_a_beat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
