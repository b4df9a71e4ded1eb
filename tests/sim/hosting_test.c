/* Limits, bad frames, the tick, and draining. */
#include "tests/sim/inspect.h"

#define ADDRESS "192.0.2.1"
#define FRAME(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})

TEST(a_bad_frame_harms_only_its_own_connection_which_is_told_why) {
    uint8_t nested[2 + 200] = {0, 200};
    memset(nested + 2, 0x91, 199);
    const struct {
        const uint8_t *bytes;
        size_t size;
        ErrorCode code;
        bool is_fatal;
    } FRAMES[] = {
        {FRAME(0, 0), ERROR_BAD_FRAME, true},
        {FRAME(0, 2, 0x93, MESSAGE_SAY), ERROR_BAD_FRAME, true},
        {FRAME(4, 1), ERROR_FRAME_TOO_LARGE, true},
        {nested, sizeof nested, ERROR_BAD_FRAME, true},
        {FRAME(0, 5, 0xdd, 0x7f, 0xff, 0xff, 0xff), ERROR_BAD_FRAME, true},
        {FRAME(0, 1, 0x80), ERROR_BAD_FRAME, true},
        {FRAME(0, 3, 0x92, MESSAGE_SAY, 7), ERROR_BAD_MESSAGE, false},
        {FRAME(0, 3, 0x92, MESSAGE_ACT, 99), ERROR_BAD_MESSAGE, false},
        {FRAME(0, 2, 0x91, 63), ERROR_UNKNOWN_TYPE, false},
        {FRAME(0, 2, 0x91, MESSAGE_QUEUED), ERROR_UNKNOWN_TYPE, false},
        {FRAME(0, 3, 0x92, MESSAGE_READY, 0xc3), ERROR_OUT_OF_PLACE, false},
    };
    World *world = checked_world(1);
    Duel duel = duel_start(world, CHAINER, CHAINER);
    run_to_tick(world, "r", 0);
    for (int i = 0; i < COUNT_OF(FRAMES); i++) {
        Actor *sender = BARE(world, .watch = "r");
        actor_send_bytes(sender, FRAMES[i].bytes, FRAMES[i].size);
        world_run(world, SECOND);
        actor_expect_error(sender, FRAMES[i].code, " ");
        assert_int_equal(sender->wire == NULL, FRAMES[i].is_fatal);
    }
    assert_undisturbed(duel.ann);
    assert_undisturbed(duel.bob);
    world_destroy(world);
}

TEST(a_connection_has_ten_seconds_to_say_hello_and_may_say_nothing_else) {
    World *world = checked_world(2);
    Actor *rude = actor_connect(world, &CAST(0)), *old = actor_connect(world, &CAST(0));
    Actor *slow = actor_connect(world, &CAST(0));
    SEND(rude, ASK_ROOMS, AskPage, 0);
    ASK(old, HELLO, Hello, .version = 0);
    actor_expect_error(rude, ERROR_HELLO_EXPECTED, "hello");
    actor_expect_error(old, ERROR_VERSION, "too old");
    assert_true(!rude->wire && !old->wire);

    actor_send_bytes(slow, FRAME(0, 100));
    for (int second = 0; second < 9; second++) {
        world_run(world, SECOND);
        actor_send_bytes(slow, FRAME(0));
    }
    assert_non_null(slow->wire);
    RUN_UNTIL(world, !slow->wire, 2);
    actor_expect_error(slow, ERROR_TIMED_OUT, "hello");
    world_destroy(world);
}

TEST(a_later_client_is_answered_in_this_version) {
    World *world = checked_world(2);
    Actor *later = actor_connect(world, &CAST(0));
    ASK(later, HELLO, Hello, .version = PROTOCOL_VERSION + 5, .features = 1 << 20);
    assert_int_equal(LATEST(later, WELCOME, welcome)->version, PROTOCOL_VERSION);
    world_destroy(world);
}

TEST(plain_tcp_can_be_turned_off) {
    Limits limits = limits_default();
    limits.allow_plain = false;
    World *world = world_create(3, &limits);
    actor_expect_error(BARE(world, .address = ADDRESS), ERROR_TLS_REQUIRED, "encrypted");
    assert_non_null(BARE(world, .address = ADDRESS, .secure = true)->wire);
    world_destroy(world);
}

