/* A load run's player. It places pairs as fast as the rules allow, and times how long its
 * opponent's moves take to reach it. */
#pragma once

#include "client/bot/load/context.h"
#include "client/bot/load/relay_meter.h"

typedef struct LoadPlayer {
    LoadContext *shared;
    Client *client; /* its connection's, while that runs */
    struct LoadPlayer *opponent;
    RelayMeter relay; /* times its own moves */
    Trail *trail;     /* its duel's, or NULL if nobody watches that */
    Rules rules;
    int seat;
    BoardView views[MIN_SEATS]; /* its own is kept current only for a thin client */
    char round_id[ROUND_ID_SIZE], counted_round_id[ROUND_ID_SIZE];
    bool has_played; /* it has locked a pair */
} LoadPlayer;

/* Places a pair if one is waiting. True when the client then has something to send. */
bool load_player_play(LoadPlayer *player);
/* A placement sent just as the round ends is refused, which does not count as an error. */
bool load_player_round_is_over(const LoadPlayer *player);
void load_player_receive(LoadPlayer *player, const Message *message);
void load_player_steered(LoadPlayer *player, const Board *board);
