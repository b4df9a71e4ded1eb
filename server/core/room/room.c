#include "server/core/room/room.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/room/room_queue.h"

const RoomTraits ROOM_TRAITS[] = {
    [ROOM_PUBLIC] = {.is_listed = true, .is_open = true, .has_owner = true},
    [ROOM_PRIVATE] = {.key_mark = INVITE_CODE_MARK, .is_open = true, .has_owner = true},
    [ROOM_QUICK] = {.key_mark = QUICK_ROOM_MARK, .is_listed = true, .is_for_one_pair = true},
    [ROOM_TOURNAMENT] = {.key_mark = QUICK_ROOM_MARK, .is_listed = true, .is_refereed = true},
};

int room_kind_count(void) {
    return COUNT_OF(ROOM_TRAITS);
}

void room_table_init(RoomTable *rooms, ChannelTable *channels, Accounts *accounts) {
    Context *context = channels->context;
    *rooms = (RoomTable){.context = context, .accounts = accounts};
    context_init_name_map(context, &rooms->by_key);
    rooms->channels = channels;
    list_init(&rooms->awake);
    for (int slot = 0; slot < REST_SLOTS; slot++) list_init(&rooms->resting[slot]);
}

void room_table_free(RoomTable *rooms) {
    name_map_free_all(&rooms->by_key);
    slots_free(&rooms->slots);
    buffer_free(&rooms->listed);
}

