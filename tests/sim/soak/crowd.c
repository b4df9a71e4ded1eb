#include "tests/sim/soak/crowd.h"

#include "server/core/moderation.h"

enum { ROOM_NAMES = 5 };

static const char *const NAMES[CLAIMED_NAMES] = {"ann", "bob", "cy",  "di",
                                                 "ed",  "flo", "gus", "hal"};
static const char *const ADDRESSES[] = {NULL, "192.0.2.1", "192.0.2.2", "198.51.100.7"};
static const Weather WEATHERS[] = {
    LAG(0), LAG(40), LAG(300), ROUGH_WEATHER, {50 * MILLISECOND, 0, 1500 * MILLISECOND, false}};

static int pick(Crowd *crowd, int choices) {
    return random_below(&crowd->random, choices);
}

static SettingList random_settings(Crowd *crowd) {
    if (pick(crowd, 2)) return (SettingList){0};
    return (SettingList)SETTINGS_OF(
        {"players", 2 + pick(crowd, 2) * pick(crowd, 4)}, {"rule_set", pick(crowd, RULE_SET_COUNT)},
        {"colours", 3 + pick(crowd, 3)}, {"pop_size", 3 + pick(crowd, 2)},
        {"first_to", 1 + pick(crowd, 3)}, {"win_by_two", pick(crowd, 2)},
        {"spectator_delay", 5 * pick(crowd, 2)}, {"handicap_1", 50 * pick(crowd, 2)});
}

static void go_somewhere(Crowd *crowd, Actor *actor) {
    Join join = {.settings = random_settings(crowd)};
    if (pick(crowd, 3)) join.room[0] = (char)('a' + pick(crowd, ROOM_NAMES));
    if (pick(crowd, 5) == 0) {
        client_watch(actor->client, join.room);
    } else {
        client_join(actor->client, &join);
    }
}

static Actor *arrive(Crowd *crowd, Secret token) {
    int claimed = pick(crowd, 3 * COUNT_OF(NAMES));
    Casting casting = {.token = token,
                       .address = ADDRESSES[pick(crowd, COUNT_OF(ADDRESSES))],
                       .secure = true,
                       .forgets = true,
                       .websocket = pick(crowd, 2),
                       .thin = pick(crowd, 4) == 0,
                       .draws = pick(crowd, 8) == 0,
                       .weather = WEATHERS[pick(crowd, COUNT_OF(WEATHERS))],
                       .drift_ppm = pick(crowd, 200)};
    casting.brain = !casting.thin && pick(crowd, 4) == 0 ? BRAIN_HUMAN : BRAIN_CHAINS;
    if (claimed < COUNT_OF(NAMES)) {
        casting.name = NAMES[claimed];
        casting.secret = crowd->secrets[claimed];
    }
    Actor *actor = actor_start(crowd->world, &casting);
    go_somewhere(crowd, actor);
    return actor;
}

static void send_bad_frame(Crowd *crowd, Actor *actor) {
    uint8_t frame[16] = {0, (uint8_t)pick(crowd, sizeof frame - 1)};
    for (size_t i = 2; i < sizeof frame; i++) frame[i] = (uint8_t)random_next(&crowd->random);
    /* Half are arrays that claim to be a request which does not move their sender. */
    if (pick(crowd, 2)) {
        frame[2] = (uint8_t)(0x90 + pick(crowd, 5));
        frame[3] = (uint8_t)(MESSAGE_CONFIGURE + pick(crowd, 12));
    }
    actor_send_bytes(actor, frame, 2U + frame[1]);
}

static void trouble_the_host(Crowd *crowd) {
    World *world = crowd->world;
    Problem problem;
    world_enter_server(world);
    if (pick(crowd, 4) == 0) moderation_close_room(world->server, "a", &problem);
    if (pick(crowd, 4) == 0) moderation_kick(world->server, "cy", NULL, &problem);
    world_leave_server(world);
    if (pick(crowd, 4) == 0) world->server_paused_until = world->now + pick(crowd, 3) * SECOND;
}

/* A ping, which is answered, or an empty text message, which ends the link. Their masks are 0. */
static void send_stray_websocket_frame(Crowd *crowd, Actor *actor) {
    const uint8_t frame[6] = {pick(crowd, 2) ? 0x89 : 0x81, 0x80};
    if (actor->casting.websocket) actor_write(actor, (Bytes){frame, sizeof frame});
}

