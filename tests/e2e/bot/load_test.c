/* `rensa-bot load` against real servers. The runs take real time, so all are started together and
 * each test then reads its own. Figures that a busy machine would change, such as a calm run's
 * misdrops, are tested in tests/sim/load. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/e2e/bot/fixtures.h"
#include "tests/e2e/bot/forger.h"
#include "tests/support/folder.h"

#define LOAD(address, ...) ARGS("rensa-bot", "load", address, __VA_ARGS__)
#define START(address, ...) process_start(LOAD(address, "--json", __VA_ARGS__), NULL)

enum { LONG_PAUSE_MS = 1500, FEW_DESCRIPTORS = 64 };

typedef struct {
    TestServer server, pausing_server, small_server, dying_server;
    pid_t forger;
    Path search_page;
    Process calm, thin, stalling, forged, disrupted, paused, kept_waiting, turned_away, orphaned,
        readable, search, gradual;
} Runs;

static int start_runs(void **state) {
    static Runs runs;
    char forger[ADDRESS_SIZE];
    runs.server = test_server_start(NULL, NULL, NULL);
    runs.forger = forger_start(&runs.server, forger);
    runs.pausing_server = test_server_start(NULL, NULL, NULL);
    runs.dying_server = test_server_start(NULL, NULL, NULL);
    runs.small_server = test_server_start(
        NULL, NULL, &(ProcessOptions){.environment = ARGS("RENSA_MAX_CONNECTIONS=3")});

    const char *address = runs.server.address;
    runs.paused = START(address, "--players=2", "--seconds=600", "--max", "misdrops=-1");
    runs.kept_waiting = START(runs.pausing_server.address, "--players=2", "--seconds=600");
    runs.orphaned = START(runs.dying_server.address, "--players=2", "--seconds=600");
    runs.calm = START(runs.server.invite, "--players=6", "--seconds=8", "--spectators=3",
                      "--idle=2", "--set", "colours=3");
    runs.thin = START(address, "--players=4", "--seconds=10", "--thin", "--tls", "--rtt=100");
    runs.stalling =
        START(address, "--players=10", "--seconds=10", "--stall=1500", "--stall-gap=1500");
    runs.forged = START(forger, "--players=2", "--seconds=6");
    runs.disrupted = START(address, "--players=20", "--seconds=8", "--cuts=120", "--rejoins=60");
    runs.turned_away = START(runs.small_server.address, "--players=4", "--seconds=1", "--ramp=1");
    runs.readable =
        process_start(LOAD(address, "--players=2", "--seconds=1", "--min", "players=4"), NULL);
    runs.search_page = file_with("an earlier report");
    runs.search = START(address, "--search", "--players=2", "--seconds=1", "--max", "players=2",
                        "--html", runs.search_page.text);
    runs.gradual = START(address, "--players=0", "--idle=10", "--ramp=3", "--seconds=1", "--min",
                         "idle=10", "--max", "errors=0");
    *state = &runs;
    return 0;
}

static int stop_servers(void **state) {
    Runs *runs = *state;
    kill(runs->forger, SIGKILL);
    waitpid(runs->forger, NULL, 0);
    test_server_stop(&runs->server);
    test_server_stop(&runs->pausing_server);
    test_server_stop(&runs->small_server);
    return 0;
}

static void assert_rose(const json_t *report, const char *const *keys) {
    for (; *keys; keys++)
        if (number_at(report, *keys) <= 0) fail_msg("no %s in %s", *keys, json_dumps(report, 0));
}

static void assert_none(const json_t *report, const char *const *keys) {
    for (; *keys; keys++)
        if (number_at(report, *keys) != 0) fail_msg("%s in %s", *keys, json_dumps(report, 0));
}

static bool is_valid(const json_t *report) {
    assert_true(json_is_boolean(json_object_get(report, "valid")));
    return json_is_true(json_object_get(report, "valid"));
}

static void pause_process(Process *process) {
    process_signal(process, SIGSTOP);
    test_sleep(LONG_PAUSE_MS * MILLISECOND);
    process_signal(process, SIGCONT);
}

static json_t *interrupt(Process *load) {
    test_sleep(SECOND / 2);
    process_signal(load, SIGINT);
    json_t *report = read_json(load);
    assert_int_equal(process_wait(load, PATIENCE), 1);
    return report;
}

TEST(a_load_generator_that_falls_behind_does_not_blame_the_server) {
    Process *load = &((Runs *)*state)->paused;
    process_expect_error(load, "measuring", NULL);
    pause_process(load);
    json_t *report = interrupt(load);
    assert_false(is_valid(report));
    assert_true(number_at(report, "own_lag_ms.max") > LONG_PAUSE_MS / 2.0);
    char line[LINE_SIZE];
    process_expect_error(load, "rensa-bot load", line);
    assert_non_null(strstr(line, "the run is invalid: the load generator itself fell behind"));
    assert_non_null(strstr(line, "Its machine held it up"));
    process_expect_error(load, "rensa-bot load", line);
    assert_non_null(strstr(line, "interrupted"));
    json_decref(report);
}

TEST(a_server_that_falls_behind_shows_in_its_tick_lateness) {
    Runs *runs = *state;
    process_expect_error(&runs->kept_waiting, "measuring", NULL);
    test_sleep(SECOND / 2);
    pause_process(&runs->pausing_server.process);
    json_t *report = interrupt(&runs->kept_waiting);
    assert_true(number_at(report, "tick_late_ms.max") > 100);
    assert_true(number_at(report, "machine_late_ms.max") > 100);
    json_decref(report);
}

TEST(a_server_that_is_frozen_at_the_end_fails_the_run) {
    TestServer server = test_server_start(NULL, NULL, NULL);
    Process load = START(server.address, "--players=0", "--idle=1", "--seconds=600");
    process_expect_error(&load, "measuring", NULL);
    process_signal(&server.process, SIGSTOP);
    json_t *report = interrupt(&load);
    assert_true(json_is_null(json_object_get(report, "ticks")));
    process_expect_error(&load, is_valid(report) ? "the server did not answer" : "invalid", NULL);
    json_decref(report);
    process_signal(&server.process, SIGCONT);
    test_server_stop(&server);
}

TEST(a_run_that_seats_no_player_fails_with_the_cause) {
    TestServer server = test_server_start(NULL, ARGS("--max-connections", "1"), NULL);
    expect_failure(LOAD(server.address, "--players=4", "--seconds=600"), NULL, 1, "server is full");
    test_server_stop(&server);
}

TEST(players_who_lose_the_server_are_not_counted_and_are_errors) {
    Runs *runs = *state;
    process_expect_error(&runs->orphaned, "measuring", NULL);
    test_server_stop(&runs->dying_server);
    json_t *report = interrupt(&runs->orphaned);
    assert_none(report, ARGS("players"));
    assert_rose(report, ARGS("errors"));
    assert_true(json_is_null(json_object_get(report, "ticks")));
    json_decref(report);
}

TEST(a_run_counts_everyone_and_their_play) {
    Process *load = &((Runs *)*state)->calm;
    json_t *report = read_json(load);
    assert_int_equal(process_wait(load, PATIENCE), 0);
    assert_int_equal(number_at(report, "players"), 6);
    assert_int_equal(number_at(report, "spectators"), 3);
    assert_int_equal(number_at(report, "idle"), 2);
    assert_rose(report,
                ARGS("pieces", "spectator_bytes", "ticks", "relay_ms.p50", "relay_ms.p99",
                     "bytes_down_per_player_s", "messages_down_per_player_s", "own_cpu_percent"));
    assert_none(report, ARGS("desyncs"));
    json_decref(report);
}

TEST(thin_bots_play_and_their_moves_are_timed) {
    json_t *report = read_json(&((Runs *)*state)->thin);
    assert_int_equal(number_at(report, "players"), 4);
    assert_rose(report, ARGS("pieces"));
    assert_true(number_at(report, "relay_ms.p50") >= 100);
    json_decref(report);
}

TEST(stalls_past_the_window_are_late_inputs_and_misdrops) {
    json_t *report = read_json(&((Runs *)*state)->stalling);
    assert_rose(report, ARGS("late_inputs", "misdrops", "corrections"));
    assert_none(report, ARGS("desyncs"));
    json_decref(report);
}

TEST(a_server_that_disagrees_is_a_desync) {
    json_t *report = read_json(&((Runs *)*state)->forged);
    assert_rose(report, ARGS("desyncs"));
    json_decref(report);
}

TEST(cuts_are_resumes_and_rejoins_are_forfeits) {
    json_t *report = read_json(&((Runs *)*state)->disrupted);
    assert_rose(report, ARGS("resumes", "forfeits", "rounds"));
    assert_none(report, ARGS("desyncs"));
    json_decref(report);
}

TEST(players_who_are_turned_away_are_reported) {
    Process *load = &((Runs *)*state)->turned_away;
    json_t *report = read_json(load);
    assert_int_equal(number_at(report, "players"), 2);
    process_expect_error(load, "only 2 of 4 players arrived. The server is full", NULL);
    assert_int_equal(process_wait(load, PATIENCE), is_valid(report));
    json_decref(report);
}

TEST(a_broken_threshold_is_a_failure) {
    Process *load = &((Runs *)*state)->readable;
    char line[LINE_SIZE];
    process_expect_output(load, "Players at the end", line);
    assert_non_null(strstr(line, " 2  players"));
    process_expect_output(load, "The run is", line);
    process_expect_error(
        load, strstr(line, "INVALID") ? "invalid" : "players is 2, under the limit of 4", NULL);
    assert_int_equal(process_wait(load, PATIENCE), 1);
}

TEST(a_ramp_spreads_the_arrivals_and_met_thresholds_are_a_success) {
    Process *load = &((Runs *)*state)->gradual;
    json_t *report = read_json(load);
    assert_true(number_at(report, "ramp_seconds") >= 2.7);
    assert_int_equal(process_wait(load, PATIENCE), !is_valid(report));
    json_decref(report);
}

static int terminal;

static void send_errors_to_terminal(void) {
    dup2(open(ptsname(terminal), O_WRONLY | O_NOCTTY | O_CLOEXEC), STDERR_FILENO);
}

TEST(progress_is_shown_only_on_a_terminal) {
    const char *const *command = LOAD(((Runs *)*state)->server.address, "--json", "--players=0",
                                      "--idle=1", "--warm-up=1", "--seconds=1");
    terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_int_equal(grantpt(terminal) | unlockpt(terminal), 0);
    Process shown = process_start(command, &(ProcessOptions){.prepare = send_errors_to_terminal});
    ProcessResult piped = process_run(command, NULL);
    assert_non_null(strstr(piped.errors, "measuring\n"));
    assert_null(strpbrk(piped.errors, "\r\033"));
    process_result_free(&piped);

    assert_int_equal(process_wait(&shown, PATIENCE), 0);
    char screen[LINE_SIZE] = {0};
    size_t size = 0;
    for (ssize_t more; (more = read(terminal, screen + size, sizeof screen - 1 - size)) > 0;)
        size += (size_t)more;
    close(terminal);
    assert_non_null(strstr(screen, "warming up: "));
    assert_non_null(strstr(screen, "/1 s: 0 playing, 0 misdrops, 0 errors"));
    assert_non_null(strstr(screen, "\r\033[Kmeasuring"));
}

TEST(a_server_with_another_key_than_the_invites_is_refused) {
    const Runs *runs = *state;
    char invite[2 * ADDRESS_SIZE];
    snprintf(invite, sizeof invite, "rensa://%s/%s", runs->server.address,
             strchr(runs->small_server.invite, '#'));
    expect_failure(LOAD(invite, "--json"), NULL, 1, "not the one in the invite");
    expect_failure(ARGS("rensa-bot", "play", invite), NULL, 1, "not the one in the invite");
}

TEST(the_search_stops_at_the_last_count_that_passed) {
    Process *load = &((Runs *)*state)->search;
    json_t *first = read_json(load);
    json_t *last = is_valid(first) ? read_json(load) : json_incref(first);
    json_t *answer = read_json(load);
    assert_int_equal(number_at(last, "tried"), is_valid(first) ? 4 : 2);
    assert_int_equal(number_at(answer, "max_players"), is_valid(first) ? 2 : 0);
    assert_string_equal(json_string_value(json_object_get(answer, "limited_by")),
                        is_valid(last) ? "server" : "load_generator");
    assert_int_equal(process_wait(load, PATIENCE), !is_valid(first));
    Buffer html = file_contents(((Runs *)*state)->search_page.text);
    assert_non_null(strstr((char *)html.data, "<summary>2 players"));
    assert_int_equal(strstr((char *)html.data, "<summary>4 players") != NULL, is_valid(first));
    assert_non_null(strstr((char *)html.data, " players passed. "));
    buffer_free(&html);
    json_decref(first);
    json_decref(last);
    json_decref(answer);
}

TEST(a_run_that_cannot_start_says_why_and_keeps_an_earlier_page) {
    TestServer server = test_server_start(NULL, ARGS("--web=false"), NULL);
    Path earlier = file_with("an earlier report"), folder = temporary_folder();
    expect_failure(LOAD(server.address, "--html", folder.text), NULL, 1, "Is a directory");
    expect_failure(LOAD(server.address, "--page-loads=1", "--html", earlier.text), NULL, 1,
                   "--page-loads needs the server's pages");
    Buffer kept = file_contents(earlier.text);
    assert_string_equal((char *)kept.data, "an earlier report");
    buffer_free(&kept);
    test_server_stop(&server);
}

static void limit_descriptors(void) {
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){FEW_DESCRIPTORS, FEW_DESCRIPTORS});
}

static void limit_descriptors_softly(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){FEW_DESCRIPTORS, limit.rlim_max});
}

TEST(the_descriptor_limit_is_raised_or_else_named) {
    const char *const *command = LOAD(((Runs *)*state)->server.address, "--json", "--players=0",
                                      "--idle=100", "--seconds=1");
    expect_failure(command, &(ProcessOptions){.prepare = limit_descriptors}, 1, "ulimit -n 132");
    Process load = process_start(command, &(ProcessOptions){.prepare = limit_descriptors_softly});
    json_t *report = read_json(&load);
    assert_int_equal(number_at(report, "idle"), 100);
    assert_int_equal(process_wait(&load, PATIENCE), 0);
    json_decref(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_descriptor_limit_is_raised_or_else_named),
        cmocka_unit_test(a_load_generator_that_falls_behind_does_not_blame_the_server),
        cmocka_unit_test(a_server_that_falls_behind_shows_in_its_tick_lateness),
        cmocka_unit_test(players_who_lose_the_server_are_not_counted_and_are_errors),
        cmocka_unit_test(a_server_that_is_frozen_at_the_end_fails_the_run),
        cmocka_unit_test(a_run_that_seats_no_player_fails_with_the_cause),
        cmocka_unit_test(a_run_that_cannot_start_says_why_and_keeps_an_earlier_page),
        cmocka_unit_test(progress_is_shown_only_on_a_terminal),
        cmocka_unit_test(a_server_with_another_key_than_the_invites_is_refused),
        cmocka_unit_test(a_ramp_spreads_the_arrivals_and_met_thresholds_are_a_success),
        cmocka_unit_test(a_run_counts_everyone_and_their_play),
        cmocka_unit_test(thin_bots_play_and_their_moves_are_timed),
        cmocka_unit_test(stalls_past_the_window_are_late_inputs_and_misdrops),
        cmocka_unit_test(a_server_that_disagrees_is_a_desync),
        cmocka_unit_test(cuts_are_resumes_and_rejoins_are_forfeits),
        cmocka_unit_test(players_who_are_turned_away_are_reported),
        cmocka_unit_test(a_broken_threshold_is_a_failure),
        cmocka_unit_test(the_search_stops_at_the_last_count_that_passed),
    };
    return cmocka_run_group_tests(tests, start_runs, stop_servers);
}
