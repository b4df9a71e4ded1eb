/* What a server may send. docs/protocol.md gives each message's meaning. */
#pragma once

#include "common/base/histogram.h"
#include "common/game/dealer.h"
#include "common/game/ledger.h"
#include "protocol/messages/career.h"
#include "protocol/messages/notices.h"
#include "protocol/messages/requests.h"
#include "protocol/messages/view.h"

enum { CODE_SIZE = 32, SENTENCE_SIZE = 321, REPLAY_PART_BYTES = 16 * 1024 };
enum { LINK_BASE_SIZE = 280 };

/* The server's clock on the wire is milliseconds, wrapping here. */
#define CLOCK_WRAP_MS ((int64_t)1 << 31)

enum {
    PLAYER_BOT = 1,
    PLAYER_CLAIMED = 2,
    PLAYER_READY = 4,
    PLAYER_AWAY = 8,
    PLAYER_UNSETTLED = 16, /* its rating rests on too few sets to be trusted yet */
    PLAYER_MODERATOR = 32, /* only in chat */
    PLAYER_LAGGING = 64,   /* only of a room's member: their inputs are coming late */
    PLAYER_COMPUTER = 128, /* a bot that the room's owner steers */
};

typedef struct {
    int32_t version;
    char name[NAME_SIZE];
    Secret token;
    int32_t flags; /* PLAYER_ */
    bool resumed;
    char link[LINK_BASE_SIZE]; /* what the server's web links start with; empty if it has none */
} Welcome;

typedef struct {
    char name[NAME_SIZE];
    int32_t flags; /* PLAYER_ */
} Renamed;

typedef struct {
    char code[CODE_SIZE];
    char text[SENTENCE_SIZE];
    bool fatal;    /* the connection closes after it */
    int32_t about; /* the type of the message refused, or 0 */
} Refusal;

/* The members of both `notice` and `lobby`. notices.h has their codes. */
typedef struct {
    char code[CODE_SIZE];
    char text[SENTENCE_SIZE];
} Notice;

typedef enum { ROOM_WAITING, ROOM_PLAYING, ROOM_BETWEEN_ROUNDS } RoomPhase;
typedef enum { ROOM_PUBLIC, ROOM_PRIVATE, ROOM_QUICK, ROOM_TOURNAMENT } RoomKind;

/* What a waiting room will do by itself, unless someone acts first. */
typedef enum {
    DEADLINE_NONE,
    DEADLINE_CONFIRM, /* whoever is not ready loses their seat */
    DEADLINE_OWNER,   /* its idle owner gives way to a player who is ready */
} RoomDeadline;

typedef struct {
    int32_t seat;
    char name[NAME_SIZE];
    int32_t flags; /* PLAYER_ */
    int32_t wins;
    int32_t rating;        /* 0 for a guest */
    int32_t held_until_ms; /* while away: when the seat is lost, on the server's clock; or 0 */
    int32_t level;         /* with PLAYER_COMPUTER */
} RoomMember;

typedef struct {
    char key[ROOM_NAME_SIZE]; /* what to join or watch */
    char title[ROOM_NAME_SIZE];
    int32_t kind, phase;
    int32_t your_seat, owner_seat; /* NO_SEAT if you are a spectator, or if there is no owner */
    int32_t member_count;
    RoomMember members[MAX_SEATS];
    int32_t spectators;
    bool rated;
    int32_t deadline, deadline_ms;  /* a RoomDeadline, and when it falls on the server's clock */
    char watch_key[ROOM_NAME_SIZE]; /* of a private room: it grants no seat */
} RoomInfo;

typedef struct {
    char name[NAME_SIZE];
    int32_t flags;
    Tray tray;
    BoardView view;
} SeatSnapshot;

/* Why a round stands still. Of several causes, the first here is shown. */
typedef enum {
    HOLD_NONE,
    HOLD_REFEREE,
    HOLD_LINK,   /* a player has lost their link, and is given a pause */
    HOLD_RETURN, /* it waits for every player to be there, as after a restart */
} Hold;

/* A round numbers its own seats from 0, in the order of the room's. */
typedef struct {
    int32_t round;
    char round_id[ROUND_ID_SIZE];
    uint8_t seed_hash[SEED_HASH_BYTES];
    int32_t start_ms; /* the server's clock at tick 0; later by the delay for a spectator */
    Tick tick;
    int32_t your_seat;
    Rules rules;
    int32_t seat_count;
    SeatSnapshot seats[MAX_SEATS];
    int32_t hold; /* a Hold. While there is one the boards are empty, and `start_ms` is no use. */
    Tick go_tick; /* where the latest countdown ends: 0, or where a hold stopped the round */
} Snapshot;

typedef struct {
    int32_t seat;
    Tick tick;
    Tray tray;
} Garbage;

/* How a seat's round ended. */
typedef enum { FATE_SURVIVED, FATE_TOPPED_OUT, FATE_LEFT, FATE_DISCONNECTED, FATE_REMOVED } Fate;