/* How many of `count` newcomers are welcomed. */
static int connect_many(World *world, const char *address, int count, bool stay) {
    int welcomed = 0;
    for (int i = 0; i < count; i++) {
        Actor *actor = BARE(world, .address = address);
        welcomed += actor->counts[MESSAGE_WELCOME];
        assert_int_equal(actor->counts[MESSAGE_WELCOME] + actor->counts[MESSAGE_ERROR], 1);
        if (!stay || !actor->wire) actor_kill(actor);
    }
    return welcomed;
}

TEST(connections_are_limited_in_all_by_address_and_by_rate) {
    Limits limits = limits_default();
    limits.connections = 100;
    limits.new_connections_per_minute = 40;
    World *world = world_create(4, &limits);
    Duel duel = duel_start(world, CHAINER, CHAINER);
    assert_between(connect_many(world, "192.0.2.2", 60, false), 40, 41);
    assert_int_equal(connect_many(world, ADDRESS, 35, true), limits.connections_per_address);
    assert_int_equal(connect_many(world, NULL, 80, true), 100 - 2 - limits.connections_per_address);
    const uint64_t *refusals = server_metrics(world->server)->refusals;
    assert_true(refusals[ERROR_TOO_FAST] >= 19 && refusals[ERROR_ADDRESS_FULL] == 3 &&
                refusals[ERROR_SERVER_FULL] == 14);

    Actor *first = actor_connect(world, &CAST(0));
    for (int i = 0; i < MAX_WAITING_CONNECTIONS; i++) actor_connect(world, &CAST(0));
    world_run(world, SECOND);
    actor_expect_error(first, ERROR_SERVER_FULL, "full");
    assert_int_equal(server_metrics(world->server)->connections, 100 + MAX_WAITING_CONNECTIONS);
    assert_undisturbed(duel.ann);
    world_destroy(world);
}

TEST(a_flood_of_messages_or_bytes_closes_its_connection) {
    World *world = checked_world(5);
    Actor *chatty = BARE(world, .name = "chatty"), *bulky = BARE(world, .name = "bulky");
    uint8_t padded[2 + 1000] = {1000 >> 8, 1000 & 0xff, 0x92,      MESSAGE_ASK_STATS,
                                0xc5,      995 >> 8,    995 & 0xff};
    for (int pace = 1; pace <= 2; pace++) {
        assert_true(chatty->wire && bulky->wire);
        for (int second = 0; second < 10; second++) {
            for (int i = 0; i < 140 * pace; i++) SEND(chatty, PONG, Nonce, {0});
            for (int i = 0; i < 8 * pace; i++) actor_send_bytes(bulky, padded, sizeof padded);
            world_run(world, SECOND);
        }
    }
    actor_expect_error(chatty, ERROR_TOO_FAST, "faster");
    actor_expect_error(bulky, ERROR_TOO_FAST, "faster");
    assert_true(!chatty->wire && !bulky->wire);
    world_destroy(world);
}

TEST(rooms_and_claimed_names_are_limited) {
    Limits limits = limits_default();
    limits.rooms = 1;
    limits.claimed_names = 9;
    World *world = world_create(6, &limits);
    BARE(world, .room = "first");
    actor_expect_error(BARE(world, .room = "second", .unready = true), ERROR_LIMIT_REACHED,
                       "rooms");
    for (int i = 0; i < 11; i++) {
        Actor *claimant = BARE(world, .address = i < 9 ? ADDRESS : NULL, .secure = true);
        ASK(claimant, CLAIM, Claim, {.present = true});
        if (i == 8) actor_expect_error(claimant, ERROR_TOO_FAST, "claimed many");
        if (i == 10) actor_expect_error(claimant, ERROR_LIMIT_REACHED, "claimed names");
    }
    assert_int_equal(world->identities_saved, 9);
    world_destroy(world);
}

