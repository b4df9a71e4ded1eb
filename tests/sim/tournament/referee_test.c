/* The acts of a referee and an organiser, and what followers see of them. */
#include <stdio.h>
#include <stdlib.h>

#include "client/play/visit_tournament.h"
#include "server/core/room/set_control.h"
#include "tests/sim/tournament/cup.h"

/* Returns whether it was done. */
static bool send_command(Cup *cup, Visit *visit, TournamentCommand command) {
    visit_take_news(visit);
    visit_command(visit, &command);
    world_run(cup->world, 500 * MILLISECOND);
    return visit_take_news(visit) & NEWS_COMMAND_DONE;
}

TEST(a_set_that_is_held_for_the_stream_waits_with_no_timer) {
    Cup *cup = cup_create(1, 2, PLAN(.no_show_seconds = 10));
    cup_refuses(cup, "has not started", VERB(HOLD, .set = "W1-1"));
    cup_do(cup, VERB(START));
    cup_do(cup, VERB(HOLD, .set = "w1-1"));
    world_run(cup->world, 30 * SECOND);
    Actor *ann = cup_enter(cup, 1, CAST(0)), *bob = cup_enter(cup, 2, CAST(0));
    world_run(cup->world, 30 * SECOND);
    assert_int_equal(cup_set(cup, "W1-1").state, MATCH_HELD);
    assert_true(waits_for(ann, WAIT_REFEREE) && !state_of(ann)->has_round);
    cup_do(cup, VERB(RELEASE, .set = "W1-1"));
    assert_string_equal(last_notice(bob), "The host released W1-1.");

    Room *room = cup_run_to_play(cup, "W1-1");
    cup_do(cup, VERB(HOLD, .set = "W1-1"));
    Tick held_at = room->live->round.boards[0].tick;
    world_stop(cup->world, server_suspend);
    world_start(cup->world);
    world_run(cup->world, 100 * SECOND);
    assert_int_equal(live_round_in(cup->world, cup_set(cup, "W1-1").room)->round.boards[0].tick,
                     held_at);
    cup_do(cup, VERB(RELEASE, .set = "W1-1"));
    RUN_UNTIL(cup->world, waits_for(ann, WAIT_NO_MORE), 60);
    cup_close(cup);
}

TEST(a_round_can_be_struck_out_and_a_score_set) {
    Cup *cup = cup_create(2, 2, PLAN(.bracket.first_to = 3));
    cup_do(cup, VERB(START));
    cup_refuses(cup, "is not being played", VERB(VOID_ROUND, .set = "W1-1"));
    cup_refuses(cup, "cannot stand at 4-0", VERB(SCORE, .set = "W1-1", .wins = {4, 0}));
    cup_refuses(cup, "cannot stand at 3-3", VERB(SCORE, .set = "W1-1", .wins = {3, 3}));
    cup_do(cup, VERB(SCORE, .set = "W1-1", .wins = {0, 2}));
    cup_enter(cup, 1, CAST(0));
    Actor *bob = cup_enter(cup, 2, CAST(0));
    RUN_UNTIL(cup->world, cup_set(cup, "W1-1").players[0].wins == 1, 30);
    cup_do(cup, VERB(VOID_ROUND, .set = "W1-1"));
    assert_contains(last_notice(bob), "struck out the latest round of W1-1, at 0-2");
    assert_int_equal(state_of(bob)->room.members[0].wins, 0);
    assert_int_equal(cup_last_act(cup).verb, VERB_VOID_ROUND);

    cup_do(cup, VERB(SCORE, .set = "W1-1", .wins = {1, 3}));
    assert_int_equal(cup_set(cup, "W1-1").winner, 1);
    assert_string_equal(state_of(bob)->set_result.winner, "P2");
    cup_check_records(cup);
    cup_close(cup);
}

