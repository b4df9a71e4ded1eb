/* A tournament in a simulated world, whose disk is also a real database. */
#pragma once

#include "client/play/visit_tournament.h"
#include "server/core/tournaments.h"
#include "server/store/sqlite/database.h"
#include "tests/sim/inspect.h"
#include "tests/sim/power.h"
#include "tests/sim/told.h"

typedef struct {
    World *world;
    Database *database;
    int held; /* tournaments so far. The rest is of the latest. */
    char title[ROOM_NAME_SIZE];
    char id[TOURNAMENT_ID_SIZE], referee[PASS_SIZE];
    PassRow entrants[MAX_ENTRANTS]; /* by their first seed, each with their latest pass */
    int entrant_count;

    bool is_answered;
    CommandDone done; /* of the latest command */
    Problem refusal;
} Cup;

/* A world with no tournament yet. */
Cup *cup_open(uint64_t seed);
/* Creates one, whose entrants are P1, P2 and so on. It is first to 2 unless the plan says. */
void cup_hold(Cup *cup, int entrants, TournamentPlan plan);
/* Both of those. */
Cup *cup_create(uint64_t seed, int entrants, TournamentPlan plan);
#define PLAN(...) ((TournamentPlan){__VA_ARGS__})
void cup_close(Cup *cup);

/* A command from the host, for the cup's tournament. This one does not wait for its answer. */
bool cup_begin(Cup *cup, TournamentCommand command);
/* These do, and the second must be refused with `words`. */
void cup_do(Cup *cup, TournamentCommand command);
void cup_refuses(Cup *cup, const char *words, TournamentCommand command);
#define VERB(NAME, ...) ((TournamentCommand){.verb = VERB_##NAME, __VA_ARGS__})

/* A client that comes by the pass of that seed. Unless it has a brain, it beats any lower seed. */
Actor *cup_enter(Cup *cup, int seed, Casting casting);
/* Someone at a page. The caller ends the visit. */
Actor *cup_open_page(Cup *cup, Visit *visit, Casting casting);

TournamentInfo cup_info(const Cup *cup);
SetRow cup_set(const Cup *cup, const char *label);
EntrantRow cup_entrant(const Cup *cup, int seed);
ActRow cup_last_act(const Cup *cup);
/* Runs until a round of that set has been played for a second. Returns its room. */
Room *cup_run_to_play(Cup *cup, const char *label);

/* A follower sees the tournament as it is. */
void cup_check_view(const Cup *cup, const TournamentView *view);
/* The sets that the database has with a winner are exactly the bracket's, with the same winners. */
void cup_check_records(const Cup *cup);

static inline const EntrantStatus *entry_of(const Actor *actor) {
    return &state_of(actor)->entry;
}

static inline bool waits_for(const Actor *actor, EntrantWait wait) {
    return state_of(actor)->has_entry && entry_of(actor)->wait == (int32_t)wait;
}

static inline int seconds_left(const Actor *actor) {
    return client_seconds_until(actor->client, entry_of(actor)->deadline_ms, actor_now(actor));
}

static inline const char *last_notice(const Actor *actor) {
    return LATEST(actor, NOTICE, notice)->text;
}
