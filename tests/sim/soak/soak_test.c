/* A whole server under everything at once, with its invariants checked after each tick.
 *
 * RENSA_SOAK_HOURS is how many player-hours to run, and RENSA_SOAK_SEED the first world's seed. */
#include <stdlib.h>

#include "server/core/tournament/table.h"
#include "tests/sim/soak/crowd.h"
#include "tests/sim/tournament/chaos.h"

enum { CI_HOURS = 10, STORM_SECONDS = 300, CALM_SECONDS = 60, LONGEST_EVENING_SECONDS = 3600 };
enum { TICKS_AN_HOUR = 3600 * TICKS_PER_SECOND };
/* A table or a scratch buffer that has doubled stays so, and several may in one evening. */
enum { IDLE_BYTES = 8192 };

/* Over all worlds. A client is there for a tick if it is running, and has a link that the server
 * has welcomed. */
static struct {
    int64_t ticks_there, ticks_in_rounds;
    int64_t rounds, unsaved_rounds, resumes, forfeits, late_inputs, bad_frames, rooms_taken_up;
    int64_t websocket_reads, websocket_splits, websocket_closes, websocket_faults;
    int64_t failed_jobs, scores_checked, weighings;
} totals;

static void check_and_count(World *world) {
    check_invariants(world);
    for (int i = 0; i < world->actor_count; i++) {
        const Actor *actor = world->actors[i];
        const ClientState *state = state_of(actor);
        if (actor->frozen || state->link != LINK_ONLINE || actor->wire->server_has_closed) continue;
        totals.ticks_there++;
        totals.ticks_in_rounds += state->at == AT_SEAT && state->has_round && !state->has_result;
    }
}

static void count_server(World *world) {
    const ServerMetrics *metrics = server_metrics(world->server);
    totals.rounds += (int64_t)metrics->rounds;
    totals.unsaved_rounds += (int64_t)metrics->unsaved_rounds;
    totals.resumes += (int64_t)metrics->resumes;
    totals.forfeits += (int64_t)metrics->forfeits;
    totals.late_inputs += (int64_t)metrics->late_inputs;
    totals.bad_frames += (int64_t)metrics->refusals[ERROR_BAD_FRAME];
}

/* True once in about that many seconds. */
static bool every(Evening *evening, int seconds) {
    return random_below(&evening->random, (int)(seconds * SECOND / CROWD_STEP)) == 0;
}

static void storm(Crowd *crowd, Evening *evening, bool restarts) {
    World *world = crowd->world;
    for (Micros end = world->now + STORM_SECONDS * SECOND; world->now < end;) {
        crowd_step(crowd);
        if (every(evening, 20) && !world->disk_fails) evening_act_as_host(evening);
        if (every(evening, 8)) evening_act_as_referee(evening);
        if (every(evening, 20)) evening_trouble_an_entrant(evening);
        if (every(evening, 5)) evening_bring_back_the_lost(evening);
        if (!restarts || !every(evening, 25)) continue;
        evening_restart(evening);
        totals.rooms_taken_up += server_metrics(world->server)->rooms;
    }
}

/* The crowd goes on as before, while the tournament is left to finish. */
static void play_out(Crowd *crowd, Evening *evening) {
    World *world = crowd->world;
    for (Micros began = world->now;; crowd_step(crowd)) {
        Micros passed = world->now - began;
        if (passed > LONGEST_EVENING_SECONDS * SECOND) fail_msg("the tournament does not end");
        if (every(evening, 5) && evening_has_finished(evening) && passed > CALM_SECONDS * SECOND)
            return;
    }
}

/* Returns the change in what the server holds, apart from the tournament that it keeps to show. */
static int64_t weigh_when_idle(World *world) {
    RUN_UNTIL(world, server_deadline(world->server) == NEVER, 700);
    world_run(world, 2 * SECOND);
    const ServerMetrics *metrics = server_metrics(world->server);
    assert_int_equal(metrics->players + metrics->spectators + metrics->connections, 0);
    assert_int_equal(metrics->rooms + metrics->sets + metrics->queued + metrics->jobs, 0);
    world_enter_server(world);
    table_remove(table_at(&world->server->tournaments, 0));
    world_leave_server(world);
    return world->server_bytes;
}

static int64_t hold_evening(Crowd *crowd, Cup *cup, bool restarts) {
    Evening evening;
    Format format = (Format)random_below(&crowd->random, FORMATS);
    evening_begin(&evening, cup, format, random_next(&crowd->random));
    storm(crowd, &evening, restarts);
    play_out(crowd, &evening);
    crowd_disperse(crowd);
    evening_end(&evening);
    return weigh_when_idle(cup->world);
}

