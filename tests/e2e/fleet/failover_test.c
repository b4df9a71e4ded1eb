/* Bots play rated sets while their servers die, freeze and restart, and then the database. */
#include "tests/e2e/fleet/nodes.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

#include "client/net/keyring.h"
#include "tests/e2e/store/commands.h"

enum { KILLED, FROZEN, SPARED, NODES, SECRET = 7 };

#define KEYRING ".local/share/rensa/bots" /* in a bot's home */

#define AWAIT(condition)                                                                       \
    for (Micros deadline_ = test_now() + PATIENCE; !(condition); test_sleep(50 * MILLISECOND)) \
        if (test_now() > deadline_) fail_msg("never: %s", #condition)

/* The winner puts its pairs in each column in turn, and the loser stacks them where they spawn. */
static const char *const PILOTS[2] = {
    "c=0; while read -r _; do echo thinking >&2; c=$((c % 6 + 1)); "
    "echo '{\"column\":'$c',\"rotation\":0}'; done",
    "while read -r _; do echo '{\"column\":3,\"rotation\":0}'; done"};

typedef struct {
    Process bots[2];
    Buffer errors; /* the first bot's */
    Buffer rounds; /* the ids of the results that it has printed, each quoted and after a comma */
    int results;
} Table;

static Process start_bot(Party *party, const Node *node, const char *name, const char *room,
                         const char *pilot) {
    Hello hello = {.features = FEATURE_BOT};
    TEXT_COPY(hello.name, name);
    Guest *guest = guest_arrive(party, node->server.invite, &hello);
    member_claim(guest, SECRET);
    guest_hang_up(guest);

    NameLine carried = {.secret.present = true};
    assert_true(address_parse(node->server.invite, &carried.server, NULL));
    TEXT_COPY(carried.name, name);
    memset(carried.secret.bytes, SECRET, sizeof carried.secret.bytes);
    char line[NAME_LINE_SIZE];
    name_line_format(&carried, line);
    Path home = temporary_folder();
    assert_true(keyring_import_name(path_in(home.text, KEYRING).text, line, &(Problem){0}, NULL));
    return process_start(ARGS("rensa-bot", "play", node->server.invite, "--name", name, "--room",
                              room, "--exec", pilot, "--json"),
                         &(ProcessOptions){home.text});
}

static int times_said(Table *table, const char *words) {
    char text[LINE_SIZE];
    for (ssize_t size; (size = read(table->bots[0].errors, text, sizeof text)) > 0;)
        buffer_printf(&table->errors, "%.*s", (int)size, text);
    const char *at = table->errors.size > 0 ? (const char *)table->errors.data : "";
    if (!process_is_running(&table->bots[0])) fail_msg("a bot has ended: %s", at);
    int count = 0;
    for (; (at = strstr(at, words)); at++) count++;
    return count;
}

static int rounds_begun(Table *table) {
    return times_said(table, "playing against");
}

static int pairs_seen(Table *table) {
    return times_said(table, "thinking");
}

static int rounds_ended(Table *table) {
    for (char line[LINE_SIZE]; process_read_line(&table->bots[0], line, MILLISECOND);
         table->results++) {
        json_t *result = json_loads(line, 0, NULL);
        buffer_printf(&table->rounds, ",'%s'", json_text(result, "round_id"));
        json_decref(result);
    }
    return table->results;
}

/* Waits until `count` has risen at every table. */
static void await_more(Table tables[NODES], int (*count)(Table *), int before[NODES]) {
    for (int i = 0; i < NODES; i++) before[i] = count(&tables[i]);
    for (int i = 0; i < NODES; i++) AWAIT(count(&tables[i]) > before[i]);
}

static int total(const Node nodes[NODES], const char *metric) {
    int sum = 0;
    for (int i = 0; i < NODES; i++) sum += node_metric(&nodes[i], metric);
    return sum;
}

static void lose_two_servers(Node nodes[NODES], Table tables[NODES], DatabaseUrl url) {
    Micros start = test_now();
    assert_int_equal(process_stop(&nodes[KILLED].server.process, SIGKILL), 128 + SIGKILL);
    Process *frozen = &nodes[FROZEN].server.process;
    process_signal(frozen, SIGSTOP);
    AWAIT(node_metric(&nodes[SPARED], "rooms_taken_up_total") == 2);
    Micros taken_up = test_now();
    AWAIT(node_metric(&nodes[SPARED], "resumes_total") >= 4);
    int seen[] = {pairs_seen(&tables[KILLED]), pairs_seen(&tables[FROZEN])};
    AWAIT(pairs_seen(&tables[KILLED]) > seen[0] && pairs_seen(&tables[FROZEN]) > seen[1]);
    print_message("rooms taken up after %d ms, and played in after %d ms\n",
                  (int)((taken_up - start) / MILLISECOND),
                  (int)((test_now() - start) / MILLISECOND));
    process_signal(frozen, SIGCONT);
    process_expect_error(frozen, "lease_lost", NULL);
    assert_int_equal(process_stop(frozen, 0), EX_TEMPFAIL);
    node_restart(&nodes[KILLED], url);
    node_restart(&nodes[FROZEN], url);
}

static void restart_each_server(Node nodes[NODES], DatabaseUrl url) {
    for (Node *node = nodes + NODES; node-- > nodes;) {
        assert_int_equal(process_stop(&node->server.process, SIGTERM), 0);
        node_restart(node, url);
        AWAIT(total(nodes, "connections") == 2 * NODES && total(nodes, "rooms") == NODES);
    }
}

static void restart_the_database(Node nodes[NODES], Table tables[NODES], DatabaseUrl url) {
    int64_t epochs = test_postgres_number(url, "SELECT sum(epoch) FROM servers");
    test_postgres_stop();
    await_more(tables, rounds_ended, (int[NODES]){0});
    AWAIT(total(nodes, "in_touch") == 0);
    for (int i = 0; i < NODES; i++) assert_true(node_is_ready(&nodes[i]));
    test_postgres_restart();
    AWAIT(total(nodes, "in_touch") == NODES && total(nodes, "database_away") == 0);
    assert_int_equal(test_postgres_number(url, "SELECT sum(epoch) FROM servers"), epochs);
}

static void expect_records(DatabaseUrl url, const Table tables[NODES]) {
    for (const Table *table = tables; table < tables + NODES; table++) {
        Buffer sql = {0};
        buffer_printf(&sql, "SELECT count(*) FROM rounds WHERE id IN (''%s)",
                      (char *)table->rounds.data);
        assert_int_equal(test_postgres_number(url, (char *)sql.data), table->results);
        buffer_free(&sql);
    }
    int64_t sets = test_postgres_number(url, "SELECT count(*) FROM sets");
    assert_true(sets >= NODES);
    assert_int_equal(test_postgres_number(url, "SELECT count(winner) FROM sets"), sets);
    assert_int_equal(test_postgres_number(url, "SELECT sum(wins) FROM players"), sets);
    assert_int_equal(test_postgres_number(url, "SELECT sum(losses) FROM players"), sets);
    /* Only the bots' leaving ends a set early, and each set's score is that of its rounds. */
    assert_in_range(test_postgres_number(url, "SELECT count(*) FROM sets WHERE ending != 'won'"), 0,
                    NODES);
    assert_int_equal(test_postgres_number(
                         url, "SELECT count(*) FROM sets WHERE ending = 'won' AND "
                              "(SELECT sum(wins) FROM set_seats WHERE set_number = sets.number) != "
                              "(SELECT count(winner) FROM rounds WHERE set_number = sets.number)"),
                     0);
}

TEST(no_set_is_lost_to_a_crash_a_freeze_a_rolling_restart_or_a_restart_of_the_database) {
    static const char *const NAMES[NODES][2] = {{"Ann", "Bob"}, {"Cy", "Di"}, {"Eve", "Fay"}};
    DatabaseUrl url = test_postgres_new_database();
    Party *party = party_start(NULL, NULL, NULL); /* only its loop is used */
    Node nodes[NODES];
    Table tables[NODES] = {0};
    for (int i = 0; i < NODES; i++) nodes[i] = node_start(url, NULL, NULL);
    for (int i = 0; i < NODES; i++)
        for (int seat = 0; seat < 2; seat++)
            tables[i].bots[seat] =
                start_bot(party, &nodes[i], NAMES[i][seat], NAMES[i][0], PILOTS[seat]);
    party_end(party);
    for (int i = 0; i < NODES; i++) AWAIT(rounds_begun(&tables[i]) > 0);
    AWAIT(test_postgres_number(url, "SELECT count(DISTINCT epoch) FROM rooms") == NODES);

    lose_two_servers(nodes, tables, url);
    restart_each_server(nodes, url);
    restart_the_database(nodes, tables, url);

    /* A server that dies takes the round in play with it. Nothing else costs one. */
    int begun[NODES];
    await_more(tables, rounds_begun, begun);
    for (int i = 0; i < NODES; i++) {
        assert_true(rounds_ended(&tables[i]) >= begun[i] - (i != SPARED));
        for (int seat = 2; seat-- > 0;)
            assert_int_equal(process_stop(&tables[i].bots[seat], SIGTERM), 0);
    }
    AWAIT(total(nodes, "matches") == 0 && total(nodes, "store_queue_jobs") == 0);
    expect_records(url, tables);
    for (int i = 0; i < NODES; i++) {
        test_server_stop(&nodes[i].server);
        buffer_free(&tables[i].errors);
        buffer_free(&tables[i].rounds);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            no_set_is_lost_to_a_crash_a_freeze_a_rolling_restart_or_a_restart_of_the_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
