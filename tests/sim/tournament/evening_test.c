/* What an entrant meets, and each thing that went wrong when an evening was run by a script. */
#include "tests/sim/tournament/cup.h"

static Duel start_duel(Cup *cup) {
    Duel duel = {cup_enter(cup, 1, CAST(0)), cup_enter(cup, 2, CAST(0))};
    cup_do(cup, VERB(START));
    return duel;
}

static void cut_link(Actor *actor, bool is_cut) {
    actor->up.blocked = actor->down.blocked = is_cut;
}

TEST(a_double_elimination_runs_itself_to_its_winner) {
    enum { ENTRANTS = 5 };
    Cup *cup = cup_create(1, ENTRANTS, PLAN(.bracket = {FORMAT_DOUBLE, .first_to = 1}));
    Actor *actors[ENTRANTS];
    for (int i = 0; i < ENTRANTS; i++) actors[i] = cup_enter(cup, i + 1, CAST(0));
    assert_true(waits_for(actors[4], WAIT_START));
    assert_string_equal(state_of(actors[4])->name, "P5");
    cup_do(cup, VERB(START));
    assert_true(waits_for(actors[0], WAIT_OTHER_SET));
    assert_string_equal(entry_of(actors[0])->waits_for, "W1-2");
    assert_string_equal(entry_of(actors[3])->opponent, "P5");

    RUN_UNTIL(cup->world, waits_for(actors[0], WAIT_NO_MORE), 300);
    world_run(cup->world, SECOND);
    assert_int_equal(cup_info(cup).state, TOURNAMENT_FINISHED);
    for (int i = 0; i < ENTRANTS; i++) {
        assert_int_equal(entry_of(actors[i])->place, i + 1);
        assert_undisturbed(actors[i]);
    }
    assert_int_equal(world_ended_count(cup->world), 2 * ENTRANTS - 2);
    cup_check_records(cup);
    cup_close(cup);
}

TEST(the_first_to_arrive_owns_nothing_and_the_rules_are_locked) {
    Cup *cup = cup_create(2, 2, PLAN(.settings = SETTINGS_OF({"colours", 5})));
    cup_do(cup, VERB(START));
    Actor *first = cup_enter(cup, 2, CAST(0));
    RUN_UNTIL(cup->world, state_of(first)->at == AT_SEAT, 1);
    assert_int_equal(state_of(first)->room.owner_seat, NO_SEAT);
    assert_int_equal(state_of(first)->settings.rules.colours, 5);
    ASK(first, CONFIGURE, SettingList, 1, {{"colours", 3}});
    actor_expect_error(first, ERROR_NOT_OWNER, "owner");
    cup_enter(cup, 1, CAST(0));
    ASK(first, KICK, PlayerName, "P1");
    actor_expect_error(first, ERROR_NOT_OWNER, "owner");
    assert_int_equal(cup_run_to_play(cup, "W1-1")->live->round.rules.colours, 5);
    cup_close(cup);
}

TEST(no_stranger_takes_a_no_shows_seat_and_the_timer_decides) {
    Cup *cup = cup_create(3, 2, PLAN(.no_show_seconds = 120));
    Actor *here = cup_enter(cup, 2, CAST(0));
    cup_do(cup, VERB(START));
    Actor *stranger = BARE(cup->world, .name = "Sam", .room = cup_set(cup, "W1-1").room);
    world_run(cup->world, 20 * SECOND);
    assert_int_equal(stranger->errors[ERROR_ROOM_FULL], 1);
    assert_true(waits_for(here, WAIT_OPPONENT));
    assert_between(seconds_left(here), 99, 101);
    assert_int_equal(cup_set(cup, "W1-1").deadline_ms, entry_of(here)->deadline_ms);

    RUN_UNTIL(cup->world, waits_for(here, WAIT_NO_MORE), 101);
    assert_string_equal(last_notice(here), "P1 did not come in time, and lost W1-1.");
    assert_int_equal(entry_of(here)->place, 1);
    cup_close(cup);
}