TEST(reopening_says_what_it_undoes_and_then_undoes_it) {
    Cup *cup = cup_create(3, 4, PLAN(.bracket.first_to = 1));
    Actor *first = cup_enter(cup, 1, CAST(0));
    cup_enter(cup, 4, CAST(0));
    cup_enter(cup, 3, CAST(0));
    cup_do(cup, VERB(START));
    cup_refuses(cup, "not yet known", VERB(AWARD, .set = "W2-1", .name = "P1"));
    cup_refuses(cup, "P1 does not play in W1-2", VERB(AWARD, .set = "W1-2", .name = "P1"));
    cup_refuses(cup, "no result to take back", VERB(REOPEN, .set = "W1-2"));
    cup_do(cup, VERB(AWARD, .set = "W1-2", .name = "P3"));
    cup_run_to_play(cup, "W2-1");

    cup_do(cup, VERB(REOPEN, .set = "W1-1", .dry_run = true));
    assert_int_equal(cup->done.undone_count, 1);
    assert_string_equal(cup->done.undone[0].label, "W2-1");
    assert_int_equal(cup_set(cup, "W2-1").state, MATCH_PLAYING);
    cup_do(cup, VERB(REOPEN, .set = "W1-1"));
    assert_int_equal(state_of(first)->set_result.ending, ENDING_VOID);
    assert_int_equal(cup_set(cup, "W2-1").players[0].entrant, ENTRANT_UNKNOWN);
    assert_int_equal(cup_set(cup, "W1-1").players[0].wins, 0);
    cup_check_records(cup);
    RUN_UNTIL(cup->world, waits_for(first, WAIT_NO_MORE), 90);
    assert_int_equal(entry_of(first)->place, 1);
    cup_check_records(cup);
    cup_close(cup);
}

TEST(disqualifying_ends_the_set_in_play_and_all_that_remains) {
    Cup *cup = cup_create(4, 2, PLAN(.bracket.format = FORMAT_DOUBLE));
    Actor *ann = cup_enter(cup, 1, CAST(0)), *bob = cup_enter(cup, 2, CAST(0));
    cup_do(cup, VERB(START));
    cup_run_to_play(cup, "W1-1");
    cup_do(cup, VERB(DISQUALIFY, .name = "P1"));
    assert_int_equal(state_of(ann)->set_result.ending, ENDING_AWARDED);
    assert_true(waits_for(ann, WAIT_NO_MORE) && entry_of(bob)->place == 1);
    assert_true(cup_entrant(cup, 1).flags & ENTRANT_DISQUALIFIED);
    cup_check_records(cup);
    cup_do(cup, VERB(REINSTATE, .name = "P1"));
    RUN_UNTIL(cup->world, cup_info(cup).state == TOURNAMENT_FINISHED, 200);
    assert_int_equal(cup_entrant(cup, 1).standing.place, 1);
    cup_check_records(cup);
    cup_close(cup);
}

TEST(a_verdict_stands_over_a_forfeit_that_is_not_yet_saved) {
    Cup *cup = cup_create(4, 2, PLAN(.bracket.first_to = 2));
    Actor *ann = cup_enter(cup, 1, CAST(0)), *bob = cup_enter(cup, 2, CAST(0));
    cup_do(cup, VERB(START));
    Room *room = cup_run_to_play(cup, "W1-1");
    client_leave(bob->client);
    RUN_UNTIL(cup->world, !room->chairs[1].player, 2);
    assert_false(set_record(room)->has_ended);
    cup_do(cup, VERB(DISQUALIFY, .name = "P1"));
    world_run(cup->world, 5 * SECOND);
    assert_string_equal(state_of(ann)->set_result.winner, "P2");
    cup_check_records(cup);
    cup_close(cup);
}

TEST(only_the_referees_link_acts_and_sees_who_is_lagging) {
    Cup *cup = cup_create(5, 2, PLAN(.bracket.first_to = 9));
    Visit referee, fan;
    cup_open_page(cup, &referee, CAST(.name = "Ref"));
    Actor *fans = cup_open_page(cup, &fan, CAST(.name = "Fan"));
    visit_follow(&referee, cup->id, cup->referee);
    visit_follow(&fan, cup->id, "");
    Actor *ann = cup_enter(cup, 1, CAST(.brain = BRAIN_CHAINS, .weather = LAG(120)));
    cup_enter(cup, 2, CHAINER);
    TournamentCommand by_entrant = VERB(START);
    TEXT_COPY(by_entrant.pass, cup->entrants[0].pass);
    assert_false(send_command(cup, &fan, by_entrant));
    assert_string_equal(fan.refusal.code, "bad_pass");
    assert_false(send_command(cup, &referee, VERB(ORGANISER, .name = "Me")));
    assert_true(send_command(cup, &referee, VERB(START)));
    assert_string_equal(last_notice(ann), "The referee started the tournament.");

    cup_run_to_play(cup, "W1-1");
    ann->up.blocked = true;
    world_run(cup->world, 1200 * MILLISECOND);
    ann->up.blocked = false;
    world_run(cup->world, 3 * SECOND);
    const LinkRow *links = referee.followed.links;
    assert_true(links[0].late_inputs > 0 && links[0].round_trip_ms >= 120);
    assert_true(links[1].late_inputs == 0 && links[1].round_trip_ms >= 0);
    assert_true(links[1].round_trip_ms < 40);
    assert_int_equal(fans->counts[MESSAGE_LINKS], 0);

    assert_true(send_command(cup, &referee, VERB(REISSUE)));
    assert_true(tournament_view_may_referee(&referee.followed));
    cup_do(cup, VERB(REISSUE));
    assert_false(tournament_view_may_referee(&referee.followed));
    assert_false(send_command(cup, &referee, VERB(CANCEL)));
    visit_end(&referee);
    visit_end(&fan);
    cup_close(cup);
}

