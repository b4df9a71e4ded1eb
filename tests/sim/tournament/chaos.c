#include "tests/sim/tournament/chaos.h"

ChaosTally chaos_tally;

static int draw(Evening *evening, int limit) {
    return random_below(&evening->random, limit);
}

static SetRow set_at(const Cup *cup, int index) {
    SetRow row;
    tournament_describe_set(tournaments_find(cup->world->server, cup->id), index, &row);
    return row;
}

/* The last verb is left to the host, since the answer to it must not be lost. */
static const int32_t VERBS[] = {VERB_HOLD,       VERB_RELEASE,   VERB_SCORE,  VERB_VOID_ROUND,
                                VERB_AWARD,      VERB_REOPEN,    VERB_REOPEN, VERB_FEATURE,
                                VERB_DISQUALIFY, VERB_REINSTATE, VERB_REISSUE};

static TournamentCommand random_command(Evening *evening, int32_t verb) {
    Cup *cup = evening->cup;
    TournamentCommand command = {.verb = verb};
    for (int side = 0; side < 2; side++) command.wins[side] = draw(evening, 3);
    SetRow row = set_at(cup, draw(evening, cup_info(cup).set_count));
    TEXT_COPY(command.set, row.label);
    TEXT_COPY(command.name, cup->entrants[draw(evening, cup->entrant_count)].name);
    return command;
}

void evening_act_as_host(Evening *evening) {
    Cup *cup = evening->cup;
    int32_t verb = VERBS[draw(evening, COUNT_OF(VERBS))];
    for (int attempt = 0; attempt < 8; attempt++) {
        if (!cup_begin(cup, random_command(evening, verb))) continue;
        chaos_tally.host_acts++;
        /* Whoever asked for a new pass would ask again if no answer came. */
        if (verb != VERB_REISSUE && draw(evening, 2)) return;
        int acts = cup_info(cup).act_count;
        while (!list_is_empty(&cup->world->jobs)) world_finish_job(cup->world);
        assert_true(cup->is_answered && cup->done.saved);
        evening->answered_acts = acts;
        return;
    }
}

void evening_act_as_referee(Evening *evening) {
    TournamentCommand command = random_command(evening, VERBS[draw(evening, COUNT_OF(VERBS) - 1)]);
    visit_command(&evening->page, &command);
}

void evening_trouble_an_entrant(Evening *evening) {
    Actor **actor = &evening->actors[draw(evening, evening->cup->entrant_count)];
    if (!*actor) return;
    switch (draw(evening, 3)) {
    case 0: actor_lose_link(*actor); break;
    case 1: client_leave((*actor)->client); break;
    default: actor_kill(*actor), *actor = NULL; break;
    }
}

static void dismiss_referee(Evening *evening) {
    chaos_tally.referee_acts += evening->referee->counts[MESSAGE_COMMAND_DONE];
    visit_end(&evening->page);
    actor_kill(evening->referee);
    evening->referee = NULL;
}

void evening_bring_back_the_lost(Evening *evening) {
    Cup *cup = evening->cup;
    for (int i = 0; i < cup->entrant_count; i++) {
        Actor **actor = &evening->actors[i];
        if (*actor && state_of(*actor)->link != LINK_CLOSED) continue;
        if (*actor) actor_kill(*actor);
        *actor =
            cup_enter(cup, i + 1,
                      CAST(.weather = LAG(draw(evening, 80)), .websocket = i % 2, .forgets = true));
    }
    if (evening->referee && state_of(evening->referee)->link != LINK_CLOSED) return;
    if (evening->referee) dismiss_referee(evening);
    evening->referee =
        cup_open_page(cup, &evening->page, CAST(.weather = LAG(30), .websocket = true));
    visit_follow(&evening->page, cup->id, cup->referee);
}

void evening_begin(Evening *evening, Cup *cup, Format format, uint64_t seed) {
    *evening = (Evening){.cup = cup, .random = {seed}, .failed_jobs = cup->world->failed_jobs};
    cup->world->keeps_told = true;
    TournamentPlan plan = {.bracket = {format, 1 + draw(evening, 2)}, .no_show_seconds = 20};
    if (!format_is_elimination(format) && draw(evening, 2)) plan.bracket.top_cut = 2;
    cup_hold(cup, 3 + draw(evening, MOST_ENTRANTS - 2), plan);
    evening_bring_back_the_lost(evening);
    cup_do(cup, VERB(START));
}

/* A set that the disk refused is missing for good, and the bracket goes on without it. */
static void check_bracket(const Evening *evening) {
    if (evening->cup->world->failed_jobs > evening->failed_jobs) return;
    cup_check_records(evening->cup);
    chaos_tally.brackets_checked++;
}

