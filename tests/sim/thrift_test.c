/* The work that the server leaves out or puts off, and that nobody is the worse for it. */
#include "tests/sim/inspect.h"

#define LONG_SET SETTINGS_OF({"first_to", 100})

static int rested_ticks, room_ticks;

static void count_rests(World *world) {
    const Room *room = room_table_find(&world->server->rooms, "r");
    if (!room || room->stage != STAGE_ROUND) return;
    room_ticks++;
    rested_ticks += room->rest_end_tick > world->server->context.tick + 1;
}

static void keep_awake(World *world) {
    Room *room = room_table_find(&world->server->rooms, "r");
    if (room) room_wake(room);
}

static void note_time(Actor *actor, const Message *message) {
    uint64_t *hash = actor->note;
    *hash = hash_mix(hash_mix(*hash, (uint64_t)actor->world->now), (uint64_t)message->type);
}

/* A hash of all that each client was sent, and when. */
static uint64_t play_a_room(uint64_t seed, void (*after_tick)(World *world)) {
    static const Weather WEATHERS[] = {
        LAG(0), LAG(60), LAG(300), ROUGH_WEATHER, {20 * MILLISECOND, 0, 900 * MILLISECOND, false}};
    Random random = {seed};
    uint64_t hash = 0;
    World *world = world_create(seed, NULL);
    world->after_tick = after_tick;
    int seats = seed % 3 ? 2 : 3;
    for (int index = 0; index <= seats; index++) {
        Casting casting = {.keeps_bytes = true,
                           .thin = random_below(&random, 8) == 0,
                           .weather = WEATHERS[random_below(&random, COUNT_OF(WEATHERS))],
                           .on_message = note_time};
        casting.brain = !casting.thin && index == 1 ? BRAIN_HUMAN : BRAIN_CHAINS;
        casting.settings = (SettingList)SETTINGS_OF({"first_to", 100}, {"players", seats});
        *(index < seats ? &casting.room : &casting.watch) = "r";
        actor_start(world, &casting)->note = &hash;
        world_run(world, SECOND);
    }
    RUN_UNTIL(world, world_saved_count(world) > 0, 620);
    for (int index = 0; index < world->actor_count; index++) {
        const Buffer *received = &world->actors[index]->received;
        for (size_t at = 0; at < received->size; at++) hash = hash_mix(hash, received->data[at]);
    }
    uint64_t result = hash;
    world_destroy(world);
    return result;
}

TEST(a_room_that_rests_sends_the_same_at_the_same_times) {
    for (uint64_t seed = 0; seed < 24; seed++)
        assert_int_equal(play_a_room(seed, count_rests), play_a_room(seed, keep_awake));
    assert_true(rested_ticks > room_ticks / 4);
}

static int writes_in_a_tick(World *world) {
    uint64_t before = server_metrics(world->server)->writes_out;
    world_run(world, ticks_to_micros(1));
    return (int)(server_metrics(world->server)->writes_out - before);
}

TEST(with_no_time_to_spare_a_crowd_gets_fewer_writes_and_misses_nothing) {
    enum { CROWD = 200 };
    World *world = checked_world(1);
    Duel duel = duel_start(world, CAST(.brain = BRAIN_CHAINS, .settings = LONG_SET), CHAINER);
    ACTOR(world, .name = "cy", .room = "side", .brain = BRAIN_CHAINS, .settings = LONG_SET);
    ACTOR(world, .name = "di", .room = "side", .brain = BRAIN_CHAINS);
    Actor *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) crowd[i] = BARE(world, .watch = "r");
    Actor *few = ACTOR(world, .watch = "side"), *viewer = ACTOR(world, .watch = "r");
    world_run(world, SECOND);
    int diffs[CROWD];
    for (int i = 0; i < CROWD; i++) diffs[i] = crowd[i]->counts[MESSAGE_DIFF];

    world->batches_per_tick = 1;
    const Channel *side_channel = slots_get(&world->server->channels.slots, few->wire->id);
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        assert_true(writes_in_a_tick(world) <= 4 + 16);
        assert_false(broadcast_owes(&side_channel->subscription));
    }
    Micros greeted_at = world->now;
    Actor *newcomer = BARE(world, .name = "ed");
    RUN_UNTIL(world, newcomer->counts[MESSAGE_WELCOME], 1);
    assert_true(world->now - greeted_at < 100 * MILLISECOND);

    world->batches_per_tick = INT32_MAX;
    world_run(world, 100 * MILLISECOND);
    int seen = crowd[0]->counts[MESSAGE_DIFF] - diffs[0];
    assert_true(seen > 100);
    for (int i = 0; i < CROWD; i++)
        assert_int_equal(crowd[i]->counts[MESSAGE_DIFF] - diffs[i], seen);
    assert_int_equal(state_of(viewer)->link, LINK_ONLINE);
    assert_undisturbed(duel.ann);
    world_destroy(world);
}

TEST(a_spectator_who_is_owed_the_feed_gets_it_before_anything_later) {
    World *world = checked_world(2);
    duel_start(world, CAST(.brain = BRAIN_CHAINS, .settings = LONG_SET), CHAINER);
    Actor *crowd[40];
    for (int i = 0; i < COUNT_OF(crowd); i++) crowd[i] = BARE(world, .watch = "r");
    world->batches_per_tick = 1;
    run_to_tick(world, "r", 300);
    Actor *leaver = crowd[20];
    const Channel *channel = slots_get(&world->server->channels.slots, leaver->wire->id);
    RUN_UNTIL(world, broadcast_owes(&channel->subscription), 5);
    int owed_from = leaver->counts[MESSAGE_DIFF];
    SEND(leaver, LEAVE, Nothing, 0);
    RUN_UNTIL(world, leaver->counts[MESSAGE_LOBBY], 1);
    int diffs = leaver->counts[MESSAGE_DIFF];
    assert_true(diffs > owed_from);
    world_run(world, 2 * SECOND);
    assert_int_equal(leaver->counts[MESSAGE_DIFF], diffs);
    world_destroy(world);
}

static int wait_for_the_time(World *world, Actor *asker) {
    int answers = asker->counts[MESSAGE_TIME];
    SEND(asker, ASK_TIME, AskTime, answers);
    RUN_UNTIL(world, asker->counts[MESSAGE_TIME] > answers, 2);
    return LATEST(asker, TIME, time)->held_ms;
}

TEST(only_later_answers_about_the_time_wait_long_and_never_the_first_releases) {
    World *world = world_create(3, NULL);
    Actor *today = BARE(world, .room = "a", .unready = true);
    Actor *released = BARE(world, .room = "b", .unready = true, .released = true);
    world_run(world, SECOND);
    for (int question = 0; question < 12; question++) {
        int wait_ms = question < 8 ? 200 : 800;
        assert_between(wait_for_the_time(world, today), wait_ms, wait_ms + 17);
        assert_between(wait_for_the_time(world, released), 200, 217);
    }
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_that_rests_sends_the_same_at_the_same_times),
        cmocka_unit_test(with_no_time_to_spare_a_crowd_gets_fewer_writes_and_misses_nothing),
        cmocka_unit_test(a_spectator_who_is_owed_the_feed_gets_it_before_anything_later),
        cmocka_unit_test(only_later_answers_about_the_time_wait_long_and_never_the_first_releases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
