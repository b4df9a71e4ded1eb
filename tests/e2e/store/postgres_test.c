/* A real server on PostgreSQL, which goes down, hangs and loses answers. */
#include "tests/e2e/store/commands.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/e2e/host/raw.h"
#include "tests/e2e/store/cutting_proxy.h"
#include "tests/e2e/store/members.h"
#include "tests/support/postgres.h"

enum { SECRET = 7 };

static Duel seat_rated_duel(Party *party, const char *winner, const char *loser) {
    Guest *guests[] = {member_enter(party, winner, 0), member_enter(party, loser, 0)};
    for (int i = 0; i < COUNT_OF(guests); i++) {
        member_claim(guests[i], SECRET);
        member_sit(guests[i], winner);
    }
    return (Duel){guests[0], guests[1]};
}

static void concede(Party *party, Duel duel) {
    guest_send(duel.winner, MESSAGE_READY, &(Ready){true});
    member_ask(duel.loser, MESSAGE_READY, &(Ready){true}, MESSAGE_SNAPSHOT);
    duel_concede(party, duel);
    WAIT_UNTIL(party, duel.winner->heard[MESSAGE_SET_RESULT]);
}

static Process start_bot(const Party *party) {
    return process_start(ARGS("rensa-bot", "play", party->server.invite, "--room", "bots", "--set",
                              "first_to=1", "--level", "0", "--sets", "1", "--exit-with-stdin"),
                         NULL);
}

static int metrics_port(Party *party) {
    char line[LINE_SIZE];
    process_expect_output(&party->server.process, "http on ", line);
    return (int)strtol(strrchr(line, ':') + 1, NULL, 10);
}

static bool answer_has(int port, const char *request, const char *text) {
    Buffer answer = {0};
    bool has = strstr(raw_ask(port, request, "", &answer), text);
    buffer_free(&answer);
    return has;
}

static void expect_refusals(Party *party, const Guest *witness) {
    assert_contains(witness->notice.text, "results are saved when it is back");
    Guest *newcomer = member_enter(party, "Eve", 0);
    WAIT_UNTIL(party, newcomer->heard[MESSAGE_NOTICE]);
    member_ask(newcomer, MESSAGE_ASK_LEADERS, &(AskPage){0}, MESSAGE_ERROR);
    assert_contains(newcomer->refusal.text, "Records cannot be read while the server's database");
    member_ask(newcomer, MESSAGE_CLAIM, &(Claim){{true, {1}}}, MESSAGE_ERROR);
    assert_contains(newcomer->refusal.text, "A name cannot be claimed while");
    assert_true(answer_has(party->server.port, "GET /api/v1/leaders", "HTTP/1.1 503"));
    const char *data = party->server.data;
    expect_run(SERVER("admin", "--data", data, "mute", "Eve"), 1,
               "saved when the database is back");
    expect_run(SERVER("admin", "--data", data, "suspend"), 1, "the database is away");
}

static void expect_sets(DatabaseUrl url, int sets, int rated) {
    Path out = temporary_folder();
    expect_run(SERVER("export", "--database", url.text, "--to", out.text), 0, "exported");
    json_t *lines = json_lines(out.text, "sets.jsonl"), *set;
    assert_int_equal(json_array_size(lines), sets);
    size_t index;
    json_array_foreach(lines, index, set) assert_non_null(json_text(set, "winner"));
    json_decref(lines);
    assert_int_equal(test_postgres_number(url, "SELECT count(*) FROM sets"), sets);
    assert_int_equal(test_postgres_number(url, "SELECT count(winner) FROM rounds"), sets);
    assert_int_equal(test_postgres_number(url, "SELECT sum(wins) FROM players"), rated);
    assert_int_equal(test_postgres_number(url, "SELECT sum(losses) FROM players"), rated);
    assert_int_equal(test_postgres_number(url, "SELECT count(*) FROM rooms"), 0);
}

