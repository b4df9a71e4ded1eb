/* A load run's player: it places pairs as fast as the rules allow, and times its rival's moves. */
#pragma once

#include "client/bot/crowd.h"

struct Duellist {
    Duellist *rival;
    RelayMeter relay; /* of its own moves */
    Rules rules;
    int seat;
    BoardView views[MIN_SEATS]; /* its own is kept up only for a thin client */
    char round_id[ROUND_ID_SIZE], counted_round_id[ROUND_ID_SIZE];
    bool has_played; /* it has locked a pair */
};

/* Places a pair if one is waiting. True when the client then has something to send. */
bool duellist_play(Visitor *visitor);
/* When it is, a refused placement only crossed the news on its way, and is nobody's fault. */
bool duellist_round_is_over(const Visitor *visitor);
void duellist_follow(Visitor *visitor, const Message *message);
void duellist_steered(Visitor *visitor, const Board *board);