TEST(guesses_and_downloads_are_limited_by_address_across_connections) {
    World *world = checked_world(7);
    Limits limits = limits_default();
    Actor *owner = BARE(world, .name = "owner");
    ASK(owner, JOIN, Join, "", true);
    Join right = {0};
    TEXT_COPY(right.room, LATEST(owner, ROOM, room)->key);
    for (int guess = 0; guess < limits.invite_guesses_per_minute; guess++) {
        Actor *guesser = BARE(world, .address = ADDRESS, .room = "+0000000000", .unready = true);
        actor_expect_error(guesser, ERROR_NO_SUCH_ROOM, "invite code");
        actor_kill(guesser);
    }
    Actor *guest = BARE(world, .address = ADDRESS, .room = right.room, .unready = true);
    actor_expect_error(guest, ERROR_TOO_FAST, "invite codes");
    world_run(world, 10 * SECOND);
    actor_send(guest, MESSAGE_JOIN, &right);
    RUN_UNTIL(world, guest->counts[MESSAGE_ROOM], 1);

    for (int i = 0; i < limits.replay_downloads_per_minute + 5; i++)
        ASK(guest, ASK_REPLAY, AskReplay, "0123456789abcdef", i);
    assert_between(guest->errors[ERROR_TOO_FAST], 3, 5);
    assert_true(guest->errors[ERROR_NO_SUCH_REPLAY] >= limits.replay_downloads_per_minute);
    world_destroy(world);
}

TEST(only_the_next_part_of_the_same_replay_is_free) {
    Limits limits = limits_default();
    limits.replay_downloads_per_minute = 1;
    World *world = world_create(7, &limits);
    world->has_every_replay = true;
    Actor *guest = BARE(world, .address = ADDRESS);
    for (int part = 0; part < 3; part++)
        ASK(guest, ASK_REPLAY, AskReplay, "0123456789abcdef", part);
    assert_int_equal(guest->counts[MESSAGE_REPLAY_PART], 3);
    ASK(guest, ASK_REPLAY, AskReplay, "fedcba9876543210", 3);
    actor_expect_error(guest, ERROR_TOO_FAST, "replays");
    world_destroy(world);
}

TEST(a_client_that_answers_no_ping_is_let_go) {
    World *world = checked_world(8);
    Actor *deaf = BARE(world, .name = "deaf"), *polite = BARE(world, .name = "polite");
    deaf->ignores_pings = true;
    RUN_UNTIL(world, !deaf->wire, 62);
    actor_expect_error(deaf, ERROR_TIMED_OUT, "ping");
    world_run(world, 600 * SECOND);
    assert_non_null(polite->wire);
    actor_kill(polite);
    world_run(world, SECOND);
    assert_true(server_deadline(world->server) == NEVER);
    world_destroy(world);
}

TEST(ten_minutes_hold_36000_ticks_however_late_the_timer) {
    World *world = world_create(9, NULL);
    world->timer_slop = 12 * MILLISECOND;
    for (int i = 0; i < 10; i++) ACTOR(world, .room = "", .brain = BRAIN_CHAINS);
    world_run(world, SECOND);
    uint64_t before = server_metrics(world->server)->ticks;
    world_run(world, 600 * SECOND);
    assert_between(server_metrics(world->server)->ticks - before, 35999, 36001);
    assert_true(world_saved_count(world) > 10);
    world_destroy(world);
}

static Micros busy_for_a_millisecond(void *context) {
    (void)context;
    return MILLISECOND;
}

TEST(lateness_past_the_servers_busy_time_is_the_machines) {
    World *world = world_create(9, NULL);
    world->server->context.host.busy_time = busy_for_a_millisecond;
    Actor *asker = BARE(world, .name = "ann");
    world->server_paused_until = server_deadline(world->server) + 10 * MILLISECOND;
    world_run(world, SECOND);
    const ServerMetrics *metrics = server_metrics(world->server);
    assert_int_equal(metrics->own_lateness_us.sum, MILLISECOND);
    assert_int_equal(metrics->machine_lateness_us.sum, 9 * MILLISECOND);

    SEND(asker, ASK_STATS, Nothing, 0);
    RUN_UNTIL(world, asker->counts[MESSAGE_STATS], 1);
    const Stats *stats = &asker->latest[MESSAGE_STATS]->stats;
    assert_between(stats->own_lateness[stats->own_count - 1].limit_us, 1000, 1125);
    assert_between(stats->machine_lateness[stats->machine_count - 1].limit_us, 9000, 10125);
    world_destroy(world);
}

