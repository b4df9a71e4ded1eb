/* The figures of a load run on a simulated clock, where nothing but the test can make it late. */
#include "client/bot/load/figures.h"

#include <math.h>

#include "tests/sim/actor.h"
#include "tests/sim/load/stand_ins.h"

enum { PLAYERS = 8, SEEDS = 3 };

typedef struct {
    World *world;
    LoadRun run;
    Trail trails[PLAYERS / MIN_SEATS];
    LoadTally start;
} Trial;

static void ignore_pulse(void *owner) {
    (void)owner;
}

/* Returns once every round is under way. */
static void start(Trial *trial, LoadPlan *plan) {
    plan->threads = 1;
    *trial =
        (Trial){.world = world_create(plan->seed, NULL),
                .run = {.shared = {.plan = plan, .trails = trial->trails}, .pulse = ignore_pulse}};
    stand_ins_use(trial->world);
    LoadRun *run = &trial->run;
    load_run_start(run, NULL);
    for (LoadRole role = 0; role < ROLE_COUNT; role++) {
        for (int number = 0; number < run->counts[role]; number++)
            load_client_start(&run->clients[role][number]);
        stand_ins_run(2 * SECOND);
    }
    run->shared.meters = (LoadMeters){0};
    trial->start = tally_take(run);
}

static LoadReport finish(Trial *trial, int seconds) {
    LoadTally end = trial->start;
    for (int second = 0; second < seconds; second++) {
        stand_ins_run(SECOND);
        end = tally_take(&trial->run);
    }
    LoadReport report = {0};
    figures_from_run(&report, trial->run.shared.plan, &trial->start, &end);
    load_run_stop(&trial->run);
    load_run_free(&trial->run);
    world_destroy(trial->world);
    return report;
}

static LoadReport measure(LoadPlan *plan, int seconds) {
    Trial trial;
    start(&trial, plan);
    return finish(&trial, seconds);
}

static void assert_no_faults(const LoadReport *report) {
    assert_true(report->valid && report->complete);
    assert_string_equal(report->last_error.text, "");
    assert_int_equal(report->figures[FIGURE_ERRORS], 0);
    assert_int_equal(report->figures[FIGURE_MISDROPS], 0);
    assert_int_equal(report->figures[FIGURE_LATE_INPUTS], 0);
    assert_int_equal(report->figures[FIGURE_CORRECTIONS], 0);
    assert_int_equal(report->figures[FIGURE_DESYNCS], 0);
    assert_int_equal(report->figures[FIGURE_RESUMES], 0);
    assert_int_equal(report->figures[FIGURE_FORFEITS], 0);
}

TEST(a_calm_run_counts_play_and_no_faults) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        /* With these settings, chains and garbage come within seconds. */
        LoadPlan plan = {.players = PLAYERS,
                         .spectators = 3,
                         .idle = 2,
                         .settings = SETTINGS_OF({"pop_size", 2}, {"target_points", 10}),
                         .seed = seed};
        LoadReport report = measure(&plan, 20);
        assert_no_faults(&report);
        assert_true(report.figures[FIGURE_PIECES] > 0);
        assert_true(report.figures[FIGURE_LINKS] > 0);
        assert_true(report.figures[FIGURE_GARBAGE] > 0);
        assert_true(report.figures[FIGURE_SPECTATOR_BYTES] > 0);
    }
}

TEST(lag_within_the_window_slows_only_the_relay) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        LoadPlan plan = {.players = PLAYERS,
                         .lag = {.delay = 75 * MILLISECOND, .jitter = 30 * MILLISECOND},
                         .seed = seed};
        LoadReport report = measure(&plan, 20);
        assert_no_faults(&report);
        assert_between(report.figures[FIGURE_RELAY_P50], 150, 300);
        assert_int_equal(report.figures[FIGURE_SPECTATOR_BYTES], 0);
        assert_true(isnan(report.figures[FIGURE_SPECTATOR_LAG_MAX]));
    }
}

TEST(each_cut_is_one_resume_and_each_rejoin_is_one_forfeit) {
    LoadPlan plan = {.players = PLAYERS, .seed = 1};
    Trial trial;
    start(&trial, &plan);
    /* Players 0 and 1 share a duel, as do 2 and 3, and so on. */
    LoadClient *players = trial.run.clients[ROLE_PLAYER];
    load_client_cut(&players[0]);
    load_client_cut(&players[2]);
    load_client_cut(&players[3]);
    load_client_stop(&players[4]);
    load_client_start(&players[4]);
    LoadReport report = finish(&trial, 15);
    assert_true(report.complete);
    assert_int_equal(report.figures[FIGURE_RESUMES], 3);
    assert_int_equal(report.figures[FIGURE_FORFEITS], 1);
    assert_int_equal(report.figures[FIGURE_ERRORS], 0);
    assert_int_equal(report.figures[FIGURE_DESYNCS], 0);
}

TEST(spectators_keep_up_through_rounds_and_forfeits_and_a_rooms_delay_is_not_lag) {
    for (int delay = 0; delay <= 30; delay += 15) {
        LoadPlan plan = {.players = 4,
                         .spectators = 4,
                         .thin = delay == 15,
                         .settings = SETTINGS_OF({"pop_size", 2}, {"target_points", 10},
                                                 {"spectator_delay", delay}),
                         .seed = 1};
        Trial trial;
        start(&trial, &plan);
        stand_ins_run(3 * SECOND);
        load_client_stop(trial.run.clients[ROLE_PLAYER]);
        load_client_start(trial.run.clients[ROLE_PLAYER]);
        LoadReport report = finish(&trial, 60);
        assert_true(report.figures[FIGURE_ROUNDS] > 2);
        assert_true(report.figures[FIGURE_SPECTATOR_LAG_MAX] < 300);
    }
}

TEST(one_spectator_who_receives_nothing_is_the_worst_lag) {
    static const int SECONDS[] = {3, 60};
    for (int i = 0; i < COUNT_OF(SECONDS); i++) {
        LoadPlan plan = {.players = 2, .spectators = 5, .seed = 1};
        Trial trial;
        start(&trial, &plan);
        LoadClient *spectator = &trial.run.clients[ROLE_SPECTATOR][3];
        client_leave(spectator->client);
        load_client_run(spectator);
        LoadReport report = finish(&trial, SECONDS[i]);
        assert_between(report.figures[FIGURE_SPECTATOR_LAG_MAX], SECONDS[i] * 1000 - 700,
                       SECONDS[i] * 1000 + 700);
        assert_true(report.figures[FIGURE_SPECTATOR_LAG_P99] > SECONDS[i] * 1000 / 4.0);
        assert_between(report.figures[FIGURE_SPECTATOR_LAG_P50], 0, 500);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_calm_run_counts_play_and_no_faults),
        cmocka_unit_test(lag_within_the_window_slows_only_the_relay),
        cmocka_unit_test(each_cut_is_one_resume_and_each_rejoin_is_one_forfeit),
        cmocka_unit_test(
            spectators_keep_up_through_rounds_and_forfeits_and_a_rooms_delay_is_not_lag),
        cmocka_unit_test(one_spectator_who_receives_nothing_is_the_worst_lag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
