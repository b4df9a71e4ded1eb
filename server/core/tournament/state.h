/* What tournaments are made of. It is private to the core. */
#pragma once

#include "server/core/lobby/lobby.h"
#include "server/core/tournament/bracket/bracket.h"

typedef struct Tournament Tournament;
typedef struct Entrant Entrant;
typedef struct TournamentTable TournamentTable;

/* Whom a pass admits. It is part of an entrant, a tournament or an organiser. */
typedef struct {
    TournamentRole role;    /* ROLE_PUBLIC for an entrant */
    Tournament *tournament; /* NULL for an organiser */
    bool is_issued;
    uint8_t hash[PASS_HASH_BYTES];
} PassHolder;

typedef struct {
    PassHolder pass;
    ListNode node;
    char name[NAME_SIZE];
} Organiser;

/* How one of a set's two players is doing in it. */
typedef struct {
    int entrant;
    int32_t wins, shown_wins;
    int64_t seen_tick;   /* when they were last free to play it, or 0 */
    bool is_free;        /* here, and in no other set */
    bool was_seated;     /* since it was called. They may then wait elsewhere. */
    int64_t pinged_tick; /* in a set: when they were asked for a sign of life, or 0 */
    bool has_had_pause, is_paused;
} MatchSide;

/* What a tournament knows of one of its bracket's sets, beyond the bracket itself. */
typedef struct {
    int set;
    MatchSide sides[2];
    bool is_held;
    char set_id[SET_ID_SIZE];
    bool is_begun;       /* `set_id` is being played, or its ending has yet to be noted */
    int recorded_winner; /* the entrant whom the stored `set_id` names, or ENTRANT_UNKNOWN */

    ListNode node; /* while it is called */
    SlotId room;
    unsigned holds;       /* its room's, as last seen */
    int64_t shown_tick;   /* when `shown_wins` and any ending catch up */
    int64_t no_show_tick; /* or 0 */
    int64_t start_tick;   /* once both are here; or 0 */
    int64_t pause_tick;   /* when a pause for a link ends; or 0 */
    struct {
        bool has_come, forfeit;
        int winner; /* a side, or NO_SEAT */
    } ending;
} Match;

struct Entrant {
    PassHolder pass;
    /* A client without FEATURE_TOURNAMENTS shows its pass only once, and comes back by its token.
     */
    PassHolder token;
    int stored_tokens;
    char name[NAME_SIZE], skeleton[SKELETON_SIZE];
    int index;
    int64_t checked_in_at, seen_at; /* Unix seconds: as the journal has it, and as it is */

    SlotId player;
    Match *match;      /* the set that they are called to, or NULL */
    int64_t rest_tick; /* until when they may look at their last result */
    uint64_t link;     /* while they are here, their channel's number plus one; else 0 */
    EntrantStatus told;
};

/* What a row looked like when it was last looked at, and when it last changed. */
typedef struct {
    uint64_t print, version;
} RowMark;

struct Tournament {
    TournamentTable *table;
    TournamentPlan plan;
    RoomSettings settings;
    int entrant_count;
    bool is_cancelled;
    char id[TOURNAMENT_ID_SIZE];
    char organiser[NAME_SIZE]; /* empty if the host made it */
    PassHolder referee;

    Entrant *entrants[MAX_ENTRANTS];
    NameMap by_skeleton;
    Bracket *bracket; /* NULL until the start */
    Match **matches;  /* by set; each NULL until it is needed */
    ListNode called;
    int chosen_feature, featured; /* sets, or NO_SET */
    int64_t feature_tick;         /* when the featured set was last being played */
    Buffer acts;                  /* each ActRow */

    Buffer unsaved;                 /* each JournalLine from `saved` on */
    int saved, submitted, appended; /* counts of lines */
    int64_t retry_tick;

    bool has_new_sets;  /* the bracket has changed, so a set may be ready */
    bool has_changed;   /* entrants and followers may have something to be told */
    bool has_absentee;  /* an entrant's player is away, and must be told on coming back */
    int64_t grace_tick; /* after a restart, nobody is a no-show before this */

    /* For followers. */
    int follower_count;
    bool is_published; /* the marks have been brought up to date since anyone has followed */
    uint64_t version;
    EntrantRow *entrant_rows;
    RowMark info_mark, *entrant_marks, *set_marks;
    int sweep_at, sweep_left;
};

struct TournamentTable {
    Context *context;
    Lobby *lobby;
    Buffer tournaments; /* a pointer to each, the oldest first */
    NameMap by_pass;
    ListNode organisers;
    int organiser_count;
    ListNode answers;  /* to commands, which wait for the store */
    ListNode desks;    /* see desk.h */
    Buffer desk_index; /* a pointer to each, by its channel's slot */
};

static inline int table_count(const TournamentTable *table) {
    return (int)(table->tournaments.size / sizeof(Tournament *));
}

static inline Tournament *table_at(const TournamentTable *table, int index) {
    return ((Tournament **)(void *)table->tournaments.data)[index];
}

static inline TournamentState tournament_state(const Tournament *tournament) {
    if (tournament->is_cancelled) return TOURNAMENT_CANCELLED;
    if (!tournament->bracket) return TOURNAMENT_OPEN;
    return bracket_is_finished(tournament->bracket) ? TOURNAMENT_FINISHED : TOURNAMENT_RUNNING;
}

static inline bool tournament_is_live(const Tournament *tournament) {
    return tournament_state(tournament) <= TOURNAMENT_RUNNING;
}

static inline int tournament_set_count(const Tournament *tournament) {
    return tournament->bracket ? bracket_set_count(tournament->bracket) : 0;
}

static inline int tournament_act_count(const Tournament *tournament) {
    return (int)(tournament->acts.size / sizeof(ActRow));
}

static inline int64_t tournament_tick(const Tournament *tournament) {
    return tournament->table->context->tick;
}

static inline int64_t seconds_to_ticks(int seconds) {
    return (int64_t)seconds * TICKS_PER_SECOND;
}
