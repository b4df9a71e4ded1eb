#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/e2e/bot/fixtures.h"

#define SOLO(...) ARGS("rensa-bot", "solo", "--games", "1", "--json", __VA_ARGS__)
#define ANSWER "'{\"column\":1,\"rotation\":0}'"

static const char EXAMPLE[] = "python3 '" RENSA_SOURCE_DIR "/client/examples/exec_bot.py'";
static const char SECOND_EXAMPLE[] = "python3 '" RENSA_SOURCE_DIR "/client/examples/exec_bot_2.py'";

static json_t *run_json(const char *const *arguments) {
    ProcessResult result = process_run(arguments, NULL);
    assert_string_equal(result.errors, "");
    assert_int_equal(result.status, 0);
    json_t *json = json_loads(result.output, 0, NULL);
    assert_non_null(json);
    process_result_free(&result);
    return json;
}

static double figure(const char *const *arguments, const char *key) {
    json_t *json = run_json(arguments);
    double number = number_at(json, key);
    json_decref(json);
    return number;
}

TEST(a_duel_counts_for_the_first_bot) {
    json_t *json = run_json(
        ARGS("rensa-bot", "duel", "--level", "0", "--against", "3", "--rounds", "4", "--json"));
    assert_int_equal(number_at(json, "wins"), 0);
    assert_int_equal(number_at(json, "losses"), 4);
    assert_int_equal(number_at(json, "draws"), 0);
    json_decref(json);
}

TEST(a_game_repeats_from_its_own_seed) {
    ProcessResult all = process_run(ARGS("rensa-bot", "solo", "--level=2", "--games=3"), NULL);
    ProcessResult last =
        process_run(ARGS("rensa-bot", "solo", "--level=2", "--games=1", "--seed=3"), NULL);
    assert_memory_equal(last.output, "seed 3: longest chain ", 22);
    *strchr(last.output, '\n') = '\0';
    assert_non_null(strstr(all.output, last.output));
    process_result_free(&all);
    process_result_free(&last);
}

TEST(solo_gives_each_games_longest_chain) {
    json_t *json = run_json(ARGS("rensa-bot", "solo", "--level", "3", "--games", "3", "--json"));
    const json_t *chains = json_object_get(json, "chains");
    assert_int_equal(json_array_size(chains), 3);
    for (size_t i = 0; i < 3; i++)
        assert_between(json_integer_value(json_array_get(chains, i)), 4, 19);
    assert_true(number_at(json, "ms_per_move") > 0);
    json_decref(json);
}

TEST(the_example_beats_level_0_and_stands_in_the_manual) {
    assert_int_equal(figure(ARGS("rensa-bot", "duel", "--exec", EXAMPLE, "--against", "0",
                                 "--rounds", "3", "--json"),
                            "wins"),
                     3);
    assert_int_equal(figure(ARGS("rensa-bot", "duel", "--level", "0", "--against-exec", EXAMPLE,
                                 "--rounds", "2", "--json"),
                            "losses"),
                     2);
    Buffer example = file_contents(RENSA_SOURCE_DIR "/client/examples/exec_bot.py");
    Buffer manual = file_contents(RENSA_SOURCE_DIR "/docs/bots.md");
    assert_non_null(strstr((char *)manual.data, (char *)example.data));
    buffer_free(&example);
    buffer_free(&manual);
}

/* The program answers out of bounds once, and then stacks column 2 until it is out of reach. */
TEST(the_states_are_those_of_version_1) {
    Path folder = temporary_folder(), states = path_in(folder.text, "states");
    char command[2 * PATH_SIZE];
    snprintf(command, sizeof command,
             "column=7; while read -r state; do printf '%%s\\n' \"$state\" >>'%s';"
             "echo \"{\\\"column\\\":$column,\\\"rotation\\\":0}\"; column=2; done",
             states.text);
    ProcessResult result = process_run(
        ARGS("rensa-bot", "duel", "--exec", command, "--against", "0", "--rounds", "1"), NULL);
    assert_int_equal(result.status, 0);
    Buffer sent = file_contents(states.text);
    Buffer sample = file_contents(RENSA_SOURCE_DIR "/tests/data/exec/states-v1.jsonl");
    assert_true(sent.size > sample.size && sample.size > 0);
    assert_memory_equal(sent.data, sample.data, sample.size);
    assert_non_null(strstr((char *)sent.data, "\"code\":\"unreachable\""));
    buffer_free(&sent);
    buffer_free(&sample);
    process_result_free(&result);
}

TEST(a_program_that_asks_for_version_2_gets_its_lines) {
    Path folder = temporary_folder(), lines = path_in(folder.text, "lines");
    char command[2 * PATH_SIZE];
    snprintf(command, sizeof command, "tee '%s' | %s 2>/dev/null", lines.text, SECOND_EXAMPLE);
    assert_int_equal(
        figure(ARGS("rensa-bot", "duel", "--exec", command, "--against=3", "--rounds=1", "--json"),
               "losses"),
        1);
    Buffer sent = file_contents(lines.text);
    Buffer sample = file_contents(RENSA_SOURCE_DIR "/tests/data/exec/lines-v2.jsonl");
    int count = 0;
    for (char *rest = (char *)sample.data, *line; (line = strsep(&rest, "\n"))[0]; count++)
        assert_contains((char *)sent.data, line);
    assert_int_equal(count, 3);
    buffer_free(&sent);
    buffer_free(&sample);
}