typedef struct {
    char name[NAME_SIZE];
    int32_t flags;
    int32_t fate;
    int32_t score, pairs, longest_chain, sent, offset;
    int32_t hash;
    int32_t wins; /* in the set, with this round */
} SeatResult;

typedef struct {
    int32_t round;
    char round_id[ROUND_ID_SIZE];
    int32_t winner; /* NO_SEAT for a draw */
    Tick ticks;
    int32_t seat_count;
    SeatResult seats[MAX_SEATS];
    bool saved;
} Result;

typedef struct {
    char name[NAME_SIZE];
    int32_t wins;
    int32_t rating, rating_change; /* 0 in a set that was not rated */
    int32_t place; /* from 1, and shared by those who tie; 0 from a server that does not say */
    int32_t score, sent, pairs, longest_chain; /* over all of the set's rounds */
} Standing;

enum { SET_ID_SIZE = ROUND_ID_SIZE };

typedef enum {
    ENDING_WON,       /* played to its end */
    ENDING_FORFEIT,   /* won because the others left */
    ENDING_ABANDONED, /* stopped with no winner */
    ENDING_AWARDED,   /* given to a player by the host */
    ENDING_VOID,      /* struck out by the host */
    ENDING_ABORTED,   /* left before its first pair locked, so neither rated nor stored */
    ENDING_COUNT,
} SetEnding;

/* The word that exports and logs use, such as "won". */
const char *set_ending_text(SetEnding ending);

typedef struct {
    char winner[NAME_SIZE]; /* empty when nobody won */
    bool forfeit;
    int32_t count;
    Standing standings[MAX_SEATS];
    bool saved;
    char set_id[SET_ID_SIZE]; /* empty from a server that gives sets no id */
    int32_t ending;           /* a SetEnding */
} SetResult;

typedef struct {
    int32_t tag;
    int32_t received_ms; /* the server's clock when the question came */
    int32_t held_ms;     /* how long the answer waited to share a write with other frames */
} Time;

typedef struct {
    int32_t pair, column, rotation;
    int32_t hash;
    int32_t new_pair;     /* the colours of the new last preview */
    int32_t column_order; /* for this turn's garbage */
} Locked;

typedef struct {
    int32_t seat;
    ChainPlan plan;
} ChainNotice;

typedef struct {
    int32_t ready;
    int32_t sender_count;
    Parcel waiting[MAX_SEATS];
    Tick death_tick;
} Balance;

/* With the snapshot before it, all that a predicting client needs to run on. */
typedef struct {
    Board board;
    int32_t pairs;        /* the board's, packed as in a view */
    int32_t column_order; /* for this turn's garbage; 0 before the first lock */
    int32_t balance_count;
    Balance balances[MAX_SEATS]; /* the ledger at the snapshot's tick */
    int32_t entry_count;
    Entry entries[LEDGER_ENTRIES]; /* what this board has posted since */
} OwnState;

typedef struct {
    int32_t pair;
    Tick tick;
    int32_t late_ticks;
    bool applied;
} Late;

typedef struct {
    char name[NAME_SIZE];
    int32_t flags;
    bool in_room;
    char text[CHAT_SIZE];
} Chat;

typedef struct {
    char key[ROOM_NAME_SIZE];
    int32_t phase;
    int32_t players, seats, spectators;
    int32_t rule_set;
    char first_name[NAME_SIZE], second_name[NAME_SIZE];
    char title[ROOM_NAME_SIZE]; /* empty when it is the key */
} RoomListing;

typedef struct {
    int32_t page, pages;
    int32_t count;
    RoomListing rooms[PAGE_ITEMS];
    int32_t online, queued;
} RoomList;

typedef struct {
    int32_t rank;
    char name[NAME_SIZE];
    int32_t flags;
    int32_t rating, deviation;
    int32_t wins, losses; /* rated sets */
} Leader;

typedef struct {
    int32_t page, pages;
    int32_t count;
    Leader leaders[PAGE_ITEMS];
} LeaderList;

typedef enum { OUTCOME_LOSS, OUTCOME_WIN, OUTCOME_DRAW } Outcome;

typedef struct {
    char round_id[ROUND_ID_SIZE];
    int32_t age_seconds;
    int32_t outcome;
    char opponent[NAME_SIZE]; /* the winner, or else the first other player */
    int32_t players;
    Tick ticks; /* 0 for a forfeit between rounds */
    int32_t score;
    int32_t rating_change;
    bool has_replay;
} PastRound;

/* The newest first. */
typedef struct {
    char name[NAME_SIZE];
    int32_t count;
    PastRound rounds[PAGE_ITEMS];
} History;

typedef struct {
    char round_id[ROUND_ID_SIZE];
    int32_t offset, total;
    Bytes bytes;
} ReplayPart;

typedef struct {
    int32_t limit_us;
    int32_t count; /* since the server started, wrapping at 2^31 */
} LatenessBucket;

