/* However a set ends, it has one outcome: the one that is told, stored and rated. */
#include "server/core/moderation.h"
#include "tests/sim/inspect.h"

#define FIRST_TO(wins) SETTINGS_OF({"first_to", wins})
#define DELAYED SETTINGS_OF({"first_to", 1}, {"spectator_delay", 30})

static const SetResult *outcome_told(const Actor *actor) {
    return LATEST(actor, SET_RESULT, set_result);
}

static int rating_in_memory(World *world, const char *name) {
    char skeleton[SKELETON_SIZE];
    text_skeleton(name, skeleton);
    return account_rating(accounts_find(&world->server->accounts, skeleton));
}

/* Ann will win each round. */
static Duel start_rated_duel(World *world, SettingList settings) {
    return duel_start(world,
                      CAST(.brain = BRAIN_CHAINS, .settings = settings,
                           .secret = claimed_before(world, "ann", 1500)),
                      CAST(.brain = BRAIN_SCRIPT, .secret = claimed_before(world, "bob", 1500)));
}

static void assert_stored_once(const World *world, const SetResult *told) {
    assert_int_equal(world_ended_count(world), 1);
    const SetRecord *stored = world_ended(world, 0);
    assert_string_equal(stored->id, told->set_id);
    assert_int_equal(stored->ending, told->ending);
    assert_string_equal(stored->winner == NO_SEAT ? "" : stored->players[stored->winner].name,
                        told->winner);
    for (int seat = 0; seat < told->count; seat++)
        assert_int_equal(stored->players[seat].wins, told->standings[seat].wins);
}

TEST(a_set_left_before_a_pair_locks_is_told_but_neither_rated_nor_stored) {
    for (Tick tick = -170; tick <= 2; tick += 43) {
        World *world = checked_world(1);
        Duel duel = start_rated_duel(world, (SettingList)FIRST_TO(1));
        Actor *spectator = ACTOR(world, .watch = "r");
        run_to_tick(world, "r", tick);
        client_leave(duel.bob->client);
        world_run(world, 100 * MILLISECOND);
        assert_string_equal(LATEST(duel.ann, NOTICE, notice)->code, "aborted");
        assert_int_equal(outcome_told(duel.ann)->ending, ENDING_ABORTED);
        assert_int_equal(outcome_told(spectator)->ending, ENDING_ABORTED);
        assert_int_equal(state_of(duel.ann)->room.phase, ROOM_WAITING);
        assert_int_equal(world_ended_count(world) + world_saved_count(world), 0);
        assert_int_equal(rating_in_memory(world, "ann"), 1500);
        world_destroy(world);
    }
}

TEST(a_room_that_empties_in_any_countdown_closes_at_once) {
    for (int round = 1; round <= 2; round++) {
        World *world = checked_world(2);
        Duel duel = duel_start(world, CHAINER, LOSER);
        RUN_UNTIL(world, state_of(duel.ann)->round == round, 30);
        client_leave(duel.ann->client);
        client_leave(duel.bob->client);
        world_run(world, 100 * MILLISECOND);
        assert_int_equal(server_metrics(world->server)->rooms, 0);
        assert_int_equal(world_ended_count(world), round - 1);
        world_destroy(world);
    }
}

static void abort_a_set(World *world, Actor *leaver) {
    int snapshots = leaver->counts[MESSAGE_SNAPSHOT];
    ASK(leaver, JOIN, Join, "r");
    SEND(leaver, READY, Ready, true);
    RUN_UNTIL(world, leaver->counts[MESSAGE_SNAPSHOT] > snapshots, 5);
    ASK(leaver, LEAVE, Nothing, 0);
}

