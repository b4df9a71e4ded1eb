/* A room: who sits and watches there. set.h runs its sets, and room_show.h tells of both. */
#pragma once

#include "server/core/accounts/accounts.h"
#include "server/core/room/feed.h"
#include "server/core/room/player.h"
#include "server/core/round/live_round.h"

/* The key of a quick match's or a tournament's room starts with this. */
#define QUICK_ROOM_MARK '~'

enum { REMEMBERED_KICKS = 8, CONFIRM_TICKS = 20 * TICKS_PER_SECOND };

/* All that differs between the kinds of room. */
typedef struct {
    char key_mark;        /* starts a key that the server makes up; 0 when the title is the key */
    bool is_listed;       /* in the lobby's list of rooms */
    bool is_open;         /* whoever has its key may take a free seat */
    bool has_owner;       /* who may change its settings, and remove others */
    bool is_for_one_pair; /* the queue made it for two players, and it breaks up when one goes */
    bool is_refereed;     /* only set_begin starts a set, and no round starts without everyone */
} RoomTraits;

extern const RoomTraits ROOM_TRAITS[]; /* by RoomKind */
int room_kind_count(void);

typedef struct {
    Player *player; /* NULL when it is free */
    bool ready, owes_settings;
    bool was_in_set; /* its player took part in the room's latest set */
    uint8_t place;   /* in that set, from 1, if somebody won it; otherwise 0 */
    int round_seat;  /* in the room's latest round, or NO_SEAT */
    int wins;
} Chair;

/* The computer is always ready. */
static inline bool chair_is_ready(const Chair *chair) {
    return chair->ready || (chair->player && chair->player->is_computer);
}

typedef enum {
    STAGE_WAITING, /* for everyone to be ready */
    STAGE_ROUND,
    STAGE_SAVING, /* a result is held back until it is on disk */
    STAGE_PAUSE,  /* between rounds */
} Stage;

/* Someone whom the owner removed. */
typedef struct {
    SlotId player;
    uint32_t name, network; /* hashes. `network` is 0 if those who stayed may share it. */
} Kick;

typedef struct Room {
    ListNode awake_node; /* while it needs ticks, now or after a rest */
    int64_t rest_end_tick;
    Stage stage;
    bool changed;               /* The players have not yet been sent the latest room state. */
    bool spectators_are_behind; /* The same for the spectators, or their number has changed. */
    LiveRound *live;            /* the latest round, kept after its end for those who come late */
    struct Set *set;            /* NULL with STAGE_WAITING */
    Feed *feed;
    struct RoomQueue *queue; /* NULL until a spectator waits for a seat */
    int64_t stage_end_tick, spectators_tick;

    struct RoomTable *rooms;
    SlotId id;
    RoomKind kind;
    char key[ROOM_NAME_SIZE], title[ROOM_NAME_SIZE];
    char watch_key[ROOM_NAME_SIZE]; /* a private room's second key, which grants no seat */
    char tag[ROOM_TAG_SIZE];        /* its maker's, which is stored and reported with it */
    int hold_seconds;               /* how long a seat waits for its player; 0 for no limit */
    unsigned holds;                 /* a bit for each Hold that keeps its set standing still */
    bool is_put_away;               /* the server is ending, and another will take it up */
    RoomSettings settings;
    bool spectators_need_settings;
    Chair chairs[MAX_SEATS];
    int owner; /* a chair, or NO_SEAT */
    ListNode spectators;
    int spectator_count;
    Bucket spectator_chat_rate;
    Kick *kicked; /* REMEMBERED_KICKS of them, the latest first; NULL until there is one */

    int32_t rounds, result_round;
    bool rated;                /* the running set, or else the next */
    Buffer result_frames;      /* the latest results, for a player who was away */
    int64_t results_due_tick;  /* when the feed releases the latest result */
    const char *closing;       /* why it closes once its set's result is saved; otherwise NULL */
    int64_t confirm_by;        /* the tick by which all must be ready, or 0 */
    int64_t owner_needed_tick; /* since when ready players have waited for the owner; else 0 */
    int64_t owner_deadline;    /* the tick when the owner gives way, once that is near; else 0 */
} Room;

/* Hears what the host does of each set. It must leave the room as it is. */
typedef struct {
    void *context;
    void (*call)(void *context, Room *room, const SetReport *report);
} SetListener;

enum { REST_SLOTS = 16 };

