/* What a referee can do to a set. */
#include <string.h>

#include "server/core/room/set_control.h"
#include "tests/sim/inspect.h"
#include "tests/sim/power.h"

#define FIRST_TO(wins) SETTINGS_OF({"first_to", wins})

static const Scene *scene_of(Actor *actor) {
    return client_scene(actor->client, actor_now(actor));
}

static void assert_hidden(Actor *actor) {
    const Scene *scene = scene_of(actor);
    assert_int_equal(scene->hold, HOLD_REFEREE);
    for (int seat = 0; seat < scene->seat_count; seat++) {
        assert_true(field_equal(&scene->boards[seat].view.field, &(Field){0}));
        assert_int_equal(scene->boards[seat].view.pairs, 0);
    }
}

static Duel start_lopsided(World *world, int first_to) {
    return duel_start(world,
                      CAST(.brain = BRAIN_CHAINS, .settings = FIRST_TO(first_to),
                           .secret = claimed_before(world, "ann", 1500)),
                      CAST(.brain = BRAIN_SCRIPT, .secret = claimed_before(world, "bob", 1500)));
}

static int wins_shown(const Actor *actor, int chair) {
    return state_of(actor)->room.members[chair].wins;
}

TEST(a_held_round_stands_still_unseen_and_goes_on_after_a_countdown) {
    World *world = checked_world(1);
    Duel duel = duel_start(world, CAST(.brain = BRAIN_CHAINS, .thin = true),
                           CAST(.brain = BRAIN_SCRIPT, .pairs = 30, .weather = LAG(100)));
    Actor *fan = ACTOR(world, .name = "fan", .watch = "r");
    run_to_tick(world, "r", 600);
    Room *room = room_named(world, "r");
    Tick tick = room->live->round.ledger.tick;
    assert_true(set_hold(room, HOLD_REFEREE) && set_hold(room, HOLD_LINK));
    Actor *late = ACTOR(world, .name = "late", .watch = "r");
    actor_reset_link(duel.bob);
    world_run(world, 700 * SECOND);
    assert_true(set_release(room, HOLD_LINK));
    world_run(world, 5 * SECOND);
    Actor *viewers[] = {duel.ann, duel.bob, fan, late};
    for (int i = 0; i < COUNT_OF(viewers); i++) assert_hidden(viewers[i]);

    assert_true(set_release(room, HOLD_REFEREE));
    for (int count = 3; count > 0; count--) {
        world_run(world, SECOND / 2);
        for (int i = 0; i < COUNT_OF(viewers); i++) {
            const Scene *scene = scene_of(viewers[i]);
            assert_int_equal((scene->go_tick - scene->tick) / TICKS_PER_SECOND + 1, count);
            assert_false(field_equal(&scene->boards[0].view.field, &(Field){0}));
        }
        assert_int_equal(room->live->round.ledger.tick, tick);
        world_run(world, SECOND / 2);
    }
    RUN_UNTIL(world, fan->counts[MESSAGE_RESULT], 300);
    assert_undisturbed(duel.bob);
    world_destroy(world);
}

TEST(an_input_counts_when_the_server_stalls_over_the_end_of_a_holds_countdown) {
    World *world = checked_world(1);
    Duel duel = duel_start(world, LOSER, LOSER);
    run_to_tick(world, "r", 0);
    Room *room = room_named(world, "r");
    RUN_UNTIL(world, room->live->round.boards[0].phase == PHASE_CONTROL, 5);
    set_hold(room, HOLD_REFEREE);
    world_run(world, SECOND);
    set_release(room, HOLD_REFEREE);
    world_run(world, 1700 * MILLISECOND);
    assert_true(client_act(duel.ann->client, ACTION_LEFT));
    world->server_paused_until = world->now + 1500 * MILLISECOND;
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_RESULT], 60);
    assert_undisturbed(duel.ann);
    world_destroy(world);
}

