/* The load tester's figures, thresholds and search. */
#include <math.h>
#include <string.h>

#include "client/bot/load/figures.h"
#include "client/bot/load/search.h"
#include "client/bot/load/verdict.h"
#include "tests/support/folder.h"
#include "tests/support/test.h"

TEST(a_threshold_judges_the_figure_as_it_is_printed) {
    Thresholds thresholds = {0};
    LoadReport report = {0};
    Problem how;
    assert_false(thresholds_are_set(&thresholds));
    assert_true(thresholds_read_max(&thresholds, "--max", "Relay_ms.p99=67", NULL));
    assert_true(thresholds_read_min(&thresholds, "--min", "relay_ms.p99=0.5", NULL));
    assert_true(thresholds_are_set(&thresholds));

    static const struct {
        double value;
        const char *how;
    } CASES[] = {{67.004, NULL},
                 {0.5, NULL},
                 {67.01, "relay_ms.p99 is 67.01, over the limit of 67"},
                 {0.25, "relay_ms.p99 is 0.25, under the limit of 0.5"},
                 {NAN, "relay_ms.p99 could not be measured"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        report.figures[FIGURE_RELAY_P99] = report.figures[FIGURE_RELAY_P50] = CASES[i].value;
        assert_false(threshold_is_broken(&thresholds, &report, FIGURE_RELAY_P50, &how));
        assert_int_equal(threshold_is_broken(&thresholds, &report, FIGURE_RELAY_P99, &how),
                         CASES[i].how != NULL);
        if (CASES[i].how) assert_string_equal(how.text, CASES[i].how);
    }
}

TEST(a_bad_threshold_is_refused) {
    static const char *const BAD[] = {"errors", "errors=", "errors=1x", "errors=nan", "relay_ms=1"};
    Thresholds thresholds = {0};
    for (int i = 0; i < COUNT_OF(BAD); i++)
        assert_false(thresholds_read_max(&thresholds, "--max", BAD[i], NULL));
    assert_false(thresholds_are_set(&thresholds));
}

TEST(the_manual_names_every_figure) {
#define AS_KEY(NAME, key, decimals, label) key,
    static const char *const KEYS[] = {FIGURES(AS_KEY)};
    Buffer manual = file_contents(RENSA_SOURCE_DIR "/docs/load-testing.md");
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        Problem quoted;
        problem_set(&quoted, "`%.*s`", (int)strcspn(KEYS[i], "."), KEYS[i]);
        if (!strstr((char *)manual.data, quoted.text)) fail_msg("%s is missing", quoted.text);
    }
    buffer_free(&manual);
}

TEST(tick_lateness_covers_only_the_time_measured) {
    ServerReading start = {SECOND,
                           {.bucket_count = 2, .lateness = {{63, INT32_MAX - 9}, {65535, 7}}}};
    ServerReading end = {3 * SECOND,
                         {.bucket_count = 3, .lateness = {{63, 108}, {2047, 2}, {65535, 7}}}};
    LoadReport report;
    figures_from_server(&report, &start, &end);
    assert_float_equal(report.figures[FIGURE_TICKS], 120, 0);
    assert_float_equal(report.figures[FIGURE_TICKS_DUE], 120, 0);
    assert_float_equal(report.figures[FIGURE_TICK_LATE_P50], 0.063, 1e-6);
    assert_float_equal(report.figures[FIGURE_TICK_LATE_P99], 2.047, 1e-6);
    assert_float_equal(report.figures[FIGURE_TICK_LATE_MAX], 2.047, 1e-6);
    assert_true(isnan(report.figures[FIGURE_SERVER_LATE_P99])); /* an older server */
    assert_true(isnan(report.figures[FIGURE_MACHINE_LATE_P99]));

    end.stats.own_count = end.stats.machine_count = 1;
    end.stats.own_lateness[0] = (LatenessBucket){63, 120};
    end.stats.machine_lateness[0] = (LatenessBucket){1023, 120};
    figures_from_server(&report, &start, &end);
    assert_float_equal(report.figures[FIGURE_SERVER_LATE_P99], 0.063, 1e-6);
    assert_float_equal(report.figures[FIGURE_MACHINE_LATE_P99], 1.023, 1e-6);

    end.stats.bucket_count = 2; /* as after a restart */
    figures_from_server(&report, &start, &end);
    assert_true(isnan(report.figures[FIGURE_TICK_LATE_P99]));
    figures_from_server(&report, &start, &(ServerReading){0});
    assert_true(isnan(report.figures[FIGURE_TICKS]));
}