TEST(one_who_is_in_another_set_sees_the_same_timer_and_is_fetched_after_it) {
    Cup *cup = cup_create(4, 2, PLAN(.no_show_seconds = 120));
    Actor *busy = cup_enter(cup, 1, CAST(0)), *idle = cup_enter(cup, 2, CAST(0));
    ASK(busy, JOIN, Join, "den");
    ASK(busy, READY, Ready, true);
    ACTOR(cup->world, .name = "Sam", .room = "den", .brain = BRAIN_CHAINS);
    run_to_first_lock(cup->world, "den");
    cup_do(cup, VERB(START));
    assert_true(waits_for(busy, WAIT_YOU) && waits_for(idle, WAIT_OPPONENT));
    assert_int_equal(entry_of(busy)->deadline_ms, entry_of(idle)->deadline_ms);
    cup_run_to_play(cup, "W1-1");
    assert_int_equal(state_of(busy)->room.kind, ROOM_TOURNAMENT);
    cup_close(cup);
}

TEST(with_nobody_there_a_tournament_still_ends) {
    Cup *cup = cup_create(5, 4, PLAN(.no_show_seconds = 10));
    world_run(cup->world, 3600 * SECOND);
    cup_do(cup, VERB(START));
    world_run(cup->world, 9 * SECOND);
    assert_int_equal(cup_set(cup, "W1-1").state, MATCH_WAITING);
    RUN_UNTIL(cup->world, cup_info(cup).state == TOURNAMENT_FINISHED, 3);
    assert_int_equal(cup_set(cup, "W1-1").winner, ENTRANT_NOBODY);
    assert_int_equal(server_metrics(cup->world->server)->skipped_ticks, 0);
    world_run(cup->world, SECOND);
    assert_true(server_deadline(cup->world->server) == NEVER);
    cup_close(cup);
}

TEST(a_final_that_both_miss_has_no_winner_until_the_referee_gives_it_one) {
    Cup *cup = cup_create(18, 2, PLAN(.no_show_seconds = 10));
    cup_do(cup, VERB(START));
    RUN_UNTIL(cup->world, cup_info(cup).state == TOURNAMENT_FINISHED, 60);
    assert_int_equal(cup_set(cup, "W1-1").winner, ENTRANT_NOBODY);
    cup_do(cup, VERB(REOPEN, .set = "W1-1"));
    cup_do(cup, VERB(AWARD, .set = "W1-1", .name = "P2"));
    assert_int_equal(cup_entrant(cup, 2).standing.place, 1);
    cup_close(cup);
}

static void expect_idle_set_to_go_to(int winner, int second_seeds_wins) {
    Cup *cup = cup_create(19, 2, PLAN(0));
    Actor *idle[2];
    for (int side = 0; side < 2; side++)
        idle[side] = ACTOR(cup->world, .room = cup->entrants[side].pass, .unready = true);
    cup_do(cup, VERB(START));
    cup_do(cup, VERB(SCORE, .set = "W1-1", .wins = {0, second_seeds_wins}));
    RUN_UNTIL(cup->world, cup_info(cup).state == TOURNAMENT_FINISHED, 600);
    world_run(cup->world, 5 * SECOND);
    assert_int_equal(idle[0]->counts[MESSAGE_RESULT], 5);
    assert_string_equal(LATEST(idle[1], SET_RESULT, set_result)->winner,
                        cup->entrants[winner].name);
    assert_contains(last_notice(idle[1]), "After 5 drawn rounds in a row");

    world_kill(cup->world, 0);
    world_start(cup->world);
    assert_int_equal(cup_set(cup, "W1-1").winner, winner);
    assert_int_equal(cup_last_act(cup).role, ROLE_SERVER);
    cup_check_records(cup);
    cup_close(cup);
}

TEST(five_draws_in_a_row_give_a_set_to_the_leader_or_else_the_better_seed) {
    expect_idle_set_to_go_to(0, 0);
    expect_idle_set_to_go_to(1, 1);
}