RoomLookup room_lookup(const char *key) {
    RoomLookup lookup = {" "};
    if (key[0] == INVITE_CODE_MARK || key[0] == QUICK_ROOM_MARK) {
        TEXT_COPY(lookup.text, key);
        for (char *letter = lookup.text; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
    } else if (text_check_name(key, ROOM_NAME_COLUMNS, NULL)) {
        text_skeleton(key, lookup.text + 1);
    }
    return lookup;
}

Room *room_table_find(const RoomTable *rooms, const char *key) {
    return name_map_find(&rooms->by_key, room_lookup(key).text);
}

bool room_is_watch_key(const Room *room, const char *key) {
    return room->watch_key[0] && strcmp(room_lookup(key).text, room->watch_key) == 0;
}

/* Makes up a key that no room has, and adds the room under it. */
static void add_under_new_key(Room *room, char key[ROOM_NAME_SIZE]) {
    RoomTable *rooms = room->rooms;
    do {
        if (room_traits(room)->key_mark == INVITE_CODE_MARK) {
            key[0] = INVITE_CODE_MARK;
            context_random_text(rooms->context, INVITE_ALPHABET, key + 1, INVITE_CODE_LETTERS);
        } else {
            rooms->quick_rooms_made = rooms->quick_rooms_made % (INT32_MAX - 1) + 1;
            snprintf(key, ROOM_NAME_SIZE, "%c%d", QUICK_ROOM_MARK, rooms->quick_rooms_made);
        }
    } while (room_table_find(rooms, key));
    name_map_add(&rooms->by_key, key, room);
}

static Room *add_room(RoomTable *rooms, RoomKind kind, const char *title,
                      const RoomSettings *settings) {
    Room *room = allocate(sizeof *room);
    *room = (Room){.rooms = rooms,
                   .kind = kind,
                   .hold_seconds = rooms->context->limits.seat_hold_seconds,
                   .settings = *settings,
                   .owner = NO_SEAT};
    list_init(&room->spectators);
    TEXT_COPY(room->title, title);
    room->id = slots_add(&rooms->slots, room);
    if (room_traits(room)->is_listed) buffer_append(&rooms->listed, &room, sizeof(Room *));
    return room;
}

static void add_under(Room *room, char own[ROOM_NAME_SIZE], const char *key) {
    text_copy(own, ROOM_NAME_SIZE, key);
    name_map_add(&room->rooms->by_key, room_lookup(own).text, room);
}

Room *room_create(RoomTable *rooms, RoomKind kind, const char *title,
                  const RoomSettings *settings) {
    if (limit_is_reached(rooms->context->limits.rooms, rooms->slots.count)) return NULL;
    Room *room = add_room(rooms, kind, title, settings);
    if (room_traits(room)->key_mark) {
        add_under_new_key(room, room->key);
    } else {
        add_under(room, room->key, title);
    }
    if (room_traits(room)->key_mark == INVITE_CODE_MARK) add_under_new_key(room, room->watch_key);
    return room;
}

Room *room_create_with_keys(RoomTable *rooms, RoomKind kind, const char *title, const char *key,
                            const char *watch_key, const RoomSettings *settings) {
    bool watch_key_is_taken =
        watch_key[0] && (room_table_find(rooms, watch_key) ||
                         strcmp(room_lookup(key).text, room_lookup(watch_key).text) == 0);
    if (room_table_find(rooms, key) || watch_key_is_taken) return NULL;
    Room *room = add_room(rooms, kind, title, settings);
    add_under(room, room->key, key);
    if (watch_key[0]) add_under(room, room->watch_key, watch_key);
    return room;
}

static void unlist(RoomTable *rooms, const Room *room) {
    Room **listed = (Room **)(void *)rooms->listed.data;
    int count = room_table_listed_count(rooms), index = count - 1;
    while (listed[index] != room) index--;
    memmove(listed + index, listed + index + 1, (size_t)(count - index - 1) * sizeof(Room *));
    rooms->listed.size -= sizeof(Room *);
}

void room_free(Room *room) {
    RoomTable *rooms = room->rooms;
    if (room_traits(room)->is_listed) unlist(rooms, room);
    name_map_remove(&rooms->by_key, room_lookup(room->key).text);
    if (room->watch_key[0]) name_map_remove(&rooms->by_key, room_lookup(room->watch_key).text);
    slots_remove(&rooms->slots, room->id);
    list_remove(&room->awake_node);
    live_round_free(room->live);
    feed_free(room->feed);
    free(room->kicked);
    free(room->queue);
    buffer_free(&room->result_frames);
    free(room);
}

int room_player_count(const Room *room) {
    int count = 0;
    for (int chair = 0; chair < MAX_SEATS; chair++) count += room->chairs[chair].player != NULL;
    return count;
}

Player *room_find_computer(const Room *room) {
    for (int chair = MAX_SEATS - 1; chair >= 0; chair--) {
        Player *player = room->chairs[chair].player;
        if (player && player->is_computer) return player;
    }
    return NULL;
}

RoomPhase room_phase(const Room *room) {
    return room->stage == STAGE_WAITING ? ROOM_WAITING
           : room->stage == STAGE_PAUSE ? ROOM_BETWEEN_ROUNDS
                                        : ROOM_PLAYING;
}

void room_rest(Room *room, int ticks) {
    RoomTable *rooms = room->rooms;
    int64_t until = rooms->context->tick + min_int(ticks, REST_SLOTS - 1);
    list_remove(&room->awake_node);
    list_append(&rooms->resting[until % REST_SLOTS], &room->awake_node);
    room->rest_end_tick = until;
}

void room_table_wake_rested(RoomTable *rooms) {
    list_append_all(&rooms->awake, &rooms->resting[rooms->context->tick % REST_SLOTS]);
}

void room_enter_stage(Room *room, Stage stage, int ticks) {
    RoomPhase before = room_phase(room);
    room->stage = stage;
    room->stage_end_tick = room->rooms->context->tick + ticks;
    room->changed |= room_phase(room) != before;
    room_wake(room);
}

/* A phone stops the page while its player sends the link, which would die with the room. */
static bool awaits_first_guest(const Room *room) {
    return room->kind == ROOM_PRIVATE && !room->set && room_player_count(room) == 1;
}

int room_hold_seconds(const Room *room) {
    enum { HOLDS_FOR_FIRST_GUEST = 10 };
    if (room_is_held(room, HOLD_REFEREE) || room_is_held(room, HOLD_LINK)) return 0;
    return room->hold_seconds * (awaits_first_guest(room) ? HOLDS_FOR_FIRST_GUEST : 1);
}

int room_silence_seconds(const Room *room) {
    if (room->set) return room_hold_seconds(room);
    return max_int(SEATED_SILENCE_SECONDS, awaits_first_guest(room) ? room_hold_seconds(room) : 0);
}

int32_t room_held_until(const Room *room, const Player *player) {
    int seconds = room_hold_seconds(room);
    if (!player_is_away(player) || seconds == 0) return 0;
    int64_t since = player->channel ? player->channel->heard_tick : player->lost_tick;
    if (player->channel) seconds = room_silence_seconds(room);
    return wire_deadline(since + (int64_t)seconds * TICKS_PER_SECOND);
}

void room_describe(const Room *room, int your_seat, RoomInfo *info) {
    *info = (RoomInfo){.kind = (int32_t)room->kind,
                       .phase = (int32_t)room_phase(room),
                       .your_seat = your_seat,
                       .owner_seat = room->owner,
                       .spectators = room->spectator_count,
                       .rated = room->rated};
    TEXT_COPY(info->key, room->key);
    TEXT_COPY(info->title, room->title);
    TEXT_COPY(info->watch_key, room->watch_key);
    if (room->confirm_by || room->owner_deadline) {
        info->deadline = room->confirm_by ? DEADLINE_CONFIRM : DEADLINE_OWNER;
        info->deadline_ms =
            wire_deadline(room->confirm_by ? room->confirm_by : room->owner_deadline);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Chair *chair = &room->chairs[seat];
        const Player *player = chair->player;
        if (!player) continue;
        RoomMember *member = &info->members[info->member_count++];
        *member = (RoomMember){.seat = seat,
                               .flags = player_flags(player) | (chair->ready ? PLAYER_READY : 0) |
                                        (player_is_away(player) ? PLAYER_AWAY : 0),
                               .wins = chair->wins,
                               .rating = player->account ? account_rating(player->account) : 0};
        if (player->account) member->flags |= account_flags(player->account);
        if (player->is_computer && !room->set) member->flags |= PLAYER_READY;
        member->level = player->level;
        if (room->set && player->lagging_seconds > 0) member->flags |= PLAYER_LAGGING;
        member->held_until_ms = room_held_until(room, player);
        TEXT_COPY(member->name, player->name);
    }
}

void room_seat(Room *room, Player *player) {
    player->lagging_seconds = 0;
    int chair = 0;
    while (room->chairs[chair].player) chair++;
    room_seat_at(room, player, chair);
}

void room_seat_at(Room *room, Player *player, int chair) {
    room->chairs[chair] = (Chair){.player = player, .owes_settings = true, .round_seat = NO_SEAT};
    if (room->owner == NO_SEAT && room_traits(room)->has_owner) room->owner = chair;
    player->room = room;
    player->chair = chair;
    player_set_state(player, STATE_SEATED);
    room_touch(room);
}

static void pass_ownership(Room *room) {
    int from = room->owner;
    room->owner = NO_SEAT;
    room->owner_needed_tick = 0;
    for (int step = MAX_SEATS - 1; step > 0; step--)
        if (room->chairs[(from + step) % MAX_SEATS].player) room->owner = (from + step) % MAX_SEATS;
}

void room_remove(Room *room, Player *player) {
    player->room = NULL;
    if (player->state == STATE_WATCHING) {
        room_queue_remove(room->queue, player);
        if (player->channel) channel_unsubscribe(player->channel);
        list_remove(&player->node);
        room->spectator_count--;
        room->rooms->spectators--;
        room->spectators_are_behind = true;
        room_wake(room);
        return;
    }
    Chair *chair = &room->chairs[player->chair];
    if (chair->round_seat != NO_SEAT) live_round_attach(room->live, chair->round_seat, NULL, false);
    *chair = (Chair){0};
    if (room->owner == player->chair) pass_ownership(room);
    room_touch(room);
}

void room_list_settings(const Room *room, SettingList *list) {
    list->count = SETTING_COUNT;
    for (int i = 0; i < SETTING_COUNT; i++) {
        TEXT_COPY(list->values[i].name, SETTINGS[i].name);
        list->values[i].value = settings_get(&room->settings, &SETTINGS[i]);
    }
}

bool room_settings_change(RoomSettings *settings, const SettingList *changes, Denial *denial) {
    RoomSettings changed = *settings;
    for (const NamedValue *change = changes->values; change < changes->values + changes->count;
         change++) {
        Problem problem;
        if (!settings_set(&changed, change->name, change->value, &problem))
            return DENY(denial, ERROR_BAD_SETTING, "Nothing was set: %.200s.", problem.text);
    }
    *settings = changed;
    return true;
}

/* It is the same in every process, as it is put away with the room. */
static uint32_t hash_of(const char *text) {
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)text, strlen(text), NULL, 0);
    return (uint32_t)hash[0] << 24 | (uint32_t)hash[1] << 16 | (uint32_t)hash[2] << 8 | hash[3] | 1;
}