TEST(steady_lag_or_one_long_pause_makes_a_run_invalid) {
    Histogram lag = {0};
    for (int i = 0; i < 1000; i++) histogram_add(&lag, MILLISECOND);
    histogram_add(&lag, 100 * MILLISECOND);
    assert_true(own_lag_is_small(&lag));
    Histogram paused = lag;
    histogram_add(&paused, 300 * MILLISECOND);
    assert_false(own_lag_is_small(&paused));
    assert_true(own_lag_has_a_pause(&paused));
    for (int i = 0; i < 20; i++) histogram_add(&lag, 20 * MILLISECOND);
    assert_false(own_lag_is_small(&lag));
    assert_false(own_lag_has_a_pause(&lag));
}

TEST(the_machine_is_blamed_only_for_what_it_explains) {
    Thresholds thresholds = {0};
    thresholds_read_max(&thresholds, "--max", "tick_late_ms.p99=2", NULL);
    thresholds_read_max(&thresholds, "--max", "relay_ms.p99=67", NULL);
    thresholds_read_max(&thresholds, "--max", "misdrops=0", NULL);
    static const struct {
        double tick, servers, machines, relay, misdrops;
        Verdict verdict;
    } CASES[] = {{1.5, 0.5, 1, 60, 0, VERDICT_PASSED},     {9, 0.5, 9, 60, 0, VERDICT_MACHINE_LATE},
                 {9, 0.5, 9, 74, 0, VERDICT_MACHINE_LATE}, {9, 0.5, 9, 90, 0, VERDICT_FAILED},
                 {9, 3, 9, 60, 0, VERDICT_FAILED},         {9, 0.5, 9, 60, 1, VERDICT_FAILED},
                 {2, 1.5, 1, 67.5, 0, VERDICT_FAILED},     {9, NAN, NAN, 60, 0, VERDICT_FAILED},
                 {NAN, 0.5, 9, 60, 0, VERDICT_FAILED}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        LoadReport report = {.figures = {[FIGURE_TICK_LATE_P99] = CASES[i].tick,
                                         [FIGURE_SERVER_LATE_P99] = CASES[i].servers,
                                         [FIGURE_MACHINE_LATE_P99] = CASES[i].machines,
                                         [FIGURE_RELAY_P99] = CASES[i].relay,
                                         [FIGURE_MISDROPS] = CASES[i].misdrops},
                             .valid = true,
                             .complete = true};
        Judgement judgement;
        judge_run(&judgement, &thresholds, &report);
        assert_int_equal(judgement.verdict, CASES[i].verdict);
        if (CASES[i].verdict == VERDICT_MACHINE_LATE)
            assert_non_null(strstr(judgement.reasons[0].text, "the machine was late: by 9.000 ms"));
    }
}

TEST(an_invalid_run_says_whether_the_load_generator_was_busy) {
    Judgement judgement;
    judge_run(&judgement, &(Thresholds){0}, &(LoadReport){.figures[FIGURE_HELD_UP] = 5});
    assert_int_equal(judgement.verdict, VERDICT_INVALID);
    assert_non_null(strstr(judgement.reasons[0].text, "It was busy."));
    judge_run(&judgement, &(Thresholds){0}, &(LoadReport){.figures[FIGURE_HELD_UP] = 95});
    assert_non_null(strstr(judgement.reasons[0].text, "Its machine held it up."));
}

TEST(the_search_ends_close_under_any_capacity) {
    Random random = {1};
    for (int trial = 0; trial < 2000; trial++) {
        int capacity = random_below(&random, trial % 2 ? 20 : 30000), trials = 0;
        LoadSearch search = {.ceiling = 19999};
        for (int players = 2 + 2 * random_below(&random, 4000); players > 0; trials++) {
            assert_int_equal(players % 2, 0);
            players = load_search_next(&search, players, players <= capacity);
        }
        int best = min_int(capacity, search.ceiling) / 2 * 2;
        assert_between(search.passed, best * (100 - SEARCH_PRECISION_PERCENT) / 100, best);
        assert_between(trials, 1, 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_threshold_judges_the_figure_as_it_is_printed),
        cmocka_unit_test(a_bad_threshold_is_refused),
        cmocka_unit_test(the_manual_names_every_figure),
        cmocka_unit_test(tick_lateness_covers_only_the_time_measured),
        cmocka_unit_test(steady_lag_or_one_long_pause_makes_a_run_invalid),
        cmocka_unit_test(the_machine_is_blamed_only_for_what_it_explains),
        cmocka_unit_test(an_invalid_run_says_whether_the_load_generator_was_busy),
        cmocka_unit_test(the_search_ends_close_under_any_capacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
