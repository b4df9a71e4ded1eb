/* Seeded evenings in which a referee acts at random, links break, and the server is killed or
 * suspended at any moment. RENSA_SEEDS asks for more than the few that are quick. */
#include <stdlib.h>

#include "tests/sim/tournament/chaos.h"

enum { SEEDS = 16, MISHAPS = 40 };

static void have_mishap(Evening *evening) {
    int mishap = random_below(&evening->random, 10);
    if (mishap < 5) evening_act_as_host(evening);
    if (mishap >= 4 && mishap < 7) evening_restart(evening);
    if (mishap >= 7) evening_trouble_an_entrant(evening);
    world_run(evening->cup->world, random_below(&evening->random, 6000) * MILLISECOND);
    if (random_below(&evening->random, 2)) evening_bring_back_the_lost(evening);
}

static void play_evening(uint64_t seed) {
    Cup *cup = cup_open(seed);
    Evening evening;
    evening_begin(&evening, cup, (Format)(seed % FORMATS), seed);
    cup->world->disk_time = random_below(&evening.random, 300) * MILLISECOND;
    for (int i = 0; i < MISHAPS; i++) have_mishap(&evening);
    for (int step = 0; !evening_has_finished(&evening); step++) {
        assert_true(step < 200);
        world_run(cup->world, 5 * SECOND);
    }
    evening_end(&evening);
    assert_int_equal(cup->world->error_logs, 0);
    assert_int_equal(server_metrics(cup->world->server)->sets, 0);

    int places[MOST_ENTRANTS];
    for (int i = 0; i < cup->entrant_count; i++) places[i] = cup_entrant(cup, i + 1).standing.place;
    evening_restart(&evening);
    for (int i = 0; i < cup->entrant_count; i++)
        assert_int_equal(cup_entrant(cup, i + 1).standing.place, places[i]);
    assert_int_equal(check_told_results(cup->world), 0);
    chaos_check_what_was_told(cup);
    cup_close(cup);
}

TEST(every_evening_ends_and_keeps_each_result_that_was_told_exactly_once) {
    const char *asked = getenv("RENSA_SEEDS");
    for (uint64_t seed = 1; seed <= (asked ? strtoull(asked, NULL, 10) : SEEDS); seed++) {
        print_message("seed %d\n", (int)seed);
        play_evening(seed);
    }
    ChaosTally tally = chaos_tally;
    print_message("%d rounds and %d sets told (%d overruled), %d kills in a save, %d suspends\n",
                  tally.rounds, tally.sets, tally.overruled, tally.kills_in_a_save, tally.suspends);
    assert_true(asked || (tally.rounds > 100 && tally.sets > 100 && tally.overruled > 10 &&
                          tally.kills_in_a_save > 20 && tally.suspends > 20));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_evening_ends_and_keeps_each_result_that_was_told_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