TEST(each_set_is_saved_once_through_lost_answers_and_a_restart_of_the_database) {
    DatabaseUrl url = test_postgres_new_database();
    CuttingProxy *proxy = cutting_proxy_start();
    DatabaseUrl proxied = test_postgres_by_port(url, cutting_proxy_port(proxy));
    Party *party =
        party_start(NULL, ARGS("--database", proxied.text, "--http", "127.0.0.1:0"), NULL);
    int port = metrics_port(party);
    cutting_proxy_arm(proxy);
    Duel first = seat_rated_duel(party, "Ann", "Bob"), second = seat_rated_duel(party, "Cy", "Di");
    Process bots[] = {start_bot(party), start_bot(party)};
    concede(party, first);
    WAIT_UNTIL(party, answer_has(port, "GET /metrics", "\nrensa_store_queue_jobs 0\n"));
    int cuts_before = cutting_proxy_cuts(proxy);
    assert_true(cuts_before >= 6); /* four claims, and a set's start and end */

    test_postgres_stop();
    WAIT_UNTIL(party, strstr(second.winner->notice.text, "database is away"));
    process_expect_error(&party->server.process, "database_away", NULL);
    assert_true(answer_has(port, "GET /metrics", "\nrensa_database_away 1\n"));
    expect_refusals(party, second.winner);
    concede(party, second);
    assert_false(second.winner->set_result.saved);
    assert_contains(second.winner->notice.text, "not saved yet");
    for (int i = 0; i < COUNT_OF(bots); i++) {
        WAIT_UNTIL(party, !process_is_running(&bots[i]));
        assert_int_equal(process_stop(&bots[i], SIGKILL), 0);
    }

    test_postgres_restart();
    WAIT_UNTIL(party, strstr(second.winner->notice.text, "database is back"));
    process_expect_error(&party->server.process, "database_back", NULL);
    WAIT_UNTIL(party, answer_has(port, "GET /metrics", "\nrensa_store_queue_jobs 0\n"));
    assert_true(cutting_proxy_cuts(proxy) > cuts_before);
    WAIT_UNTIL(party, second.winner->room.members[0].rating == 1662);
    expect_sets(url, 3, 2);
    assert_int_equal(
        test_postgres_number(url, "SELECT count(*) FROM sanctions WHERE shown = 'Eve'"), 1);
    party_end(party);
    cutting_proxy_stop(proxy);
}

TEST(the_key_and_the_records_follow_the_url) {
    DatabaseUrl url = test_postgres_new_database();
    Party *party = party_start(NULL, ARGS("--database", url.text), NULL);
    const TestServer first = party->server;
    member_claim(member_enter(party, "Ann", 0), SECRET);
    expect_run(SERVER("admin", "--data", first.data, "ban", "Bob"), 0, "banned");
    json_t *cup = run_json(SERVER("tournament", "create", "Cup", "--format", "single", "--entrants",
                                  file_with("Cy\nDi\n").text, "--data", first.data, "--json"));
    expect_run(SERVER("backup", "--database", url.text, "--to", first.data), 1, "pg_dump");
    expect_run(SERVER("backup", "--data", first.data, "--to", first.data), 1, "pg_dump");
    assert_false(file_exists(path_in(first.data, "key.pem").text));
    party_end(party);

    expect_run(SERVER("--check-config", "/dev/null", "--database", "\n"), 2, "is blank");
    char variable[LINE_SIZE]; /* as from a file */
    snprintf(variable, sizeof variable, "RENSA_DATABASE=%s\r\n", url.text);
    party = party_start(NULL, NULL, &(ProcessOptions){.environment = ARGS(variable)});
    assert_string_equal(strchr(party->server.invite, '#'), strchr(first.invite, '#'));
    expect_turned_away(party, "Ann", "name_claimed");
    expect_turned_away(party, "Bob", "banned");
    expect_run(
        SERVER("tournament", "show", json_text(cup, "tournament_id"), "--data", party->server.data),
        0, "Di");
    json_decref(cup);
    char line[LINE_SIZE];
    process_expect_error(&party->server.process, "database_opened", line);
    assert_null(strstr(line, test_postgres_password()));

    /* A database that hangs does not hold up the stop. */
    test_postgres_freeze();
    expect_run(SERVER("admin", "--data", party->server.data, "unban", "Bob"), 1, "out of reach");
    party_end(party);
    test_postgres_thaw();
}