/* At a venue, or behind a tunnel, one address is everyone's. */
static bool shares_address(const Room *room, const Player *player) {
    for (const Chair *chair = room->chairs; chair < room->chairs + MAX_SEATS; chair++)
        if (chair->player && chair->player != player && !chair->player->is_computer &&
            strcmp(chair->player->peer.network, player->peer.network) == 0)
            return true;
    return player->peer.loopback;
}

void room_add_kick(Room *room, Kick kick) {
    if (!room->kicked) room->kicked = allocate(REMEMBERED_KICKS * sizeof(Kick));
    memmove(room->kicked + 1, room->kicked, (REMEMBERED_KICKS - 1) * sizeof(Kick));
    room->kicked[0] = kick;
}

void room_remember_kick(Room *room, const Player *player) {
    uint32_t network = shares_address(room, player) ? 0 : hash_of(player->peer.network);
    room_add_kick(room, (Kick){player->id, hash_of(player->skeleton), network});
}

bool room_has_kicked(const Room *room, const Player *player) {
    if (!room->kicked) return false;
    uint32_t name = hash_of(player->skeleton), network = hash_of(player->peer.network);
    for (const Kick *kick = room->kicked; kick < room->kicked + REMEMBERED_KICKS; kick++)
        if (memcmp(&kick->player, &player->id, sizeof player->id) == 0 || kick->name == name ||
            (!player->account && kick->network == network))
            return true;
    return false;
}