TEST(inputs_that_cross_a_short_hold_do_no_harm) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        World *world = checked_world(seed);
        Duel duel = duel_start(world, CAST(.brain = BRAIN_HUMAN, .weather = LAG(200)),
                               CAST(.brain = BRAIN_CHAINS, .weather = LAG(120)));
        for (int hold = 1; hold <= 8; hold++) {
            run_to_tick(world, "r", 70 * hold);
            set_hold(room_named(world, "r"), HOLD_LINK);
            world_run(world, (Micros)seed * 30 * MILLISECOND);
            set_release(room_named(world, "r"), HOLD_LINK);
        }
        world_run(world, 6 * SECOND);
        assert_undisturbed(duel.ann);
        assert_undisturbed(duel.bob);
        world_destroy(world);
    }
}

TEST(a_player_who_came_back_during_a_hold_is_told_of_a_stamp_that_is_too_early) {
    World *world = checked_world(1);
    Duel duel = duel_start(world, LOSER, LOSER);
    run_to_tick(world, "r", 5);
    Room *room = room_named(world, "r");
    set_hold(room, HOLD_REFEREE);
    actor_reset_link(duel.ann);
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_WELCOME] == 2, 5);
    set_release(room, HOLD_REFEREE);
    ASK(duel.bob, INPUT, Input, 1, 0, 10, 1, {ACTION_LEFT});
    assert_int_equal(duel.bob->counts[MESSAGE_ERROR], 0);
    ASK(duel.ann, INPUT, Input, 1, 0, 10, 1, {ACTION_LEFT});
    actor_expect_error(duel.ann, ERROR_STAMP_IN_FUTURE, "Check your clock");
    world_destroy(world);
}

TEST(an_older_client_is_told_in_words_and_made_to_stop_predicting) {
    World *world = world_create(2, NULL);
    Duel duel = duel_start(world, CAST(.released = true), CAST(.released = true, .thin = true));
    run_to_tick(world, "r", 60);
    set_hold(room_named(world, "r"), HOLD_REFEREE);
    world_run(world, SECOND);
    assert_string_equal(LATEST(duel.ann, SNAPSHOT, snapshot)->round_id, "");
    assert_string_equal(LATEST(duel.bob, SNAPSHOT, snapshot)->round_id,
                        live_round_in(world, "r")->id);
    assert_string_equal(LATEST(duel.ann, NOTICE, notice)->code, "announcement");
    assert_non_null(strstr(LATEST(duel.ann, NOTICE, notice)->text, "paused"));
    world_destroy(world);
}

TEST(nobody_loses_a_seat_during_a_hold_but_leaving_still_loses) {
    World *world = checked_world(3);
    Duel duel = duel_start(world, CHAINER, CHAINER);
    run_to_first_lock(world, "r");
    Room *room = room_named(world, "r");
    set_hold(room, HOLD_REFEREE);
    actor_kill(duel.bob);
    world_run(world, 100 * SECOND);
    set_release(room, HOLD_REFEREE);
    world_run(world, 10 * SECOND);
    assert_true(set_hold(room, HOLD_REFEREE));
    client_leave(duel.ann->client);
    RUN_UNTIL(world, world_ended_count(world), 2);
    assert_true(world_ended(world, 0)->ending == ENDING_FORFEIT &&
                world_ended(world, 0)->winner == 1);
    world_destroy(world);
}

TEST(a_hold_between_rounds_stops_the_next_and_outlasts_a_kill) {
    World *world = checked_world(4);
    Duel duel = start_lopsided(world, 2);
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_RESULT], 60);
    TEXT_COPY(room_named(world, "r")->tag, "cup/W1");
    set_hold(room_named(world, "r"), HOLD_REFEREE);
    world_run(world, 10 * SECOND);
    assert_hidden(duel.ann);
    world_kill(world, 0);
    world_start(world);
    world_run(world, 60 * SECOND);
    assert_hidden(duel.ann);
    assert_string_equal(room_named(world, "r")->tag, "cup/W1");
    set_release(room_named(world, "r"), HOLD_REFEREE);
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_SET_RESULT], 60);
    assert_int_equal(world_saved_count(world), 2);
    world_destroy(world);
}