TEST(repeated_aborts_earn_a_wait_that_a_new_connection_does_not_end) {
    World *world = checked_world(3);
    Actor *ann = ACTOR(world, .name = "ann", .room = "r"), *bob = BARE(world, .name = "bob");
    for (int aborts = 0; aborts < 3; aborts++) abort_a_set(world, bob);
    actor_kill(bob);
    world_run(world, SECOND);
    bob = BARE(world, .name = "Bob");
    ASK(bob, JOIN, Join, "r");
    actor_expect_error(bob, ERROR_TOO_FAST, "left several sets");
    ASK(bob, JOIN, Join, "");
    actor_expect_error(bob, ERROR_TOO_FAST, "seconds");
    world_run(world, 60 * SECOND);
    abort_a_set(world, bob);
    assert_int_equal(counters_of(ann)->errors, 0);
    world_destroy(world);
}

TEST(leaving_between_rounds_while_ahead_gives_the_set_to_the_other) {
    World *world = checked_world(4);
    Duel duel = duel_start(world, CHAINER, LOSER);
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_RESULT], 30);
    client_leave(duel.ann->client);
    RUN_UNTIL(world, duel.bob->counts[MESSAGE_SET_RESULT], 1);
    const SetResult *told = outcome_told(duel.bob);
    assert_string_equal(told->winner, "bob");
    assert_true(told->saved && told->ending == ENDING_FORFEIT && told->standings[0].wins == 1);
    assert_stored_once(world, told);
    assert_false(world_ended(world, 0)->rated);
    assert_int_equal(world_ended(world, 0)->settings.first_to, 2);
    world_destroy(world);
}

static void hang_on_the_first_save(World *world) {
    run_to_tick(world, "r", 0);
    world->disk_hangs = true;
    RUN_UNTIL(world, room_named(world, "r")->stage == STAGE_SAVING, 30);
}

TEST(a_result_that_is_being_saved_stands_when_the_room_is_closed) {
    for (int first_to = 1; first_to <= 2; first_to++) {
        World *world = checked_world(5);
        Duel duel = start_rated_duel(world, (SettingList)FIRST_TO(first_to));
        hang_on_the_first_save(world);
        assert_true(moderation_close_room(world->server, "r", NULL));
        world_run(world, SECOND);
        world->disk_hangs = false;
        world_run(world, SECOND);
        assert_true(LATEST(duel.bob, RESULT, result)->saved);
        assert_int_equal(outcome_told(duel.bob)->ending,
                         first_to == 1 ? ENDING_WON : ENDING_ABANDONED);
        assert_stored_once(world, outcome_told(duel.bob));
        assert_int_equal(rating_in_memory(world, "ann") > 1500, first_to == 1);
        assert_string_equal(LATEST(duel.bob, LOBBY, lobby)->code, "room_closed");
        world_destroy(world);
    }
}

TEST(a_result_that_is_being_saved_stands_when_the_server_stops) {
    World *world = checked_world(6);
    Duel duel = start_rated_duel(world, (SettingList)FIRST_TO(1));
    hang_on_the_first_save(world);
    server_stop(world->server, world->now);
    world->disk_hangs = false;
    world_run(world, SECOND);
    const SetResult *told = outcome_told(duel.ann);
    assert_true(told->saved && told->ending == ENDING_WON);
    assert_int_equal(told->standings[0].rating, rating_in_memory(world, "ann"));
    assert_int_equal(told->standings[0].rating_change, rating_in_memory(world, "ann") - 1500);
    assert_int_equal(duel.ann->counts[MESSAGE_NOTICE], 0);
    assert_stored_once(world, told);
    world_destroy(world);
}

TEST(whichever_comes_first_during_a_save_decides_between_abandoned_and_forfeit) {
    for (int leaves_first = 0; leaves_first < 2; leaves_first++) {
        World *world = checked_world(10);
        Duel duel = start_rated_duel(world, (SettingList)FIRST_TO(2));
        hang_on_the_first_save(world);
        if (leaves_first) assert_true(moderation_kick(world->server, "bob", NULL, NULL));
        assert_true(moderation_close_room(world->server, "r", NULL));
        if (!leaves_first) assert_true(moderation_kick(world->server, "bob", NULL, NULL));
        world->disk_hangs = false;
        world_run(world, SECOND);
        assert_int_equal(outcome_told(duel.ann)->ending,
                         leaves_first ? ENDING_FORFEIT : ENDING_ABANDONED);
        assert_stored_once(world, outcome_told(duel.ann));
        assert_int_equal(rating_in_memory(world, "ann") > 1500, leaves_first);
        assert_int_equal(server_metrics(world->server)->forfeits, leaves_first);
        world_destroy(world);
    }
}