TEST(an_organiser_creates_one_over_the_wire_and_others_sign_up) {
    Cup *cup = cup_open(6);
    cup_do(cup, VERB(ORGANISER, .name = "Mika"));
    TournamentCommand create = VERB(CREATE, .plan = {"Friday", {.first_to = 2}, .sign_up = true});
    TEXT_COPY(create.pass, cup->done.pass);
    world_kill(cup->world, 0);
    world_start(cup->world);
    Visit desk, guest;
    cup_open_page(cup, &desk, CAST(.name = "Mika"));
    cup_open_page(cup, &guest, CAST(.name = "Sam"));

    PlayerName *names = allocate((MAX_ENTRANTS + 1) * sizeof *names);
    for (int i = 0; i <= MAX_ENTRANTS; i++) snprintf(names[i].name, NAME_SIZE, "選手%d", i);
    visit_draft(&desk, names, MAX_ENTRANTS + 1);
    assert_false(send_command(cup, &desk, create));
    visit_draft(&desk, (PlayerName[]){{"Ann"}, {"ANN"}}, 2);
    assert_false(send_command(cup, &desk, create));
    assert_contains(desk.refusal.text, "Entrant 2: ANN looks like Ann");
    assert_int_equal(tournaments_count(cup->world->server), 0);
    visit_draft(&desk, names, MAX_ENTRANTS - 1);
    free(names);
    assert_true(send_command(cup, &desk, create));
    const PassRow *passes;
    assert_int_equal(visit_passes(&desk, &passes), MAX_ENTRANTS - 1);
    TEXT_COPY(cup->id, desk.command_done.tournament);
    visit_follow(&desk, cup->id, create.pass);
    visit_follow(&guest, cup->id, "");

    assert_false(send_command(cup, &guest, VERB(SIGN_UP, .name = "Mika")));
    assert_false(send_command(cup, &guest, VERB(SIGN_UP, .name = "Admin")));
    assert_true(send_command(cup, &guest, VERB(SIGN_UP, .name = "Sam")));
    assert_int_equal(visit_passes(&guest, &passes), 1);
    Join join = {0};
    TEXT_COPY(join.room, passes->pass);
    client_join(guest.client, &join);
    assert_false(send_command(cup, &guest, VERB(SIGN_UP, .name = "Late")));
    assert_contains(guest.refusal.text, "at most 512");
    assert_int_equal(visit_entry(&guest)->seed, MAX_ENTRANTS);

    assert_true(send_command(cup, &desk, VERB(REMOVE, .name = "選手3")));
    assert_true(send_command(cup, &desk, VERB(START)));
    assert_true(send_command(cup, &desk, VERB(DISQUALIFY, .name = "選手1")));
    world_run(cup->world, SECOND);
    cup_check_view(cup, &desk.followed);
    cup_check_view(cup, &guest.followed);
    visit_ask_tournaments(&desk, 0, create.pass);
    cup_do(cup, VERB(DISQUALIFY, .name = "Sam"));
    assert_string_equal(desk.tournaments.tournaments[0].title, "Friday");
    cup_do(cup, VERB(REVOKE, .name = "mika"));
    assert_false(send_command(cup, &desk, VERB(CANCEL)));
    visit_end(&desk);
    visit_end(&guest);
    cup_close(cup);
}