TEST(nobody_takes_or_claims_an_entrants_name) {
    Cup *cup = cup_create(6, 2, PLAN(0));
    World *world = cup->world;
    Actor *squatter = BARE(world, .name = "Ann");
    cup_do(cup, VERB(ADD, .name = "Ann"));
    ASK(squatter, CLAIM, Claim, {true, {1}});
    actor_expect_error(squatter, ERROR_NAME_TAKEN, "kept for an entrant of Cup");
    actor_expect_error(BARE(world, .name = "ｐ2"), ERROR_NAME_TAKEN, "kept for an entrant");
    Actor *sam = BARE(world, .name = "Sam");
    ASK(sam, RENAME, Rename, "P1");
    actor_expect_error(sam, ERROR_NAME_TAKEN, "kept for an entrant");

    Actor *ann = cup_enter(cup, 3, CAST(.name = "Other", .address = "203.0.113.9"));
    assert_string_equal(state_of(ann)->name, "Ann");
    actor_expect_error(squatter, ERROR_REPLACED, "has come by their link");
    cup_do(cup, VERB(CANCEL));
    assert_true(waits_for(ann, WAIT_NO_MORE));
    assert_string_equal(LATEST(BARE(world, .name = "P1"), WELCOME, welcome)->name, "P1");
    cup_close(cup);
}

TEST(a_pass_gives_a_claimed_name_but_not_its_claim) {
    Cup *cup = cup_create(7, 2, PLAN(0));
    Secret secret = claimed_before(cup->world, "P1", 1800);
    Actor *owner = cup_enter(cup, 1, CAST(.secret = secret));
    assert_true(state_of(owner)->flags & PLAYER_CLAIMED);
    Actor *over_http = cup_enter(cup, 1, CAST(.address = "203.0.113.9"));
    assert_string_equal(state_of(over_http)->name, "P1");
    assert_false(state_of(over_http)->flags & PLAYER_CLAIMED);
    assert_string_equal(state_of(owner)->closed_code, "replaced");
    cup_close(cup);
}

TEST(a_lost_link_gets_one_pause_and_no_round_starts_without_its_player) {
    Cup *cup = cup_create(8, 2, PLAN(.bracket.first_to = 5, .no_show_seconds = 300));
    World *world = cup->world;
    Actor *ann = cup_enter(cup, 1, CHAINER), *bob = cup_enter(cup, 2, CAST(0));
    cup_do(cup, VERB(START));
    Room *room = cup_run_to_play(cup, "W1-1");
    cut_link(ann, true);
    RUN_UNTIL(world, waits_for(bob, WAIT_LOST_LINK), 4);
    Tick paused_at = room->live->round.boards[1].tick;
    world_run(world, 15 * SECOND);
    assert_int_equal(room->live->round.boards[1].tick, paused_at);
    assert_between(seconds_left(bob), 14, 16);
    cut_link(ann, false);
    RUN_UNTIL(world, room->live->round.boards[1].tick > paused_at + 30, 15);

    cut_link(ann, true);
    RUN_UNTIL(world, bob->counts[MESSAGE_RESULT] == 1, 20);
    assert_false(room_is_held(room, HOLD_LINK));
    world_run(world, 45 * SECOND);
    assert_int_equal(bob->counts[MESSAGE_RESULT], 1);
    assert_true(room->live->round.boards[1].pair_number < 6);
    assert_true(waits_for(bob, WAIT_LOST_LINK));
    cut_link(ann, false);
    RUN_UNTIL(world, waits_for(ann, WAIT_NO_MORE), 120);
    assert_false(cup_set(cup, "W1-1").forfeit);
    assert_int_equal(entry_of(ann)->place, 1);
    cup_close(cup);
}