static void trouble_a_link(Crowd *crowd, Actor *actor) {
    switch (pick(crowd, 7)) {
    case 0: actor_reset_link(actor); break;
    case 1: actor_lose_link(actor); break;
    case 2: actor->frozen = true; break;
    case 3: actor->up.blocked = true; break;
    case 4: actor->down.blocked = true; break;
    case 5: actor->up = actor->down = WEATHERS[pick(crowd, COUNT_OF(WEATHERS))]; break;
    default: send_stray_websocket_frame(crowd, actor); break;
    }
}

static void misbehave(Crowd *crowd, Actor **member) {
    World *world = crowd->world;
    Actor *actor = *member;
    Secret token = state_of(actor)->token;
    SettingList settings = random_settings(crowd);
    switch (pick(crowd, 12)) {
    case 0: client_leave(actor->client); break;
    case 1: client_quit(actor->client); break;
    case 2: actor_kill(actor), *member = arrive(crowd, (Secret){0}); break;
    case 3: actor_kill(actor), *member = arrive(crowd, token); break;
    case 4: go_somewhere(crowd, actor); break;
    case 5: send_bad_frame(crowd, actor); break;
    case 6: actor_send(actor, MESSAGE_CONFIGURE, &settings); break;
    case 7: SEND(actor, SAY, Say, "gg"); break;
    case 8: SEND(actor, ASK_HISTORY, PlayerName, "ann"); break;
    case 9: SEND(actor, KICK, PlayerName, "bob"); break;
    case 10:
        *(crowd->disk_may_fail && pick(crowd, 2) ? &world->disk_fails : &world->disk_hangs) = true;
        break;
    default: trouble_the_host(crowd); break;
    }
}

static void mend_link(Actor *actor) {
    actor->frozen = actor->up.blocked = actor->down.blocked = false;
}

static void check_client(const Actor *actor) {
    assert_int_equal(counters_of(actor)->desyncs, 0);
    assert_int_equal(counters_of(actor)->messages_skipped, 0);
    assert_string_not_equal(state_of(actor)->closed_code, "bad_message");
}

static void tend(Crowd *crowd, Actor **member) {
    const ClientState *state = state_of(*member);
    if (state->link == LINK_CLOSED) {
        actor_kill(*member);
        *member = arrive(crowd, (Secret){0});
    } else if (state->link == LINK_ONLINE && state->at == AT_LOBBY) {
        go_somewhere(crowd, *member);
    }
}

void crowd_init(Crowd *crowd, World *world, uint64_t seed) {
    *crowd = (Crowd){.world = world, .random = {seed}};
    for (int i = 0; i < CLAIMED_NAMES; i++)
        crowd->secrets[i] = claimed_before(world, NAMES[i], 1300 + 50 * i);
}

void crowd_step(Crowd *crowd) {
    World *world = crowd->world;
    for (Actor **member = crowd->members; member < crowd->members + CROWD; member++)
        if (!*member) *member = arrive(crowd, (Secret){0});
    mend_link(world->actors[pick(crowd, world->actor_count)]);
    tend(crowd, &crowd->members[pick(crowd, CROWD)]);
    if (pick(crowd, 8) == 0) world->disk_fails = world->disk_hangs = false;
    if (pick(crowd, 16) == 0) trouble_a_link(crowd, world->actors[pick(crowd, world->actor_count)]);
    if (pick(crowd, 12) == 0) misbehave(crowd, &crowd->members[pick(crowd, CROWD)]);
    world_run(world, CROWD_STEP);
    for (int i = 0; i < world->actor_count; i++) check_client(world->actors[i]);
}

void crowd_disperse(Crowd *crowd) {
    World *world = crowd->world;
    for (Actor **member = crowd->members; member < crowd->members + CROWD; member++) {
        actor_kill(*member);
        *member = NULL;
    }
    for (int i = 0; i < world->actor_count; i++) {
        mend_link(world->actors[i]);
        world->actors[i]->up = world->actors[i]->down = WEATHERS[0];
    }
    world->disk_fails = world->disk_hangs = false;
}