typedef struct RoomTable {
    Context *context;
    ChannelTable *channels;
    Accounts *accounts;
    SlotTable slots;
    NameMap by_key;
    Buffer listed; /* a pointer to each room that is not private, the oldest first */
    ListNode awake;
    ListNode resting[REST_SLOTS]; /* by the tick at which each wakes */
    int spectators, running_sets;
    int quick_rooms_made;
    int unsaved_rooms; /* put away, and not known to be on disk */
    SetListener listener;
} RoomTable;

void room_table_init(RoomTable *rooms, ChannelTable *channels, Accounts *accounts);
/* Every room has been freed. */
void room_table_free(RoomTable *rooms);

typedef struct {
    char text[1 + SKELETON_SIZE];
} RoomLookup;

/* A named room is found by what its name looks like; an invite code in any letter case. */
RoomLookup room_lookup(const char *key);
Room *room_table_find(const RoomTable *rooms, const char *key);

static inline int room_table_listed_count(const RoomTable *rooms) {
    return (int)(rooms->listed.size / sizeof(Room *));
}

static inline Room *room_table_listed(const RoomTable *rooms, int index) {
    return ((Room **)(void *)rooms->listed.data)[index];
}

/* `title` is a public room's key too. NULL at the limit on rooms. */
Room *room_create(RoomTable *rooms, RoomKind kind, const char *title, const RoomSettings *settings);
/* The same under keys of the caller's, and past that limit. `watch_key` may be empty. NULL if
 * another room has either key. */
Room *room_create_with_keys(RoomTable *rooms, RoomKind kind, const char *title, const char *key,
                            const char *watch_key, const RoomSettings *settings);
/* It has no players, spectators or set. */
void room_free(Room *room);

static inline const RoomTraits *room_traits(const Room *room) {
    return &ROOM_TRAITS[room->kind];
}

static inline bool player_is_in_set(const Player *player) {
    return player->state == STATE_SEATED && player->room->set;
}

static inline void room_wake(Room *room) {
    if (room->rest_end_tick > room->rooms->context->tick) list_remove(&room->awake_node);
    room->rest_end_tick = 0;
    if (!node_is_listed(&room->awake_node)) list_append(&room->rooms->awake, &room->awake_node);
}

/* Everyone is told on the next tick or, in a round, within a quarter of a second. */
static inline void room_touch(Room *room) {
    room->changed = true;
    room_wake(room);
}

/* Its next turn is in this many ticks at most, or when it is woken. */
void room_rest(Room *room, int ticks);
/* At the start of each tick. */
void room_table_wake_rested(RoomTable *rooms);

/* Whether `result_frames` ends with the result of `live`. */
static inline bool room_result_is_current(const Room *room) {
    return room->live && room->result_round == room->live->number;
}

static inline int room_delay_ticks(const Room *room) {
    return room->settings.spectator_delay * TICKS_PER_SECOND;
}

static inline bool room_is_held(const Room *room, Hold cause) {
    return room->holds >> cause & 1;
}

/* How long a seat there waits for its player just now, or 0 for no limit. */
int room_hold_seconds(const Room *room);
/* The same for a player whose link is open, but silent. */
int room_silence_seconds(const Room *room);

/* A stage that ends by itself does so after `ticks`. */
void room_enter_stage(Room *room, Stage stage, int ticks);

int room_player_count(const Room *room);
/* One of its computers, or NULL. */
Player *room_find_computer(const Room *room);
RoomPhase room_phase(const Room *room);
/* When an away player loses their seat, on the wire. 0 if they are here, or there is no limit. */
int32_t room_held_until(const Room *room, const Player *player);
void room_describe(const Room *room, int your_seat, RoomInfo *info);

bool room_is_watch_key(const Room *room, const char *key);

void room_list_settings(const Room *room, SettingList *list);
/* Changes `settings` by all of `changes`, or by none. */
bool room_settings_change(RoomSettings *settings, const SettingList *changes, Denial *denial);

/* A room bars the last REMEMBERED_KICKS players whom its owner removed, under any name, and guests
 * from their addresses. */
void room_remember_kick(Room *room, const Player *player);
/* For a room that is taken up, which knows only the names. */
void room_add_kick(Room *room, Kick kick);
bool room_has_kicked(const Room *room, const Player *player);

/* Takes a player who is in no list. The room has a free chair. */
void room_seat(Room *room, Player *player);
/* The same in a chair of the caller's choice, which is free. */
void room_seat_at(Room *room, Player *player, int chair);
/* Leaves a player or spectator in no list. A running set has been told. */
void room_remove(Room *room, Player *player);