TEST(the_ticks_of_a_round_allocate_only_a_few_chunks_for_its_moves) {
    World *world = world_create(10, NULL);
    if (!world_start_weighing(world)) {
        world_destroy(world);
        skip();
    }
    Casting casting = {.brain = BRAIN_CHAINS, .settings = SETTINGS_OF({"first_to", 100})};
    Duel duel = duel_start(world, casting, CAST(.brain = BRAIN_CHAINS, .thin = true));
    ACTOR(world, .watch = "r");
    int growths = 0, ticks = 0;
    for (int round = 1; round <= 8; round++) {
        RUN_UNTIL(world, state_of(duel.ann)->round == round, 600);
        const LiveRound *live = live_round_in(world, "r");
        int before = world->server_growths, after = before;
        for (; !live_round_is_over(live); world_step(world, NEVER)) after = world->server_growths;
        growths += after - before;
        ticks += live->round.ledger.tick;
    }
    assert_true(ticks > 10000);
    /* These are chunks of the replay's log, which later rounds use again. */
    assert_between(growths, 1, 6);
    world_destroy(world);
}

TEST(a_drain_lets_running_sets_finish_and_starts_no_other) {
    World *world = checked_world(11);
    Duel duel = duel_start(world, CHAINER, LOSER);
    Actor *queued = BARE(world, .room = "", .unready = true);
    run_to_tick(world, "r", 0);
    server_drain(world->server, world->now);
    actor_expect_error(BARE(world, .name = "late"), ERROR_DRAINING, "shutting down");
    world_run(world, 100 * MILLISECOND);
    assert_string_equal(LATEST(duel.ann, NOTICE, notice)->code, "draining");
    assert_string_equal(LATEST(queued, LOBBY, lobby)->code, "draining");
    ASK(queued, JOIN, Join, "new");
    actor_expect_error(queued, ERROR_DRAINING, "no new set");

    actor_reset_link(duel.ann);
    RUN_UNTIL(world, server_is_drained(world->server), 60);
    world_run(world, 10 * SECOND);
    assert_true(state_of(duel.ann)->set_result.saved && !state_of(duel.ann)->set_result.forfeit);
    assert_int_equal(state_of(duel.ann)->round, 2);
    assert_int_equal(world_saved_count(world), 2);
    world_destroy(world);
}

TEST(every_message_sent_is_counted_though_several_share_a_write) {
    World *world = checked_world(1);
    Duel duel = duel_start(world, CHAINER, CHAINER);
    world_run(world, 20 * SECOND);
    server_stop(world->server, world->now);
    world_run(world, SECOND);
    int heard = 0;
    for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++)
        heard += duel.ann->counts[type] + duel.bob->counts[type];
    const ServerMetrics *metrics = server_metrics(world->server);
    assert_int_equal(metrics->messages_out, heard);
    assert_true(metrics->messages_out > metrics->writes_out);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_frame_harms_only_its_own_connection_which_is_told_why),
        cmocka_unit_test(a_connection_has_ten_seconds_to_say_hello_and_may_say_nothing_else),
        cmocka_unit_test(a_later_client_is_answered_in_this_version),
        cmocka_unit_test(plain_tcp_can_be_turned_off),
        cmocka_unit_test(connections_are_limited_in_all_by_address_and_by_rate),
        cmocka_unit_test(a_flood_of_messages_or_bytes_closes_its_connection),
        cmocka_unit_test(rooms_and_claimed_names_are_limited),
        cmocka_unit_test(guesses_and_downloads_are_limited_by_address_across_connections),
        cmocka_unit_test(only_the_next_part_of_the_same_replay_is_free),
        cmocka_unit_test(a_client_that_answers_no_ping_is_let_go),
        cmocka_unit_test(ten_minutes_hold_36000_ticks_however_late_the_timer),
        cmocka_unit_test(lateness_past_the_servers_busy_time_is_the_machines),
        cmocka_unit_test(the_ticks_of_a_round_allocate_only_a_few_chunks_for_its_moves),
        cmocka_unit_test(a_drain_lets_running_sets_finish_and_starts_no_other),
        cmocka_unit_test(every_message_sent_is_counted_though_several_share_a_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
