/* The example that knows only docs/protocol.md, against the real server. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "tests/e2e/bot/fixtures.h"

/* The system's interpreter is the one that has the system's msgpack. */
#define PYTHON_BOT(...) ARGS("/usr/bin/python3", SCRIPT, __VA_ARGS__)

static const char SCRIPT[] = RENSA_SOURCE_DIR "/client/examples/python_bot.py";
static const char STACKING_BOT[] =
    "while read -r line; do echo '{\"column\":3,\"rotation\":0}'; done";

static const char *port_of(const TestServer *server) {
    return strchr(server->address, ':') + 1;
}

/* The rival stacks its pairs where they spawn, which kills it in six. Left to fall, the example's
 * pairs would score nothing. */
TEST(the_example_wins_a_set_and_its_rematch_and_leaves) {
    const TestServer *server = *state;
    Process rival = process_start(ARGS("rensa-bot", "play", server->address, "--name=Birch",
                                       "--room=den", "--set", "first_to=1", "--set", "pop_size=6",
                                       "--set", "colours=5", "--exec", STACKING_BOT, "--json"),
                                  NULL);
    process_expect_error(&rival, "seated", NULL);
    Process bot =
        process_start(PYTHON_BOT("--port", port_of(server), "--room=den", "--sets=2"), NULL);

    for (int round = 1; round <= 2; round++) {
        json_t *result = read_json(&rival);
        int scores[2];
        assert_int_equal(json_unpack(result, "{s[ii!]}", "scores", &scores[0], &scores[1]), 0);
        assert_true(scores[1] > 0);
        char line[LINE_SIZE], expected[LINE_SIZE];
        snprintf(expected, sizeof expected, "Round %d: Python won. Scores: Birch %d, Python %d.",
                 round, scores[0], scores[1]);
        process_expect_output(&bot, "Round", line);
        assert_string_equal(line, expected);
        json_decref(result);
        process_expect_output(&bot, "Set: Python won.", NULL);
    }
    assert_int_equal(process_wait(&bot, PATIENCE), 0);
    assert_int_equal(process_stop(&rival, SIGTERM), 0);
}

TEST(the_example_names_a_refusal) {
    expect_failure(PYTHON_BOT("--port", port_of(*state), "--name", "a  b"), NULL, 1, "bad_name");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_wins_a_set_and_its_rematch_and_leaves),
        cmocka_unit_test(the_example_names_a_refusal),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