TEST(one_whose_link_stalls_as_the_tournament_ends_is_told_when_it_clears) {
    Cup *cup = cup_create(7, 2, PLAN(.bracket.first_to = 9));
    Duel duel = start_duel(cup);
    const Player *stalled = cup_run_to_play(cup, "W1-1")->chairs[1].player;
    cut_link(duel.bob, true);
    RUN_UNTIL(cup->world, player_is_away(stalled), 10);
    cup_do(cup, VERB(AWARD, .set = "W1-1", .name = "P1"));
    world_run(cup->world, 500 * MILLISECOND);
    cut_link(duel.bob, false);
    RUN_UNTIL(cup->world, waits_for(duel.bob, WAIT_NO_MORE), 5);
    assert_int_equal(entry_of(duel.bob)->place, 2);
    assert_int_equal(counters_of(duel.bob)->resumes, 0);
    cup_close(cup);
}

TEST(one_who_never_comes_back_forfeits_after_the_no_show_time) {
    Cup *cup = cup_create(9, 2, PLAN(.no_show_seconds = 90));
    Duel duel = start_duel(cup);
    cup_run_to_play(cup, "W1-1");
    actor_kill(duel.ann);
    world_run(cup->world, 110 * SECOND);
    assert_int_equal(cup_set(cup, "W1-1").state, MATCH_PLAYING);
    RUN_UNTIL(cup->world, waits_for(duel.bob, WAIT_NO_MORE), 20);
    assert_int_equal(cup_set(cup, "W1-1").winner, 1);
    assert_true(cup_set(cup, "W1-1").forfeit);
    cup_check_records(cup);
    cup_close(cup);
}

TEST(a_player_may_wait_elsewhere_but_leaving_a_set_loses_it) {
    Cup *cup = cup_create(10, 2, PLAN(0));
    Actor *ann = cup_enter(cup, 1, CAST(0));
    cup_do(cup, VERB(START));
    client_leave(ann->client);
    world_run(cup->world, 5 * SECOND);
    assert_true(state_of(ann)->at == AT_LOBBY && waits_for(ann, WAIT_OPPONENT));
    cup_enter(cup, 2, CAST(0));
    RUN_UNTIL(cup->world, waits_for(ann, WAIT_PLAYING), 10);
    client_leave(ann->client);
    world_run(cup->world, 2 * SECOND);
    assert_int_equal(cup_set(cup, "W1-1").winner, 1);
    cup_close(cup);
}

TEST(a_crash_keeps_the_first_to_and_the_score) {
    Cup *cup = cup_create(11, 2, PLAN(.bracket.first_to = 5));
    Duel duel = start_duel(cup);
    RUN_UNTIL(cup->world, cup_set(cup, "W1-1").players[0].wins == 1, 30);
    SetRow before = cup_set(cup, "W1-1");
    world_kill(cup->world, 0);
    world_run(cup->world, 10 * SECOND);
    world_start(cup->world);
    RUN_UNTIL(cup->world, duel.bob->counts[MESSAGE_RESULT] == 2, 30);
    assert_int_equal(state_of(duel.bob)->result.seats[0].wins, 2);
    RUN_UNTIL(cup->world, waits_for(duel.bob, WAIT_NO_MORE), 60);
    assert_int_equal(cup_set(cup, "W1-1").players[0].wins, 5);
    assert_string_equal(cup_set(cup, "W1-1").set_id, before.set_id);
    cup_check_records(cup);
    cup_close(cup);
}

TEST(a_result_that_was_saved_just_before_a_crash_is_in_the_bracket) {
    Cup *cup = cup_create(12, 2, PLAN(.bracket.first_to = 1));
    start_duel(cup);
    Room *room = cup_run_to_play(cup, "W1-1");
    RUN_UNTIL(cup->world, room->stage == STAGE_SAVING, 30);
    world_kill(cup->world, 1);
    world_start(cup->world);
    world_run(cup->world, 200 * MILLISECOND);
    assert_int_equal(cup_set(cup, "W1-1").winner, 0);
    assert_int_equal(world_ended_count(cup->world), 1);
    cup_check_records(cup);
    cup_close(cup);
}

