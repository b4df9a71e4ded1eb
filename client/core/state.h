/* What the client's core knows of its session, for a program to show. */
#pragma once

#include "protocol/messages/tournament_reports.h"

typedef enum {
    LINK_CONNECTING,   /* the first attempt, which is not repeated if it fails */
    LINK_ONLINE,       /* the server has sent `welcome` */
    LINK_RECONNECTING, /* the link was lost; it tries again for a minute, or ten in a hold */
    LINK_CLOSED,       /* for good; `closed_code` and `closed_text` say why */
} LinkState;

typedef enum { AT_LOBBY, AT_QUEUE, AT_SEAT, AT_SPECTATING } Whereabouts;

typedef struct {
    uint64_t pieces, links, garbage; /* on this player's board */
    uint64_t misdrops;    /* pairs that the server locked elsewhere than they were seen to lock */
    uint64_t desyncs;     /* disagreements with the server that no late input explains */
    uint64_t corrections; /* times that the player's own field or pair was put right on screen */
    uint64_t stalls;      /* ticks on which a pair was due but waited for the server */
    uint64_t late_inputs, resumes, errors, snapshots;
    uint64_t bytes_down, messages_down;
    uint64_t messages_skipped; /* of an unknown type, or unreadable */
} ClientCounters;

typedef struct {
    LinkState link;
    bool is_moving;   /* it is not online only because it has just been sent to another server */
    bool is_arriving; /* in a fleet, it has asked for its room again; `at` is still the old one */
    bool is_exposed;  /* see client_expose */
    Whereabouts at;

    /* The latest round. It is kept after its result, until the player leaves the room. */
    bool has_round;
    int32_t round;
    char round_id[ROUND_ID_SIZE];
    uint8_t seed_hash[SEED_HASH_BYTES];
    Hold hold;
    bool has_result, has_set_result; /* both cleared by the next round */

    char closed_code[CODE_SIZE]; /* the server's error code, "unreachable", "lost" or "quit" */
    char closed_text[SENTENCE_SIZE];
    int round_trip_ms; /* -1 until measured */
    Micros late_at;    /* when the server last said that an input was late; 0 if never */

    char name[NAME_SIZE];
    int32_t flags; /* PLAYER_BOT and PLAYER_CLAIMED */
    Secret token;
    char link_base[LINK_BASE_SIZE]; /* for address_format_link; empty if there are no pages */

    RoomInfo room; /* the current room or, in the lobby and the queue, the last one */
    RoomSettings settings;

    Result result;
    SetResult set_result;

    bool has_entry; /* the player came by an entrant's pass */
    EntrantStatus entry;

    ClientCounters counters;
} ClientState;

/* The link as a player should see it, for whom a move is no break. */
static inline LinkState link_as_shown(const ClientState *state) {
    return state->link == LINK_RECONNECTING && state->is_moving ? LINK_ONLINE : state->link;
}