void evening_restart(Evening *evening) {
    World *world = evening->cup->world;
    world->disk_fails = false;
    if (draw(evening, 3)) {
        if (draw(evening, 2))
            for (Micros end = world->now + 10 * SECOND;
                 list_is_empty(&world->jobs) && world->now < end;)
                world_step(world, end);
        chaos_tally.kills++;
        chaos_tally.kills_in_a_save += !list_is_empty(&world->jobs);
        world_kill(world, draw(evening, 3));
    } else {
        assert_int_equal(world_stop(world, server_suspend), 0);
        chaos_tally.suspends++;
    }
    world->server_paused_until = 0;
    world_run(world, draw(evening, 5000) * MILLISECOND);
    world_start(world);
    assert_true(cup_info(evening->cup).act_count >= evening->answered_acts);
    /* The disk stays as the last server left it, while the next takes its first look. */
    world->disk_hangs = true;
    world_run(world, 120 * MILLISECOND);
    check_bracket(evening);
    world->disk_hangs = false;
}

bool evening_has_finished(Evening *evening) {
    Cup *cup = evening->cup;
    if (cup_info(cup).state == TOURNAMENT_FINISHED) return true;
    evening_bring_back_the_lost(evening);
    for (int set = 0; set < cup_info(cup).set_count; set++) {
        SetRow row = set_at(cup, set);
        TournamentCommand release = VERB(RELEASE);
        TEXT_COPY(release.set, row.label);
        if (row.state == MATCH_HELD && !cup_begin(cup, release)) fail_msg("%s", cup->refusal.text);
    }
    return false;
}

void evening_end(Evening *evening) {
    Cup *cup = evening->cup;
    /* Long enough for a client to notice a dead link, and to come back. */
    world_run(cup->world, 30 * SECOND);
    evening_bring_back_the_lost(evening);
    world_run(cup->world, 2 * SECOND);
    assert_int_equal(cup_info(cup).state, TOURNAMENT_FINISHED);
    check_bracket(evening);
    cup_check_view(cup, &evening->page.followed);
    dismiss_referee(evening);
    for (int i = 0; i < cup->entrant_count; i++) {
        Actor **actor = &evening->actors[i];
        assert_true(waits_for(*actor, WAIT_NO_MORE));
        assert_int_equal(entry_of(*actor)->place, cup_entrant(cup, i + 1).standing.place);
        actor_kill(*actor);
        *actor = NULL;
    }
    chaos_tally.evenings++;
}

static void check_round(Database *database, const Result *told) {
    if (!told->saved) return;
    chaos_tally.rounds++;
    assert_int_equal(database_number(database,
                                     "SELECT count(*) FROM rounds WHERE id = ? AND ticks = ? AND "
                                     "ifnull(winner, -1) = ?",
                                     VALUES(SQL_TEXT(told->round_id), SQL_INT(told->ticks),
                                            SQL_INT(told->winner))),
                     1);
}

/* Only a verdict that follows the referee's act may change a set from what its players heard. */
static void check_set(Database *database, const SetResult *told) {
    if (!told->winner[0] || !told->saved) return;
    chaos_tally.sets++;
    Row row = database_select(database,
                              "SELECT ifnull(name, '') FROM sets LEFT JOIN set_seats "
                              "ON set_number = number AND seat = winner WHERE id = ?",
                              VALUES(SQL_TEXT(told->set_id)));
    char stored[NAME_SIZE], expected[NAME_SIZE];
    assert_true(row_next(&row));
    ROW_TEXT(&row, stored);
    assert_false(row_next(&row));

    TEXT_COPY(expected, told->winner);
    row = database_select(database,
                          "SELECT name, (SELECT role FROM tournament_lines WHERE kind != 'verdict' "
                          "  AND tournament = verdict.tournament AND number < verdict.number "
                          "  ORDER BY number DESC) "
                          "FROM tournament_lines AS verdict WHERE kind = 'verdict' AND set_id = ? "
                          "ORDER BY number",
                          VALUES(SQL_TEXT(told->set_id)));
    while (row_next(&row)) {
        ROW_TEXT(&row, expected);
        int role = row_int(&row);
        assert_true(role == ROLE_HOST || role == ROLE_REFEREE);
    }
    assert_string_equal(stored, expected);
    chaos_tally.overruled += strcmp(stored, told->winner) != 0;
}

void chaos_check_what_was_told(const Cup *cup) {
    const World *world = cup->world;
    database_begin(cup->database, READING);
    for (int i = 0; i < told_round_count(world); i++)
        check_round(cup->database, told_round(world, i));
    for (int i = 0; i < told_set_count(world); i++) check_set(cup->database, told_set(world, i));
    assert_true(database_end(cup->database, NULL));
}
