#include "tests/sim/tournament/cup.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/store/sql/rooms.h"
#include "server/store/sql/sets.h"
#include "server/store/sql/tournaments.h"
#include "server/store/sqlite/database_file.h"
#include "server/store/sqlite/schema.h"
#include "tests/support/folder.h"

static void commit(Database *database) {
    Problem problem;
    if (!database_end(database, &problem)) fail_msg("%s", problem.text);
}

static void store_job(World *world, Job *job) {
    Database *database = world->store;
    database_begin(database, WRITING);
    if (job->kind == JOB_SAVE_ROUND) {
        /* The ratings stay those that the simulated disk gave, which has the accounts. */
        RoundRecord record = job->round;
        sets_save(database, &record, job->unix_seconds);
    }
    if (job->kind == JOB_SAVE_JOURNAL)
        tournaments_save_journal(database, &job->journal, job->unix_seconds);
    if (job->kind == JOB_SAVE_ORGANISER)
        tournaments_save_organiser(database, &job->organiser, job->unix_seconds);
    rooms_save(database, &job->room, job->unix_seconds);
    commit(database);
}

static void restore_organiser(void *server, const OrganiserRecord *organiser) {
    server_restore_organiser(server, organiser);
}

static void restore_tournament(void *server, const Journal *journal) {
    server_restore_tournament(server, journal);
}

static void load_store(World *world) {
    database_begin(world->store, WRITING);
    sets_abandon_running(world->store);
    tournaments_load(world->store, &(StoreLoader){.context = world->server,
                                                  .organiser = restore_organiser,
                                                  .tournament = restore_tournament});
    commit(world->store);
}