TEST(a_released_client_plays_by_joining_the_pass_and_can_take_over_a_seat) {
    Cup *cup = cup_create(13, 2, PLAN(0));
    Duel duel = start_duel(cup);
    Room *room = cup_run_to_play(cup, "W1-1");
    Actor *old = BARE(cup->world, .released = true, .thin = true, .room = cup->entrants[1].pass);
    world_run(cup->world, SECOND);
    assert_string_equal(state_of(duel.bob)->closed_code, "replaced");
    assert_int_equal(LATEST(old, SNAPSHOT, snapshot)->your_seat, 1);
    assert_int_equal(LATEST(old, ROOM, room)->kind, ROOM_PUBLIC);
    assert_contains(last_notice(old), "against P1, first to 2");
    assert_string_equal(room->chairs[1].player->name, "P2");
    RUN_UNTIL(cup->world, cup_info(cup).state == TOURNAMENT_FINISHED, 120);
    assert_false(cup_set(cup, "W1-1").forfeit);
    cup_close(cup);
}

static Actor *come_back(Cup *cup, Secret token) {
    Actor *actor = BARE(cup->world, .released = true, .thin = true, .token = token);
    world_run(cup->world, SECOND);
    return actor;
}

TEST(a_released_client_that_drops_between_sets_is_still_the_entrant) {
    Cup *cup = cup_create(18, 2, PLAN(.no_show_seconds = 600));
    Actor *old = BARE(cup->world, .released = true, .thin = true, .room = cup->entrants[1].pass);
    Secret token = LATEST(old, WELCOME, welcome)->token;
    world_run(cup->world, SECOND);
    actor_kill(old);
    world_run(cup->world, SECOND);
    old = come_back(cup, token);
    assert_string_equal(LATEST(old, WELCOME, welcome)->name, "P2");
    assert_contains(last_notice(old), "checked in as seed 2");

    world_kill(cup->world, 0);
    world_start(cup->world);
    old = come_back(cup, token);
    cup_do(cup, VERB(START));
    assert_contains(last_notice(old), "Waiting for P1 to come. They forfeit in 10:00.");

    cup_do(cup, VERB(REISSUE, .name = "P2"));
    assert_string_not_equal(LATEST(come_back(cup, token), WELCOME, welcome)->name, "P2");
    world_kill(cup->world, 0);
    world_start(cup->world);
    assert_string_not_equal(LATEST(come_back(cup, token), WELCOME, welcome)->name, "P2");
    cup_close(cup);
}

TEST(a_link_that_is_issued_again_shuts_out_the_old_one_and_keeps_the_seat) {
    Cup *cup = cup_create(14, 2, PLAN(0));
    Duel duel = start_duel(cup);
    cup_run_to_play(cup, "W1-1");
    PassRow old = cup->entrants[0];
    cup_do(cup, VERB(REISSUE, .name = "p1"));
    assert_string_equal(state_of(duel.ann)->closed_code, "bad_pass");
    Actor *by_token = BARE(cup->world, .token = state_of(duel.ann)->token, .room = old.pass);
    assert_false(LATEST(by_token, WELCOME, welcome)->resumed);
    assert_int_equal(by_token->errors[ERROR_BAD_PASS], 1);

    Actor *ann = cup_enter(cup, 1, CHAINER);
    RUN_UNTIL(cup->world, waits_for(ann, WAIT_NO_MORE), 60);
    assert_int_equal(entry_of(ann)->place, 1);
    assert_false(cup_set(cup, "W1-1").forfeit);
    cup_close(cup);
}

TEST(a_link_that_is_pasted_into_chat_goes_no_further) {
    Cup *cup = cup_create(17, 2, PLAN(0));
    Actor *ann = BARE(cup->world, .name = "Ann");
    Say say = {"is this mine? http://h/t/k3v9x0a1#"};
    text_copy(say.text + strlen(say.text), PASS_SIZE, cup->entrants[0].pass + 1);
    actor_send(ann, MESSAGE_SAY, &say);
    ASK(ann, SAY, Say, "#7k3m9x2abcdefghjkmnp");
    actor_expect_error(ann, ERROR_BAD_MESSAGE, "personal link");
    assert_int_equal(ann->counts[MESSAGE_CHAT], 1);
    cup_close(cup);
}