TEST(a_score_is_set_and_rounds_are_struck_out_one_by_one) {
    World *world = checked_world(5);
    Duel duel = duel_start(
        world, CAST(.brain = BRAIN_CHAINS, .unready = true, .settings = FIRST_TO(9)), LOSER);
    set_begin(room_named(world, "r"), (int32_t[]){1, 4});
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_RESULT] == 2, 60);
    assert_true(set_strike_round(room_named(world, "r")));
    world_run(world, SECOND);
    assert_true(wins_shown(duel.ann, 0) == 2 && wins_shown(duel.ann, 1) == 4);
    world_kill(world, 0);
    world_start(world);
    Room *room = room_named(world, "r");
    assert_true(set_strike_round(room));
    run_to_first_lock(world, "r");
    assert_int_equal(wins_shown(duel.ann, 0), 1);

    /* With no round left to take back, the one in play goes. */
    ClientState before = *state_of(duel.ann);
    assert_true(set_strike_round(room));
    world_run(world, SECOND);
    assert_string_not_equal(state_of(duel.ann)->round_id, before.round_id);
    assert_true(wins_shown(duel.ann, 0) == 1 && world_saved_count(world) == 2);

    assert_true(set_score(room, (int32_t[]){8, 0}));
    RUN_UNTIL(world, duel.ann->counts[MESSAGE_SET_RESULT], 60);
    assert_true(world_ended(world, 0)->ending == ENDING_WON && world_saved_count(world) == 3);
    assert_false(set_score(room, (int32_t[]){0, 0}) || set_overrule(room, NO_SEAT) ||
                 set_hold(room, HOLD_LINK));
    world_destroy(world);
}

TEST(a_ruling_ends_the_set_once_at_any_stage_and_changes_no_rating) {
    static const Stage STAGES[] = {STAGE_ROUND, STAGE_SAVING, STAGE_PAUSE};
    for (int variant = 0; variant < 3 * COUNT_OF(STAGES); variant++) {
        World *world = checked_world(6);
        world->disk_time = SECOND / 2;
        Duel duel = start_lopsided(world, 3);
        run_to_first_lock(world, "r");
        Room *room = room_named(world, "r");
        RUN_UNTIL(world, room->stage == STAGES[variant / 3], 60);
        bool is_void = variant % 3 == 0;
        assert_true(is_void            ? set_overrule(room, NO_SEAT)
                    : variant % 3 == 1 ? set_award(room, 1)
                                       : set_score(room, (int32_t[]){1, 3}));
        assert_false(set_award(room, 0));
        RUN_UNTIL(world, duel.ann->counts[MESSAGE_SET_RESULT], 2);
        const SetResult *told = &state_of(duel.ann)->set_result;
        assert_int_equal(told->ending, is_void ? ENDING_VOID : ENDING_AWARDED);
        assert_string_equal(told->winner, is_void ? "" : "bob");
        assert_true(told->saved && told->standings[1].rating_change == 0);
        assert_int_equal(world_ended(world, 0)->ending, told->ending);
        assert_int_equal(world_saved_count(world), variant >= 3);
        assert_int_equal(world_room_count(world), 0);
        RUN_UNTIL(world, room->stage == STAGE_ROUND, 5);
        assert_int_equal(counters_of(duel.ann)->errors + counters_of(duel.bob)->errors, 0);
        world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_round_stands_still_unseen_and_goes_on_after_a_countdown),
        cmocka_unit_test(an_input_counts_when_the_server_stalls_over_the_end_of_a_holds_countdown),
        cmocka_unit_test(inputs_that_cross_a_short_hold_do_no_harm),
        cmocka_unit_test(a_player_who_came_back_during_a_hold_is_told_of_a_stamp_that_is_too_early),
        cmocka_unit_test(an_older_client_is_told_in_words_and_made_to_stop_predicting),
        cmocka_unit_test(nobody_loses_a_seat_during_a_hold_but_leaving_still_loses),
        cmocka_unit_test(a_hold_between_rounds_stops_the_next_and_outlasts_a_kill),
        cmocka_unit_test(a_score_is_set_and_rounds_are_struck_out_one_by_one),
        cmocka_unit_test(a_ruling_ends_the_set_once_at_any_stage_and_changes_no_rating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
