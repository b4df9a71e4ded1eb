/* The load tester's timeline, and the page that shows it. */
#include "client/bot/load/html.h"

#include <math.h>
#include <string.h>

#include "client/bot/load/plots.h"
#include "tests/support/test.h"

TEST(a_long_run_keeps_each_peak_in_its_place) {
    Random random = {1};
    for (int trial = 0; trial < 20; trial++) {
        int seconds = 1 + random_below(&random, trial ? 3000 : 7 * 24 * 3600);
        int peak_at = random_below(&random, seconds);
        Timeline timeline = {0};
        for (int second = 0; second < seconds; second++)
            timeline_note(&timeline, SERIES_OWN_LAG, second * SECOND + 3000,
                          (second + 1) * SECOND + 9000, second == peak_at ? 90 : 1);
        assert_between(timeline.count, min_int(seconds, TIMELINE_POINTS / 2), TIMELINE_POINTS);
        assert_int_equal(timeline.count - 1, (seconds - 1) >> timeline.merges);
        for (int point = 0; point < timeline.count; point++)
            assert_float_equal(timeline.points[point][SERIES_OWN_LAG],
                               (point == peak_at >> timeline.merges ? 90 : 1), 0);
        assert_true(isnan(timeline_peak(&timeline, SERIES_RELAY_P99)));
    }
}

TEST(a_plot_has_a_step_for_each_value_and_a_gap_for_none) {
    Timeline timeline = {0};
    timeline_note(&timeline, SERIES_TICK_LATE, 0, SECOND, 1);
    timeline_note(&timeline, SERIES_TICK_LATE, SECOND, 3 * SECOND, 3.6);
    timeline_note(&timeline, SERIES_TICK_LATE, 4 * SECOND, 5 * SECOND, 0);
    Buffer out = {0};
    plots_write(&out, &timeline);
    const char *plots = (const char *)out.data;
    assert_non_null(strstr(plots, "<span>4</span><span>2</span><span>0</span>"));
    assert_non_null(strstr(plots, "d='M0 750h1V100h1V100h1M4 1000h1'"));
    assert_null(strstr(plots, "machine"));
    assert_null(strstr(plots, "Spectators"));
    buffer_free(&out);
}

TEST(a_servers_text_stays_text) {
    HtmlReport html = {0};
    LoadReport report = {.valid = true, .last_error = {"<script>'a' & \"b\""}};
    html_report_add(&html, &(LoadPlan){0}, &(Thresholds){0}, &report, &(Timeline){0},
                    &(Judgement){0});
    assert_non_null(
        strstr((char *)html.runs.data, "&#60;script&#62;&#39;a&#39; &#38; &#34;b&#34;"));
    assert_null(strstr((char *)html.runs.data, "<script"));
    buffer_free(&html.runs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_run_keeps_each_peak_in_its_place),
        cmocka_unit_test(a_plot_has_a_step_for_each_value_and_a_gap_for_none),
        cmocka_unit_test(a_servers_text_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
