/* Rooms of every size play on while the server is killed and suspended at random. */
#include "server/core/room/set_control.h"
#include "tests/sim/inspect.h"
#include "tests/sim/power.h"
#include "tests/sim/told.h"

typedef struct {
    int kills, kills_in_a_save, commits_unanswered, suspends, suspends_in_a_save;
} Story;

static void cast(World *world, Random *random) {
    static const char *const NAMES[] = {"ann", "bob", "cy", "di", "ed"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        bool is_duel = i < 2;
        ACTOR(world, .name = NAMES[i], .room = is_duel ? "duel" : "three", .brain = BRAIN_SCRIPT,
              .pairs = random_below(random, 6), .weather = LAG(random_below(random, 150)),
              .secret = is_duel ? claimed_before(world, NAMES[i], 1500) : (Secret){0},
              .settings = SETTINGS_OF({"first_to", 2}, {"players", is_duel ? 2 : 3},
                                      {"spectator_delay", 2}));
    }
}

static bool saves_a_result(const World *world) {
    LIST_EACH(node, &world->jobs) {
        if (OWNER_OF(node, Job, node)->kind == JOB_SAVE_ROUND) return true;
    }
    return false;
}

static void pause_for_a_while(World *world, Random *random) {
    Room *room = room_table_find(&world->server->rooms, "three");
    if (!room || !set_hold(room, HOLD_LINK)) return;
    world_run(world, random_below(random, 1500) * MILLISECOND);
    room = room_table_find(&world->server->rooms, "three");
    if (room) set_release(room, HOLD_LINK);
}

static void strike(World *world, Story *story, Random *random) {
    bool aims_at_a_save = random_below(random, 2);
    Micros until = world->now + random_below(random, aims_at_a_save ? 40000 : 15000) * MILLISECOND;
    while (world->now < until && !(aims_at_a_save && saves_a_result(world)))
        world_step(world, until);
    if (random_below(random, 6) == 0) pause_for_a_while(world, random);

    bool is_in_a_save = saves_a_result(world);
    char round_id[ROUND_ID_SIZE] = "";
    if (random_below(random, 2)) {
        int saved = world_saved_count(world);
        world_kill(world, random_below(random, 3));
        story->kills++;
        story->kills_in_a_save += is_in_a_save;
        story->commits_unanswered += world_saved_count(world) > saved;
    } else {
        const Room *room = room_table_find(&world->server->rooms, "three");
        if (room && room->stage == STAGE_ROUND) TEXT_COPY(round_id, room->live->id);
        assert_int_equal(world_stop(world, server_suspend), 0);
        story->suspends++;
        story->suspends_in_a_save += is_in_a_save;
    }
    world_run(world, random_below(random, 3000) * MILLISECOND);
    world_start(world);
    if (round_id[0]) assert_string_equal(live_round_in(world, "three")->id, round_id);
}

TEST(each_result_that_is_told_is_kept_exactly_once) {
    Story story = {0};
    int sets = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        World *world = checked_world(seed);
        Random random = {seed};
        world->disk_time = random_below(&random, 400) * MILLISECOND;
        world->keeps_told = true;
        cast(world, &random);
        for (int blow = 0; blow < 20; blow++) strike(world, &story, &random);
        world_run(world, 10 * SECOND);

        assert_int_equal(check_told_results(world), 0);
        check_scores(world);
        for (int i = 0; i < world_ended_count(world); i++)
            assert_int_equal(world_ended(world, i)->ending, ENDING_WON);
        for (int i = 0; i < world->actor_count; i++)
            assert_int_equal(state_of(world->actors[i])->at, AT_SEAT);
        assert_int_equal(world->error_logs, 0);
        sets += world_ended_count(world);
        world_destroy(world);
    }
    print_message("%d sets through %d kills (%d in a save, %d after its commit) and %d suspends "
                  "(%d in a save)\n",
                  sets, story.kills, story.kills_in_a_save, story.commits_unanswered,
                  story.suspends, story.suspends_in_a_save);
    assert_true(sets > 40 && story.suspends_in_a_save > 20 && story.commits_unanswered > 20 &&
                story.kills_in_a_save > story.commits_unanswered + 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_result_that_is_told_is_kept_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