TEST(the_start_can_drop_those_who_have_not_checked_in) {
    Cup *cup = cup_create(15, 5, PLAN(0));
    actor_kill(cup_enter(cup, 1, CAST(0)));
    world_run(cup->world, 3700 * SECOND);
    actor_kill(cup_enter(cup, 2, CAST(0)));
    world_run(cup->world, SECOND);
    cup_refuses(cup, "1 checked in", VERB(START, .drop_absent = true));
    world_kill(cup->world, 0);
    world_start(cup->world);
    Actor *last = cup_enter(cup, 5, CAST(0));
    cup_do(cup, VERB(START, .drop_absent = true));
    assert_int_equal(cup_info(cup).entrant_count, 2);
    assert_int_equal(entry_of(last)->seed, 2);
    assert_string_equal(entry_of(last)->opponent, "P2");
    assert_string_equal(state_of(cup_enter(cup, 3, CAST(0)))->closed_code, "bad_pass");
    cup_close(cup);
}

TEST(the_bracket_is_never_ahead_of_the_spectators) {
    Cup *cup = cup_create(
        16, 2, PLAN(.bracket.first_to = 1, .settings = SETTINGS_OF({"spectator_delay", 20})));
    Duel duel = start_duel(cup);
    RUN_UNTIL(cup->world, state_of(duel.ann)->has_set_result, 30);
    world_run(cup->world, 20 * SECOND);
    assert_int_equal(cup_set(cup, "W1-1").state, MATCH_PLAYING);
    assert_int_equal(cup_set(cup, "W1-1").players[0].wins, 0);
    cup_refuses(cup, "has just ended", VERB(AWARD, .set = "W1-1", .name = "P2"));
    world_run(cup->world, 2 * SECOND);
    assert_int_equal(cup_set(cup, "W1-1").winner, 0);
    cup_close(cup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_double_elimination_runs_itself_to_its_winner),
        cmocka_unit_test(the_first_to_arrive_owns_nothing_and_the_rules_are_locked),
        cmocka_unit_test(no_stranger_takes_a_no_shows_seat_and_the_timer_decides),
        cmocka_unit_test(one_who_is_in_another_set_sees_the_same_timer_and_is_fetched_after_it),
        cmocka_unit_test(with_nobody_there_a_tournament_still_ends),
        cmocka_unit_test(a_final_that_both_miss_has_no_winner_until_the_referee_gives_it_one),
        cmocka_unit_test(five_draws_in_a_row_give_a_set_to_the_leader_or_else_the_better_seed),
        cmocka_unit_test(nobody_takes_or_claims_an_entrants_name),
        cmocka_unit_test(a_pass_gives_a_claimed_name_but_not_its_claim),
        cmocka_unit_test(a_lost_link_gets_one_pause_and_no_round_starts_without_its_player),
        cmocka_unit_test(one_whose_link_stalls_as_the_tournament_ends_is_told_when_it_clears),
        cmocka_unit_test(one_who_never_comes_back_forfeits_after_the_no_show_time),
        cmocka_unit_test(a_player_may_wait_elsewhere_but_leaving_a_set_loses_it),
        cmocka_unit_test(a_crash_keeps_the_first_to_and_the_score),
        cmocka_unit_test(a_result_that_was_saved_just_before_a_crash_is_in_the_bracket),
        cmocka_unit_test(a_released_client_plays_by_joining_the_pass_and_can_take_over_a_seat),
        cmocka_unit_test(a_released_client_that_drops_between_sets_is_still_the_entrant),
        cmocka_unit_test(a_link_that_is_issued_again_shuts_out_the_old_one_and_keeps_the_seat),
        cmocka_unit_test(a_link_that_is_pasted_into_chat_goes_no_further),
        cmocka_unit_test(the_start_can_drop_those_who_have_not_checked_in),
        cmocka_unit_test(the_bracket_is_never_ahead_of_the_spectators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