static void expect_no_password(const char *const *arguments) {
    ProcessResult result = process_run(arguments, NULL);
    assert_true(result.output[0] || result.errors[0]);
    if (strstr(result.output, "sesame") || strstr(result.errors, "sesame"))
        fail_msg("%s%s", result.output, result.errors);
    process_result_free(&result);
}

/* Each is in two halves, around the port of the tests' own database. */
TEST(a_password_is_never_shown_however_it_is_spelt_or_misspelt) {
    static const char *const SPELLINGS[][2] = {
        {"postgresql://rensa:sesame@127.0.0.1:", "/postgres"},
        {"postgres://rensa@127.0.0.1:", "/postgres?pass%77ord=sesame"},
        {"postgres://rensa@127.0.0.1:", "/postgres?sslpassword=sesame"},
        {"password = 'open sesame' user=rensa host=127.0.0.1 port=", ""},
    };
    static const char *const MISSPELLINGS[] = {
        "postgresql://rensa:a@sesame@127.0.0.1/x",       "postgresql://rensa:1/sesame@127.0.0.1/x",
        "postgresql://rensa:sesame%@127.0.0.1/x",        "postgresql://127.0.0.1:sesame",
        "postgresql://127.0.0.1/x&password=sesame",      "postgresql://127.0.0.1?password=a@sesame",
        "host=127.0.0.1 password=open sesame",           "host=127.0.0.1 user= password=sesame",
        "postgresql://rensa%3Asesame@127.0.0.1/x",       "postgresql://rensa;sesame@127.0.0.1/x",
        "postgresql://127.0.0.1/x;Password=sesame",      "host=127.0.0.1;Pwd=sesame",
        "postgres://rensa:a@sesame?user=b@127.0.0.1",    "POSTGRES://rensa:sesame@127.0.0.1/x",
        "postgresql+psycopg://rensa:sesame@127.0.0.1/x",
    };
    test_postgres_new_database();
    char url[ADDRESS_SIZE];
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++) {
        snprintf(url, sizeof url, "%s%d%s", SPELLINGS[i][0], test_postgres_port(), SPELLINGS[i][1]);
        expect_run(SERVER("--check-config", "/dev/null", "--database", url), 0, "password=***");
        expect_no_password(SERVER("--check-config", "/dev/null", "--database", url));
        expect_no_password(SERVER("--listen", "127.0.0.1:0", "--database", url));
    }
    for (int i = 0; i < COUNT_OF(MISSPELLINGS); i++)
        expect_no_password(SERVER("--check-config", "/dev/null", "--database", MISSPELLINGS[i]));
    expect_no_password(SERVER("--check-config", "POSTGRESQL://rensa:sesame@127.0.0.1/x"));
    expect_no_password(
        SERVER("tournament", "create", "A", "--format", "single", "--entrants", url));
    expect_no_password(SERVER("tournament", "check", url, "--json"));
    expect_no_password(SERVER("admin", "--json", "announce", url));
    expect_no_password(SERVER(url));
    expect_no_password(SERVER("admin", url));
    expect_no_password(SERVER("--config", url));
    expect_no_password(SERVER("--check-config", "/dev/null", "--data", url));
    expect_no_password(SERVER("export", "--to", url));
    expect_no_password(SERVER("admin", "list", "--database=postgres://rensa:sesame@127.0.0.1/x"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_set_is_saved_once_through_lost_answers_and_a_restart_of_the_database),
        cmocka_unit_test(the_key_and_the_records_follow_the_url),
        cmocka_unit_test(a_password_is_never_shown_however_it_is_spelt_or_misspelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