TEST(a_version_beside_a_placement_is_ignored_as_ever) {
    const char *command =
        "while read -r line; do case $line in *'\"version\":1'*) ;; *) exit 1; esac;"
        "echo '{\"version\":2,\"column\":1,\"rotation\":0}'; done";
    assert_int_equal(figure(SOLO("--pairs", "3", "--exec", command), "refusals"), 0);
}

TEST(an_opening_stops_two_copies_from_drawing) {
#define COPIES \
    "rensa-bot", "duel", "--exec", SWEEPER, "--against-exec", SWEEPER, "--rounds=3", "--json"
    assert_int_equal(figure(ARGS(COPIES), "draws"), 3);
    assert_int_equal(figure(ARGS(COPIES, "--opening=2"), "draws"), 0);
}

TEST(a_duel_keeps_replays_that_verify_even_of_a_crash) {
    Path folder = temporary_folder(), replays = path_in(folder.text, "new/replays");
    assert_int_equal(figure(ARGS("rensa-bot", "duel", "--level=0", "--rounds=2", "--seed=70000",
                                 "--rules=classic", "--colours=5", "--opening=1", "--replays",
                                 replays.text, "--json"),
                            "losses"),
                     2);
    expect_verified(replays.text, "seed-70000-lost.rensa", "level 3 won");
    expect_verified(replays.text, "seed-70001-lost.rensa", "level 3 won");
    const char *crasher = AFTER_A_LOCK("exit 3");
    expect_failure(ARGS("rensa-bot", "duel", "--level=2", "--against-exec", crasher, "--replays",
                        replays.text),
                   NULL, 1, "status 3");
    expect_verified(replays.text, "seed-1-won.rensa", "level 2 won");
    Path file = file_with("");
    expect_failure(ARGS("rensa-bot", "duel", "--replays", file.text), NULL, 1, file.text);
}

TEST(endless_refusals_leave_the_pair_to_fall) {
    const char *command = "while read -r _; do echo '{\"column\":0,\"rotation\":0}'; done";
    assert_int_equal(figure(SOLO("--pairs", "2", "--exec", command), "refusals"), 2 * 33);
}

TEST(an_answer_is_read_however_a_language_prints_it) {
    const char *command = "while read -r _; do printf '\\r\\n\\357\\273\\277 {\"note\":[],' "
                          ">/dev/stdout; printf '\"rotation\":0.0,\"column\":1}\\r\\n'; done";
    assert_int_equal(figure(SOLO("--pairs", "3", "--exec", command), "refusals"), 0);
}

