/* Someone who has said hello. A player who holds a seat outlives their connection. */
#pragma once

#include "server/core/accounts/sanctions.h"
#include "server/core/link/channel.h"

typedef enum { STATE_LOBBY, STATE_QUEUED, STATE_SEATED, STATE_WATCHING } PlayerState;

/* How long a seated player may be silent outside a set. */
enum { SEATED_SILENCE_SECONDS = 60 };
enum { TOKEN_HASH_BYTES = 32 };

typedef struct Player {
    Channel *channel; /* NULL while away */
    PlayerState state;
    struct Room *room;   /* when seated or watching */
    int chair;           /* when seated */
    bool silent;         /* connected, but not heard for a while */
    int lagging_seconds; /* for which the room is still told that they lag */
    ListNode node;       /* among the room's spectators, or else in the lobby */
    ListNode queue_node;
    Micros queued_at; /* kept if a quick match falls through, so no place is lost */

    bool came_by_invite; /* is watching, and gave the key that grants a seat */
    bool was_called_off; /* their latest round was aborted or abandoned */
    bool is_computer;    /* it has no channel, and its room's owner steers it */
    uint8_t level;       /* a computer's */
    int64_t active_tick; /* of the last request that a person must have made */

    SlotId id;
    char name[NAME_SIZE], skeleton[SKELETON_SIZE];
    int32_t features;
    int32_t ticket;   /* from their hello, until they have asked for a room */
    Account *account; /* NULL for a guest */
    Secret token;     /* absent for one who was taken up, until they are back */
    bool has_earlier_token;
    uint8_t earlier_token_hash[TOKEN_HASH_BYTES]; /* of one that another process gave out */
    Peer peer;                                    /* of the latest connection */
    int64_t lost_tick;                            /* while away: when the seat began to be held */
    AddressUse *held_by; /* while away: the address that the seat counts against, or NULL */

    int open_questions;
    AskReplay next_part; /* of a download under way */
    Bucket question_rate, chat_rate, resume_rate, rename_rate, moderation_rate, challenge_rate,
        computer_rate;
    Digest declined_name; /* whose challenge they last declined, and until when that holds */
    int64_t declined_until_tick;
    InputRates input_rates; /* while away; otherwise the channel has them */
    Buffer mutes;           /* the Digest of each name */
} Player;

enum { REMEMBERED_DEPARTURES = 512 };

/* A name that is no longer in use, so that a mute or ban can still cover its address. */
typedef struct {
    Digest name;
    Peer peer;
} Departure;

typedef struct {
    SlotTable slots;
    NameMap by_skeleton, by_earlier_token;
    ListNode lobby; /* everyone who is in no room */
    int computers;
    Bucket lobby_chat_rate;
    Departure departures[REMEMBERED_DEPARTURES]; /* a ring */
    size_t departure_count;
} PlayerTable;

void player_table_init(PlayerTable *players, Context *context);
/* Every player has been removed. */
void player_table_free(PlayerTable *players);

/* Everyone but the computers. */
static inline int player_table_online(const PlayerTable *players) {
    return players->slots.count - players->computers;
}

/* A new player, in the lobby, with a name that nobody there has. */
Player *player_table_add(PlayerTable *players, Context *context, const char *name);
/* The same for a player who was put away, and whose token is known only by its hash. */
Player *player_table_take_up(PlayerTable *players, const char *name,
                             const uint8_t hash[TOKEN_HASH_BYTES]);
/* Such a player keeps `shown` if it is that token, and otherwise gets a new one. */
void player_restore_token(Player *player, Context *context, const Secret *shown);
/* For a new player, who has no channel. */
void player_table_make_computer(PlayerTable *players, Player *player, int level);
/* Lets a new player keep the token that another server gave them, so that each knows them by it. */
void player_table_keep_token(PlayerTable *players, Player *player, const Secret *token);
/* No token that was given out resumes the player any more. */
void player_table_void_token(PlayerTable *players, Context *context, Player *player);
void hash_token(const Secret *token, uint8_t out[TOKEN_HASH_BYTES]);
void player_token_hash(const Player *player, uint8_t out[TOKEN_HASH_BYTES]);
/* Frees a player who is in the lobby and has no channel. */
void player_table_remove(PlayerTable *players, Player *player);

/* Nobody else has a name like it. */
void player_table_rename(PlayerTable *players, Player *player, const char *name);

/* By what the name looks like. */
Player *player_table_find(const PlayerTable *players, const char *name);
Player *player_table_find_by_token(const PlayerTable *players, const Secret *token);
Player *player_table_find_by_hash(const PlayerTable *players, const uint8_t hash[TOKEN_HASH_BYTES]);
/* Where the name's holder is, or else where its last was. NULL if that has been forgotten. */
const Peer *player_table_last_peer(const PlayerTable *players, const char *skeleton);

/* Ends what a held seat counts against its address. */
void player_release_hold(Player *player);

/* PLAYER_BOT, PLAYER_CLAIMED and PLAYER_COMPUTER. A room adds the others. */
int32_t player_flags(const Player *player);
/* Also sets how urgent the player's channel is. */
void player_set_state(Player *player, PlayerState state);

static inline bool player_predicts(const Player *player) {
    return player->features & FEATURE_PREDICTS;
}

static inline bool player_is_away(const Player *player) {
    return !player->is_computer && (!player->channel || player->silent);
}

static inline bool player_is_moderator(const Player *player) {
    return player->account && player->account->is_moderator;
}

static inline Suspect player_as_suspect(const Player *player) {
    return (Suspect){player->skeleton, &player->peer, player_is_moderator(player)};
}

/* Tells a moderator that they are one. */
void player_greet_moderator(Player *player);

void notice_encode(Buffer *out, NoticeCode code, const char *text);
void player_notify(Player *player, NoticeCode code, const char *text);
/* Tells a player why they are in the lobby. */
void player_tell_lobby(Player *player, LobbyCode code, const char *text);