Cup *cup_open(uint64_t seed) {
    Cup *cup = allocate(sizeof *cup);
    Path folder = temporary_folder();
    assert_true(database_file_create(folder.text, NULL, NULL));
    cup->database = schema_open(folder.text, NULL);
    assert_true(schema_migrate(cup->database, MIGRATIONS, NULL));
    database_begin(cup->database, SETTING_UP);
    database_script(cup->database, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    commit(cup->database);
    cup->world = checked_world(seed);
    cup->world->store = cup->database;
    cup->world->store_job = store_job;
    cup->world->load_store = load_store;
    return cup;
}

void cup_close(Cup *cup) {
    world_destroy(cup->world);
    database_close(cup->database);
    free(cup);
}

static void take_answer(void *context, const CommandResult *result) {
    Cup *cup = context;
    cup->is_answered = true;
    cup->done = result->done;
    if (result->done.verb == VERB_CREATE) TEXT_COPY(cup->id, result->done.tournament);
    if (result->done.tournament[0] && result->done.pass[0])
        TEXT_COPY(cup->referee, result->done.pass);
    for (const PassRow *row = result->passes;
         result->pass_count && row < result->passes + result->pass_count; row++) {
        int at = 0;
        while (at < cup->entrant_count && strcmp(cup->entrants[at].name, row->name) != 0) at++;
        cup->entrants[at] = *row;
        cup->entrant_count = max_int(cup->entrant_count, at + 1);
    }
}

static bool begin(Cup *cup, TournamentCommand command, EntrantNames names) {
    TEXT_COPY(command.tournament, cup->id);
    cup->is_answered = false;
    world_enter_server(cup->world);
    bool is_accepted = tournaments_command(cup->world->server, &command, names,
                                           (CommandAnswer){take_answer, cup}, &cup->refusal);
    world_leave_server(cup->world);
    return is_accepted;
}

bool cup_begin(Cup *cup, TournamentCommand command) {
    return begin(cup, command, (EntrantNames){0});
}

static void await_answer(Cup *cup, bool is_accepted) {
    if (!is_accepted) fail_msg("%s", cup->refusal.text);
    RUN_UNTIL(cup->world, cup->is_answered, 10);
    world_run(cup->world, 250 * MILLISECOND);
}

void cup_do(Cup *cup, TournamentCommand command) {
    await_answer(cup, cup_begin(cup, command));
}

void cup_refuses(Cup *cup, const char *words, TournamentCommand command) {
    assert_false(cup_begin(cup, command));
    assert_contains(cup->refusal.text, words);
}

void cup_hold(Cup *cup, int entrants, TournamentPlan plan) {
    TEXT_COPY(cup->title, CUP_TITLE);
    if (++cup->held > 1) snprintf(cup->title, sizeof cup->title, CUP_TITLE "%d", cup->held);
    TEXT_COPY(plan.title, cup->title);
    cup->entrant_count = 0;
    if (plan.bracket.first_to == 0) plan.bracket.first_to = 2;
    PlayerName *names = allocate(MAX_ENTRANTS * sizeof *names);
    for (int i = 0; i < entrants; i++) snprintf(names[i].name, NAME_SIZE, "P%d", i + 1);
    await_answer(cup, begin(cup, VERB(CREATE, .plan = plan), (EntrantNames){names, entrants}));
    free(names);
}

Cup *cup_create(uint64_t seed, int entrants, TournamentPlan plan) {
    Cup *cup = cup_open(seed);
    cup_hold(cup, entrants, plan);
    return cup;
}

static void pass_to_visit(Actor *actor, const Message *message) {
    visit_message(actor->note, message, actor_now(actor));
    visit_update(actor->note);
}

Actor *cup_open_page(Cup *cup, Visit *visit, Casting casting) {
    casting.unready = true;
    Actor *actor = actor_start(cup->world, &casting);
    visit_start(visit, actor->client, AIM_LOBBY, &(Join){0}, false);
    actor->note = visit;
    actor->on_message = pass_to_visit;
    RUN_UNTIL(cup->world, state_of(actor)->link == LINK_ONLINE, 5);
    return actor;
}

Actor *cup_enter(Cup *cup, int seed, Casting casting) {
    casting.room = cup->entrants[seed - 1].pass;
    casting.unready = true;
    if (!casting.brain) {
        casting.brain = BRAIN_SCRIPT;
        casting.pairs = 3 * (cup->entrant_count - seed);
    }
    Actor *actor = actor_start(cup->world, &casting);
    RUN_UNTIL(cup->world, state_of(actor)->has_entry || state_of(actor)->link == LINK_CLOSED, 5);
    return actor;
}

static const Tournament *tournament_of(const Cup *cup) {
    const Tournament *tournament = tournaments_find(cup->world->server, cup->id);
    assert_non_null(tournament);
    return tournament;
}

TournamentInfo cup_info(const Cup *cup) {
    TournamentInfo info;
    tournament_describe(tournament_of(cup), &info);
    return info;
}

SetRow cup_set(const Cup *cup, const char *label) {
    SetRow row = {0};
    for (int set = cup_info(cup).set_count - 1; set >= 0; set--) {
        tournament_describe_set(tournament_of(cup), set, &row);
        if (strcmp(row.label, label) == 0) return row;
    }
    fail_msg("there is no set %s", label);
    return row;
}

EntrantRow cup_entrant(const Cup *cup, int seed) {
    EntrantRow *rows = allocate(MAX_ENTRANTS * sizeof *rows);
    tournament_describe_entrants(tournament_of(cup), rows);
    EntrantRow row = rows[seed - 1];
    free(rows);
    return row;
}

ActRow cup_last_act(const Cup *cup) {
    ActRow row;
    tournament_describe_act(tournament_of(cup), cup_info(cup).act_count - 1, &row);
    return row;
}

Room *cup_run_to_play(Cup *cup, const char *label) {
    RUN_UNTIL(cup->world, cup_set(cup, label).state == MATCH_PLAYING, 120);
    SetRow row = cup_set(cup, label);
    run_to_first_lock(cup->world, row.room);
    return room_named(cup->world, row.room);
}

void cup_check_view(const Cup *cup, const TournamentView *view) {
    const Tournament *tournament = tournaments_find(cup->world->server, cup->id);
    TournamentInfo info = cup_info(cup);
    assert_int_equal(view->info.state, info.state);
    assert_int_equal(view->info.entrant_count, info.entrant_count);
    assert_int_equal(view->info.set_count, info.set_count);
    assert_int_equal(view->acts[info.act_count - 1].verb, cup_last_act(cup).verb);
    EntrantRow *rows = allocate(MAX_ENTRANTS * sizeof *rows);
    tournament_describe_entrants(tournament, rows);
    for (int index = 0; index < info.entrant_count; index++) {
        assert_string_equal(view->entrants[index].name, rows[index].name);
        assert_int_equal(view->entrants[index].flags, rows[index].flags);
        assert_int_equal(view->entrants[index].order, rows[index].order);
    }
    free(rows);
    for (int index = 0; index < info.set_count; index++) {
        SetRow row;
        tournament_describe_set(tournament, index, &row);
        const SetRow *seen = &view->sets[index];
        assert_string_equal(seen->label, row.label);
        assert_string_equal(seen->room, row.room);
        assert_int_equal(seen->state, row.state);
        assert_int_equal(seen->winner, row.winner);
        assert_int_equal(seen->players[1].entrant, row.players[1].entrant);
    }
}

void cup_check_records(const Cup *cup) {
    Database *database = cup->database;
    int decided = 0;
    database_begin(database, READING);
    for (int set = 0; set < cup_info(cup).set_count; set++) {
        SetRow row;
        tournament_describe_set(tournament_of(cup), set, &row);
        Row stored = database_select(database,
                                     "SELECT name FROM sets JOIN set_seats "
                                     "ON set_number = number AND seat = winner WHERE id = ?",
                                     VALUES(SQL_TEXT(row.set_id)));
        char winner[NAME_SIZE] = "";
        if (row_next(&stored)) ROW_TEXT(&stored, winner);
        /* A set that was decided with nobody playing has no record. */
        if (!winner[0] && (row.state != MATCH_DONE || row.forfeit || !row.set_id[0])) continue;
        if (!winner[0] && database_number(database,
                                          "SELECT count(*) FROM tournament_lines WHERE kind = "
                                          "'score' AND winner NOT NULL AND label = ? "
                                          "AND tournament = ?",
                                          VALUES(SQL_TEXT(row.label), SQL_TEXT(cup->id))))
            continue;
        assert_int_equal(row.state, MATCH_DONE);
        assert_string_equal(winner, cup_entrant(cup, row.winner + 1).name);
        decided++;
    }
    assert_int_equal(
        database_number(database,
                        "SELECT count(*) FROM sets WHERE winner NOT NULL AND room LIKE ? || ' %'",
                        VALUES(SQL_TEXT(cup->title))),
        decided);
    commit(database);
}