TEST(an_overlay_follows_the_featured_set_through_a_restart) {
    Cup *cup = cup_create(7, 4, PLAN(0));
    Visit overlay;
    Actor *screen = cup_open_page(cup, &overlay, CAST(.name = "OBS"));
    visit_follow(&overlay, cup->id, "");
    visit_watch_featured(&overlay);
    for (int seed = 1; seed <= 4; seed++) cup_enter(cup, seed, CAST(0));
    cup_do(cup, VERB(START));
    RUN_UNTIL(cup->world, state_of(screen)->has_round, 10);
    assert_string_equal(state_of(screen)->room.title, "Cup W1-2");
    cup_do(cup, VERB(FEATURE, .set = "W1-1"));
    assert_string_equal(state_of(screen)->room.title, "Cup W1-1");
    world_kill(cup->world, 0);
    world_start(cup->world);
    RUN_UNTIL(cup->world, strcmp(state_of(screen)->room.title, "Cup W2-1") == 0, 90);
    RUN_UNTIL(cup->world, overlay.followed.info.state == TOURNAMENT_FINISHED, 90);
    world_run(cup->world, SECOND);
    cup_check_view(cup, &overlay.followed);
    assert_string_equal(overlay.followed.sets[2].set_id, state_of(screen)->set_result.set_id);
    visit_end(&overlay);
    cup_close(cup);
}

TEST(acts_on_a_failing_disk_are_in_force_and_saved_once_it_is_back) {
    Cup *cup = cup_create(8, 4, PLAN(0));
    cup->world->disk_fails = true;
    cup_do(cup, VERB(START));
    assert_false(cup->done.saved);
    cup_do(cup, VERB(AWARD, .set = "W1-1", .name = "P4"));
    cup->world->disk_fails = false;
    world_run(cup->world, 3 * SECOND);
    world_kill(cup->world, 0);
    world_start(cup->world);
    assert_int_equal(cup_set(cup, "W1-1").winner, 3);
    assert_int_equal(cup_info(cup).act_count, 3);
    cup_close(cup);
}

TEST(a_plan_that_will_not_do_is_refused_and_there_are_only_so_many) {
    Cup *cup = cup_open(9);
    TournamentCommand create = VERB(CREATE, .plan = {"Cup", {.first_to = 2}});
    static const struct {
        NamedValue setting;
        const char *words;
    } REFUSED[] = {{{"players", 4}, "have 2 players"},
                   {{"rated", 1}, "not rated"},
                   {{"first_to", 7}, "its own first-to"},
                   {{"colours", 9}, "colours must be"}};
    for (int i = 0; i < COUNT_OF(REFUSED); i++) {
        TournamentCommand changed = create;
        changed.plan.settings = (SettingList){1, {REFUSED[i].setting}};
        cup_refuses(cup, REFUSED[i].words, changed);
    }
    for (int i = 0; i < MAX_LIVE_TOURNAMENTS; i++) cup_do(cup, create);
    cup_refuses(cup, "At most 32", create);
    cup_refuses(cup, "at least 2 entrants", VERB(START));
    for (int i = 0; i < KEPT_PAST_TOURNAMENTS + 5; i++) {
        cup_do(cup, VERB(CANCEL));
        cup_do(cup, create);
    }
    assert_int_equal(tournaments_count(cup->world->server),
                     MAX_LIVE_TOURNAMENTS + KEPT_PAST_TOURNAMENTS);
    world_kill(cup->world, 0);
    world_start(cup->world);
    assert_int_equal(tournaments_count(cup->world->server),
                     MAX_LIVE_TOURNAMENTS + KEPT_PAST_TOURNAMENTS);
    cup_close(cup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_that_is_held_for_the_stream_waits_with_no_timer),
        cmocka_unit_test(a_round_can_be_struck_out_and_a_score_set),
        cmocka_unit_test(reopening_says_what_it_undoes_and_then_undoes_it),
        cmocka_unit_test(disqualifying_ends_the_set_in_play_and_all_that_remains),
        cmocka_unit_test(a_verdict_stands_over_a_forfeit_that_is_not_yet_saved),
        cmocka_unit_test(only_the_referees_link_acts_and_sees_who_is_lagging),
        cmocka_unit_test(an_organiser_creates_one_over_the_wire_and_others_sign_up),
        cmocka_unit_test(an_overlay_follows_the_featured_set_through_a_restart),
        cmocka_unit_test(acts_on_a_failing_disk_are_in_force_and_saved_once_it_is_back),
        cmocka_unit_test(a_plan_that_will_not_do_is_refused_and_there_are_only_so_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
