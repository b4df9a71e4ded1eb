#include "tests/sim/inspect.h"

#include <string.h>

#include "client/core/client_private.h"

static int64_t compared;

int64_t views_compared(void) {
    return compared;
}

Room *room_named(World *world, const char *key) {
    Room *room = room_table_find(&world->server->rooms, key);
    assert_non_null(room);
    return room;
}

LiveRound *live_round_in(World *world, const char *key) {
    LiveRound *live = room_named(world, key)->live;
    assert_non_null(live);
    return live;
}

static Actor *sit_down(World *world, Casting casting, const char *name) {
    casting.name = name;
    casting.room = "r";
    Actor *actor = casting.brain ? actor_start(world, &casting) : actor_greet(world, &casting);
    RUN_UNTIL(world, actor->counts[MESSAGE_ROOM], 5);
    return actor;
}

Duel duel_start(World *world, Casting ann, Casting bob) {
    Actor *first = sit_down(world, ann, "ann");
    return (Duel){first, sit_down(world, bob, "bob")};
}

Secret claimed_before(World *world, const char *name, double rating) {
    Secret secret = {.present = true};
    memcpy(secret.bytes, name, strnlen(name, sizeof secret.bytes));
    Account account = {.rating = rating_initial()};
    account.rating.rating = rating;
    TEXT_COPY(account.name, name);
    text_skeleton(name, account.skeleton);
    account_set_secret(&account, &secret);
    server_restore_account(world->server, &account);
    return secret;
}

static bool has_reached(World *world, const char *key, Tick tick) {
    const Room *room = room_table_find(&world->server->rooms, key);
    return room && room->stage == STAGE_ROUND && live_round_now(room->live) >= tick;
}

void run_to_tick(World *world, const char *key, Tick tick) {
    RUN_UNTIL(world, has_reached(world, key, tick), 700);
}

void run_to_first_lock(World *world, const char *key) {
    run_to_tick(world, key, 0);
    RUN_UNTIL(world, live_round_has_locked_a_pair(live_round_in(world, key)), 30);
}

void assert_undisturbed(const Actor *actor) {
    const ClientCounters *counters = counters_of(actor);
    assert_int_equal(counters->late_inputs, 0);
    assert_int_equal(counters->desyncs, 0);
    assert_int_equal(counters->misdrops, 0);
    assert_int_equal(counters->corrections, 0);
    assert_int_equal(counters->errors, 0);
}

/* The checks below run after every tick, where a call into cmocka for each would take a tenth of a
 * long run. */
#define HOLDS(condition) ((condition) ? (void)0 : assert_true(condition))
#define SAME(one, other) ((one) == (other) ? (void)0 : assert_int_equal(one, other))
#define SAME_TEXT(one, other) (!strcmp(one, other) ? (void)0 : assert_string_equal(one, other))

static void check_match(const LiveRound *live) {
    const Ledger *ledger = &live->round.ledger;
    for (int seat = 0; seat < ledger->seats; seat++) {
        const Tally *tally = &ledger->seat_ledgers[seat].tally;
        Tray tray = ledger_tray(ledger, seat);
        SAME(tally->received,
             tally->offset + tally->dropped + tally->lost + tray.waiting + tray.ready);
        if (ledger->seats == MIN_SEATS && ledger->alive == MIN_SEATS)
            SAME(tally->received, ledger->seat_ledgers[1 - seat].tally.sent);
        const Board *board = &live->round.boards[seat];
        Tick now = max_int(live_round_now(live), 0);
        /* A hold leaves each board where it was, up to a window past the ledger. */
        Tick latest = max_int(now, live->go_tick + WINDOW_TICKS);
        if (board->phase != PHASE_DEAD && !live_round_is_over(live))
            assert_between(board->tick, now - WINDOW_TICKS, latest);
    }
}

static bool hears_everything(const Actor *actor, const Channel *channel) {
    return channel && channel->player && !channel->behind && channel->out.size == 0 &&
           !broadcast_owes(&channel->subscription) && actor->wire->to_client.bytes.size == 0 &&
           state_of(actor)->link == LINK_ONLINE && actor->client->wanted.unanswered_leaves == 0;
}