TEST(a_round_is_dropped_at_once_when_its_room_closes_on_a_forfeit) {
    World *world = checked_world(6);
    Duel duel = start_rated_duel(world, (SettingList)FIRST_TO(2));
    run_to_first_lock(world, "r");
    world->disk_hangs = true;
    assert_true(moderation_kick(world->server, "bob", NULL, NULL));
    assert_true(moderation_close_room(world->server, "r", NULL));
    assert_null(room_named(world, "r")->live);
    world_run(world, 2 * SECOND);
    world->disk_hangs = false;
    world_run(world, SECOND);
    assert_int_equal(outcome_told(duel.ann)->ending, ENDING_FORFEIT);
    assert_stored_once(world, outcome_told(duel.ann));
    world_destroy(world);
}

TEST(spectators_hear_of_an_abandoned_set_whatever_their_delay) {
    for (int way = 0; way < 4; way++) {
        World *world = checked_world(7);
        SettingList settings = SETTINGS_OF({"spectator_delay", way % 2 * 30});
        duel_start(world, CAST(.brain = BRAIN_CHAINS, .settings = settings), CHAINER);
        Actor *spectator = ACTOR(world, .watch = "r");
        run_to_tick(world, "r", 200);
        if (way < 2) {
            assert_true(moderation_close_room(world->server, "r", NULL));
        } else {
            server_stop(world->server, world->now);
        }
        world_run(world, SECOND);
        assert_string_equal(LATEST(spectator, NOTICE, notice)->code, "abandoned");
        assert_stored_once(world, outcome_told(spectator));
        world_destroy(world);
    }
}

TEST(a_drain_waits_for_a_delayed_feed_to_play_out) {
    World *world = checked_world(8);
    Duel duel = duel_start(world, CAST(.brain = BRAIN_CHAINS, .settings = DELAYED), LOSER);
    Actor *spectator = ACTOR(world, .watch = "r");
    run_to_tick(world, "r", 0);
    server_drain(world->server, world->now);
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_SET_RESULT], 30);
    Micros ended_at = world->now;
    RUN_UNTIL(world, server_is_drained(world->server), 31);
    assert_true(world->now - ended_at > 29 * SECOND);
    world_run(world, 100 * MILLISECOND);
    assert_string_equal(outcome_told(spectator)->winner, "ann");
    world_destroy(world);
}

TEST(a_player_who_was_away_when_a_set_was_aborted_is_told) {
    World *world = checked_world(9);
    Duel duel = duel_start(world, CHAINER, CHAINER);
    run_to_tick(world, "r", -150);
    duel.ann->frozen = true;
    actor_reset_link(duel.ann);
    client_leave(duel.bob->client);
    world_run(world, SECOND);
    duel.ann->frozen = false;
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_SET_RESULT], 5);
    assert_int_equal(outcome_told(duel.ann)->ending, ENDING_ABORTED);
    world_destroy(world);
}

TEST(moves_that_cross_the_news_of_a_stopped_round_are_only_stale) {
    for (int is_aborted = 0; is_aborted < 2; is_aborted++) {
        World *world = checked_world(11);
        Duel duel = duel_start(world, CAST(.features = FEATURE_PREDICTS), CAST(.thin = true));
        run_to_tick(world, "r", 5);
        if (is_aborted) {
            ASK(duel.bob, LEAVE, Nothing, 0);
        } else {
            assert_true(moderation_close_room(world->server, "r", NULL));
        }
        ASK(duel.ann, INPUT, Input, 1, 0, 5, 1, {ACTION_LEFT});
        assert_int_equal(outcome_told(duel.ann)->ending,
                         is_aborted ? ENDING_ABORTED : ENDING_ABANDONED);
        assert_int_equal(duel.ann->counts[MESSAGE_ERROR], 0);
        ASK(duel.bob, ACT, Act, ACTION_LEFT);
        actor_expect_error(duel.bob, ERROR_STALE_PAIR, "round is over");
        world_destroy(world);
    }
}