TEST(a_program_that_goes_wrong_is_explained) {
    static const char *const CASES[][2] = {
        {"exit 3", "exited with status 3"},
        {"read -r _; echo " ANSWER, "exited with status 0"},
        {"kill -s SEGV $$", "ended by signal 11"},
        {"sh -c 'kill -s SEGV $$'", "signal 11 (Segmentation fault)"},
        {"./no-such-bot", "could not be found"},
        {"read -r _; echo thinking; cat", "is not a JSON object: 'thinking'"},
        {"read -r _; printf '\\033[2J\\n'; cat", "is not a JSON object: '?[2J'"},
        {"read -r _; printf 'a\\0b\\n'; cat", "is not text"},
        {"read -r _; echo '{\"column\":1}'; cat", "no whole number as its \"rotation\""},
        {"read -r _; echo '{\"column\":1e99}'; cat", "no whole number as its \"column\""},
        {"yes | tr -d '\\n' 2>/dev/null", "longer than 4096 bytes"},
        {"read -r _; echo '{\"version\":3}'; cat", "a version that is not from 1 to 2"},
        {AFTER_A_LOCK("read -r _; echo '{\"version\":2}'; cat"), "as only its first may"},
        {"yes " ANSWER, "answers no state"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        expect_failure(SOLO("--exec", CASES[i][0]), NULL, 1, CASES[i][1]);
    expect_failure(SOLO("--exec", "sleep 600", "--exec-timeout", "50"), NULL, 1,
                   "no answer within 50 ms");
    expect_failure(SOLO("--exec", "yes ''", "--exec-timeout", "50"), NULL, 1, "no answer within");
    expect_failure(ARGS("rensa-bot", "duel", "--against-exec", "exit 3", "--seed", "9"), NULL, 1,
                   "--against-exec, with seed 9");
}

/* The program and its child share our pipe for errors, which ends only when both are gone. */
static void assert_nothing_outlives(const char *command, int signal_number) {
    Process bot = process_start(SOLO("--exec", command, "--exec-timeout", "600000"),
                                &(ProcessOptions){.pipe_errors = true});
    process_expect_error(&bot, "started", NULL);
    process_signal(&bot, signal_number);
    struct pollfd errors = {bot.errors, POLLIN};
    char last_words[LINE_SIZE]; /* such as a shell's "Killed" */
    do {
        assert_int_equal(poll(&errors, 1, PATIENCE / MILLISECOND), 1);
    } while (read(bot.errors, last_words, sizeof last_words) > 0);
    assert_true(errors.revents & POLLHUP);
    process_stop(&bot, SIGKILL);
}

TEST(nothing_that_a_program_started_outlives_the_bot) {
    static const char *const COMMANDS[] = {
        "sleep 90 & echo started >&2; sleep 90",
        /* Each of these moves its child to a new process group. */
        "timeout 90 sh -c 'echo started >&2; sleep 90'",
        "cat | timeout 90 sh -c 'echo started >&2; sleep 90'",
        "bash -c 'set -m; sleep 90 & echo started >&2; wait'",
    };
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_nothing_outlives(COMMANDS[i], SIGKILL);
        assert_nothing_outlives(COMMANDS[i], SIGINT);
    }
}

TEST(bench_times_a_file_as_people_save_it) {
    const char *vectors = RENSA_SOURCE_DIR "/tests/data/vectors/chains.tsv";
    assert_true(figure(ARGS("rensa-bot", "bench", vectors, "--json"), "ns_per_field") > 0);
    Path saved = file_with("\xEF\xBB\xBF"
                           "Field\tchains\tscore\r\n\r\nrrrr..\t1\t40\r\nRG....");
    assert_int_equal(figure(ARGS("rensa-bot", "bench", saved.text, "--json"), "fields"), 2);
    saved = file_with("\"RRRR..\"\t\"1\"\t\"40\"\r\t\t\rRG....\t0\t\tnote\r");
    assert_int_equal(figure(ARGS("rensa-bot", "bench", saved.text, "--json"), "fields"), 2);
}

TEST(bench_names_what_is_wrong_with_a_file) {
    static const char *const CASES[][2] = {{"field\n", "holds no fields"},
                                           {"......\n\nRRX...\n", "line 3: row 1 has 'X'"},
                                           {"\r\nRRRR..\t1\t40x\n", "line 2: the field scores 40"},
                                           {"RRRR..\t1\t41\n", "line 1: the field scores 40"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Path path = file_with(CASES[i][0]);
        expect_failure(ARGS("rensa-bot", "bench", path.text), NULL, 1, CASES[i][1]);
    }
    expect_failure(ARGS("rensa-bot", "bench", "missing.tsv"), NULL, 1, "missing.tsv");
}

static void print_to_a_full_disk(void) {
    dup2(open("/dev/full", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
}

TEST(a_result_that_cannot_be_written_is_a_failure) {
    const ProcessOptions full = {.prepare = print_to_a_full_disk};
    Path fields = file_with("RRRR..\n");
    expect_failure(ARGS("rensa-bot", "bench", fields.text), &full, 1, "cannot write");
    expect_failure(SOLO("--level", "0"), &full, 1, "cannot write");
    expect_failure(ARGS("rensa-bot", "--version"), &full, 1, "cannot write");
}

TEST(wrong_usage_is_named) {
    expect_failure(ARGS("rensa-bot", "duel", "--level", "7"), NULL, 2, "from 0 to 6");
    expect_failure(ARGS("rensa-bot", "duel", "--games", "1"), NULL, 2, "unknown flag '--games'");
    expect_failure(ARGS("rensa-bot", "solo", "--against", "1"), NULL, 2, "unknown flag");
    expect_failure(ARGS("rensa-bot", "solo", "--rules", "fever"), NULL, 2, "tsu or classic");
    expect_failure(ARGS("rensa-bot", "solo", "localhost"), NULL, 2, "unexpected argument");
    expect_failure(ARGS("rensa-bot", "bench"), NULL, 2, "needs a file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_duel_counts_for_the_first_bot),
        cmocka_unit_test(a_game_repeats_from_its_own_seed),
        cmocka_unit_test(solo_gives_each_games_longest_chain),
        cmocka_unit_test(the_example_beats_level_0_and_stands_in_the_manual),
        cmocka_unit_test(the_states_are_those_of_version_1),
        cmocka_unit_test(a_program_that_asks_for_version_2_gets_its_lines),
        cmocka_unit_test(a_version_beside_a_placement_is_ignored_as_ever),
        cmocka_unit_test(an_opening_stops_two_copies_from_drawing),
        cmocka_unit_test(a_duel_keeps_replays_that_verify_even_of_a_crash),
        cmocka_unit_test(endless_refusals_leave_the_pair_to_fall),
        cmocka_unit_test(an_answer_is_read_however_a_language_prints_it),
        cmocka_unit_test(a_program_that_goes_wrong_is_explained),
        cmocka_unit_test(nothing_that_a_program_started_outlives_the_bot),
        cmocka_unit_test(bench_times_a_file_as_people_save_it),
        cmocka_unit_test(bench_names_what_is_wrong_with_a_file),
        cmocka_unit_test(a_result_that_cannot_be_written_is_a_failure),
        cmocka_unit_test(wrong_usage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