static void check_views(const Actor *actor, const LiveRound *live, int own_seat) {
    const Mirror *mirror = &actor->client->mirror;
    HOLDS(state_of(actor)->has_round);
    SAME_TEXT(state_of(actor)->round_id, live->id);
    SAME(mirror->scene.your_seat, own_seat);
    SAME(mirror->scene.hold, live->hold);
    bool predicts = own_seat != NO_SEAT && !actor->casting.thin;
    for (int seat = 0; seat < live->round.seats; seat++) {
        const LiveSeat *truth = &live->seats[seat];
        const BoardView *view = &mirror->views[seat];
        SAME_TEXT(mirror->scene.boards[seat].name, truth->name);
        if (live->hold) HOLDS(field_equal(&view->field, &(Field){0}) && !view->pairs);
        if (live->hold || (predicts && seat == own_seat)) continue;
        if (own_seat == NO_SEAT || view->tick <= truth->settled.tick) {
            HOLDS(view_equal(view, &truth->settled));
        } else if (view->tick == truth->latest.tick) {
            HOLDS(view_equal(view, &truth->latest));
        }
        if (own_seat != NO_SEAT && live->round.boards[own_seat].phase != PHASE_DEAD)
            HOLDS(view->tick <= live->round.boards[own_seat].tick + FORESIGHT_TICKS);
        if (!predicts) HOLDS(!memcmp(&mirror->trays[seat], &truth->tray, sizeof(Tray)));
        compared++;
    }
}

static void check_room(const Actor *actor, const Room *room, int chair) {
    RoomInfo info;
    room_describe(room, chair, &info);
    const RoomInfo *seen = &state_of(actor)->room;
    SAME_TEXT(seen->key, chair == NO_SEAT && info.watch_key[0] ? info.watch_key : info.key);
    SAME(seen->phase, info.phase);
    SAME(seen->your_seat, info.your_seat);
    SAME(seen->owner_seat, info.owner_seat);
    SAME(seen->member_count, info.member_count);
    for (int i = 0; i < info.member_count; i++) {
        SAME_TEXT(seen->members[i].name, info.members[i].name);
        SAME(seen->members[i].seat, info.members[i].seat);
        SAME(seen->members[i].flags, info.members[i].flags);
        SAME(seen->members[i].wins, info.members[i].wins);
    }
    HOLDS(!memcmp(&state_of(actor)->settings, &room->settings, sizeof room->settings));
}

static void check_actor(World *world, const Actor *actor) {
    static const Whereabouts PLACES[] = {[STATE_LOBBY] = AT_LOBBY,
                                         [STATE_QUEUED] = AT_QUEUE,
                                         [STATE_SEATED] = AT_SEAT,
                                         [STATE_WATCHING] = AT_SPECTATING};
    if (!actor->client || !actor->wire || actor->wire->server_has_closed) return;
    const Channel *channel = slots_get(&world->server->channels.slots, actor->wire->id);
    if (!hears_everything(actor, channel)) return;
    const Player *player = channel->player;
    const Room *room = player->room;
    if (room && room->changed) return;
    SAME(state_of(actor)->at, PLACES[player->state]);
    if (!room) return;

    if (player->state == STATE_SEATED) {
        check_room(actor, room, player->chair);
        int seat = room->chairs[player->chair].round_seat;
        if (seat != NO_SEAT) check_views(actor, room->live, seat);
    } else if (feed_is_empty(room->feed) && !room->spectators_are_behind) {
        check_room(actor, room, NO_SEAT);
        if (room->live) check_views(actor, room->live, NO_SEAT);
    }
}

void check_invariants(World *world) {
    const SlotTable *rooms = &world->server->rooms.slots;
    for (int index = 0; index < rooms->used; index++) {
        const Room *room = slots_at(rooms, index);
        if (room && room->live) check_match(room->live);
    }
    for (int i = 0; i < world->actor_count; i++) check_actor(world, world->actors[i]);
}

World *checked_world(uint64_t seed) {
    World *world = world_create(seed, NULL);
    world->after_tick = check_invariants;
    return world;
}