static void disturb_at_random(World *world, Duel duel, Random *random) {
    switch (random_below(random, 7)) {
    case 0: client_leave(duel.bob->client); break;
    case 1: (void)moderation_close_room(world->server, "r", NULL); break;
    case 2: (void)moderation_kick(world->server, "bob", NULL, NULL); break;
    case 3: server_drain(world->server, world->now); break;
    case 4: server_stop(world->server, world->now); break;
    case 5: actor_reset_link(duel.bob); break;
    default: world->disk_hangs = !world->disk_hangs; break;
    }
}

TEST(whatever_happens_the_outcome_that_is_told_is_the_one_that_is_stored) {
    int endings[ENDING_COUNT] = {0};
    for (uint64_t seed = 0; seed < 150; seed++) {
        World *world = checked_world(seed);
        Random random = {seed};
        world->disk_time = random_below(&random, 2000) * MILLISECOND;
        Duel duel = start_rated_duel(world, (SettingList)FIRST_TO(1 + (int)seed % 2));
        run_to_tick(world, "r", -170);
        for (int step = 0; step < 20 && !duel.ann->counts[MESSAGE_SET_RESULT]; step++) {
            Micros until = world->now + random_below(&random, 12000) * MILLISECOND;
            while (world->now < until && !duel.ann->counts[MESSAGE_SET_RESULT])
                world_step(world, until);
            if (!duel.ann->counts[MESSAGE_SET_RESULT]) disturb_at_random(world, duel, &random);
        }
        const SetResult *told = outcome_told(duel.ann);
        while (!list_is_empty(&world->jobs)) world_finish_job(world);
        endings[told->ending]++;
        if (told->ending == ENDING_ABORTED) {
            assert_int_equal(world_ended_count(world), 0);
        } else {
            assert_stored_once(world, told);
        }
        assert_int_equal(rating_in_memory(world, "ann") > 1500, strcmp(told->winner, "ann") == 0);
        world_destroy(world);
    }
    assert_true(endings[ENDING_WON] && endings[ENDING_FORFEIT] && endings[ENDING_ABANDONED] &&
                endings[ENDING_ABORTED]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_left_before_a_pair_locks_is_told_but_neither_rated_nor_stored),
        cmocka_unit_test(a_room_that_empties_in_any_countdown_closes_at_once),
        cmocka_unit_test(repeated_aborts_earn_a_wait_that_a_new_connection_does_not_end),
        cmocka_unit_test(leaving_between_rounds_while_ahead_gives_the_set_to_the_other),
        cmocka_unit_test(a_result_that_is_being_saved_stands_when_the_room_is_closed),
        cmocka_unit_test(a_result_that_is_being_saved_stands_when_the_server_stops),
        cmocka_unit_test(whichever_comes_first_during_a_save_decides_between_abandoned_and_forfeit),
        cmocka_unit_test(a_round_is_dropped_at_once_when_its_room_closes_on_a_forfeit),
        cmocka_unit_test(spectators_hear_of_an_abandoned_set_whatever_their_delay),
        cmocka_unit_test(a_drain_waits_for_a_delayed_feed_to_play_out),
        cmocka_unit_test(a_player_who_was_away_when_a_set_was_aborted_is_told),
        cmocka_unit_test(moves_that_cross_the_news_of_a_stopped_round_are_only_stale),
        cmocka_unit_test(whatever_happens_the_outcome_that_is_told_is_the_one_that_is_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