static void check_records(const Cup *cup) {
    const World *world = cup->world;
    check_told_results(world);
    chaos_check_what_was_told(cup);
    if (world->failed_jobs > 0) return;
    check_scores(world);
    totals.scores_checked += world_ended_count(world);
    assert_int_equal(world_room_count(world), 0);
    assert_int_equal(world->error_logs, 0);
}

/* The first evening's last server brings its tables to their size, and lasts through the second. */
static void soak_world(uint64_t seed) {
    Cup *cup = cup_open(seed);
    World *world = cup->world;
    world->after_tick = check_and_count;
    world->before_exit = count_server;
    Crowd crowd;
    crowd_init(&crowd, world, seed);
    crowd.disk_may_fail = seed % 3 == 1;
    world->disk_time = random_below(&crowd.random, 100) * MILLISECOND;
    int64_t earlier_rounds = totals.rounds;

    hold_evening(&crowd, cup, true);
    bool weighs = world_start_weighing(world);
    int64_t growth = hold_evening(&crowd, cup, false);
    if (weighs) assert_between(growth, -IDLE_BYTES, IDLE_BYTES);
    totals.weighings += weighs;

    check_records(cup);
    count_server(world);
    assert_int_equal(world->rounds_submitted + world->rounds_lost_in_kills,
                     totals.rounds - earlier_rounds);
    totals.websocket_reads += world->websocket_reads;
    totals.websocket_splits += world->websocket_splits;
    totals.websocket_closes += world->websocket_closes;
    totals.websocket_faults += world->websocket_faults;
    totals.failed_jobs += world->failed_jobs;
    cup_close(cup);
}

/* Returns the first kind of event that never happened, or NULL. */
static const char *report(bool prints) {
    const struct {
        const char *name;
        int64_t count;
    } counts[] = {
        {"player-hours", totals.ticks_there / TICKS_AN_HOUR},
        {"of them seated in a round", totals.ticks_in_rounds / TICKS_AN_HOUR},
        {"rounds", totals.rounds},
        {"rounds told as not saved", totals.unsaved_rounds},
        {"resumes", totals.resumes},
        {"forfeits", totals.forfeits},
        {"late inputs", totals.late_inputs},
        {"bad frames", totals.bad_frames},
        {"jobs that the disk refused", totals.failed_jobs},
        {"WebSocket reads", totals.websocket_reads},
        {"of them ending inside a frame", totals.websocket_splits},
        {"WebSocket closes", totals.websocket_closes},
        {"WebSocket faults", totals.websocket_faults},
        {"tournaments finished", chaos_tally.evenings},
        {"acts of the host", chaos_tally.host_acts},
        {"acts of a referee at a page", chaos_tally.referee_acts},
        {"told sets that were overruled", chaos_tally.overruled},
        {"suspends", chaos_tally.suspends},
        {"kills", chaos_tally.kills},
        {"of them in a save", chaos_tally.kills_in_a_save},
        {"rooms taken up", totals.rooms_taken_up},
        {"views compared", views_compared()},
        {"told rounds found in the database", chaos_tally.rounds},
        {"told sets found there", chaos_tally.sets},
        {"scores held against their rounds", totals.scores_checked},
        {"brackets held against their sets", chaos_tally.brackets_checked},
    };
    const char *missing = NULL;
    for (int i = 0; i < COUNT_OF(counts); i++) {
        if (prints) print_message("%12lld %s\n", (long long)counts[i].count, counts[i].name);
        if (counts[i].count == 0 && !missing) missing = counts[i].name;
    }
    return missing;
}

static uint64_t number_from_environment(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

TEST(a_whole_server_keeps_its_invariants) {
    /* A short run may need another world or two to meet the rarest events. */
    enum { SPARE_WORLDS = 3 };
    int64_t hours = (int64_t)number_from_environment("RENSA_SOAK_HOURS", CI_HOURS);
    uint64_t seed = number_from_environment("RENSA_SOAK_SEED", 0);
    for (int spare = SPARE_WORLDS;
         totals.ticks_there < hours * TICKS_AN_HOUR || (report(false) && spare-- > 0);) {
        print_message("seed %llu, after %lld hours\n", (unsigned long long)seed,
                      (long long)(totals.ticks_there / TICKS_AN_HOUR));
        soak_world(seed++);
    }
    const char *missing = report(true);
    print_message("%12lld idle servers weighed\n", (long long)totals.weighings);
    if (missing) fail_msg("there were no %s", missing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_server_keeps_its_invariants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