typedef struct {
    int32_t online, rooms;
    int32_t bucket_count;
    LatenessBucket lateness[HISTOGRAM_BUCKETS]; /* only the buckets that are not empty */
    /* Each tick's lateness in two parts: while the server was running, and while it was not. */
    int32_t own_count, machine_count;
    LatenessBucket own_lateness[HISTOGRAM_BUCKETS], machine_lateness[HISTOGRAM_BUCKETS];
} Stats;

typedef struct {
    char name[NAME_SIZE];
    int32_t flags;  /* PLAYER_ */
    int32_t rating; /* 0 for a guest */
    bool is_queued; /* for a quick match */
    bool takes_challenges;
} LobbyPlayer;

typedef struct {
    int32_t page, pages;
    int32_t count;
    LobbyPlayer players[PAGE_ITEMS];
} LobbyList;

typedef enum {
    CHALLENGE_OPEN,
    CHALLENGE_ACCEPTED,
    CHALLENGE_DECLINED,
    CHALLENGE_EXPIRED,
    CHALLENGE_WITHDRAWN, /* or one of the two has left the lobby */
} ChallengeState;

typedef struct {
    LobbyPlayer other;
    bool is_yours; /* you made it */
    int32_t state; /* a ChallengeState */
    int32_t deadline_ms;
} ChallengeNews;

enum { MAX_ROOM_QUEUE = 32 };

/* The spectators who wait for a seat, the next first. */
typedef struct {
    int32_t count;
    PlayerName names[MAX_ROOM_QUEUE];
} QueueList;

/* From 1; 0 for a name that is not in it. */
int queue_place_of(const QueueList *queue, const char *name);

enum { PLACE_ADDRESS_SIZE = 262, MAX_LISTED_SERVERS = 8, LONGEST_WAIT_MS = 5000 };

/* Where one of a fleet's servers is reached. */
typedef struct {
    char address[PLACE_ADDRESS_SIZE]; /* HOST:PORT */
    char link[LINK_BASE_SIZE];        /* as in `welcome` */
} ServerPlace;

/* The connection closes after it. */
typedef struct {
    ServerPlace place; /* with no address, this same server */
    int32_t ticket;    /* for the next hello */
    int32_t wait_ms;   /* before dialling */
    Bytes again;       /* a request's frame, to send after the next welcome; or empty */
} GoTo;

typedef struct {
    int32_t count;
    ServerPlace places[MAX_LISTED_SERVERS];
} ServerList;

#define REPORTS(X)                                   \
    X(WELCOME, 64, Welcome, welcome)                 \
    X(ERROR, 65, Refusal, error)                     \
    X(ROOM, 66, RoomInfo, room)                      \
    X(SETTINGS, 67, SettingList, settings)           \
    X(QUEUED, 68, Nothing, queued)                   \
    X(LOBBY, 69, Notice, lobby)                      \
    X(SNAPSHOT, 70, Snapshot, snapshot)              \
    X(DIFF, 71, ViewDiff, diff)                      \
    X(GARBAGE, 72, Garbage, garbage)                 \
    X(PLACED, 73, Place, placed)                     \
    X(RESULT, 74, Result, result)                    \
    X(SET_RESULT, 75, SetResult, set_result)         \
    X(PING, 76, Nonce, ping)                         \
    X(TIME, 77, Time, time)                          \
    X(LOCKED, 78, Locked, locked)                    \
    X(CHAIN, 79, ChainNotice, chain)                 \
    X(OWN_STATE, 80, OwnState, own_state)            \
    X(LATE, 81, Late, late)                          \
    X(NOTICE, 82, Notice, notice)                    \
    X(CHAT, 83, Chat, chat)                          \
    X(CLAIMED, 84, PlayerName, claimed)              \
    X(ROOMS, 85, RoomList, rooms)                    \
    X(LEADERS, 86, LeaderList, leaders)              \
    X(HISTORY, 87, History, history)                 \
    X(REPLAY_PART, 88, ReplayPart, replay_part)      \
    X(STATS, 89, Stats, stats)                       \
    X(RENAMED, 90, Renamed, renamed)                 \
    X(CAREER, 91, Career, career)                    \
    X(TOURNAMENT, 95, TournamentInfo, tournament)    \
    X(ENTRANTS, 96, EntrantRows, entrants)           \
    X(BRACKET, 97, SetRows, bracket)                 \
    X(ACTS, 98, ActRows, acts)                       \
    X(LINKS, 99, LinkRows, links)                    \
    X(ENTRANT, 100, EntrantStatus, entrant)          \
    X(PASSES, 101, PassRows, passes)                 \
    X(COMMAND_DONE, 102, CommandDone, command_done)  \
    X(TOURNAMENTS, 103, TournamentList, tournaments) \
    X(PLAYERS, 107, LobbyList, players)              \
    X(CHALLENGED, 108, ChallengeNews, challenged)    \
    X(QUEUE, 109, QueueList, queue)                  \
    X(GO_TO, 115, GoTo, go_to)                       \
    X(SERVERS, 116, ServerList, servers)
