/* The computer player's choice of a placement. It sees only what a player sees. */
#pragma once

#include "common/base/random.h"
#include "common/game/ledger.h"

enum { MAX_LEVEL = 5 };

typedef struct {
    Field field;                         /* at rest, but for a chain that is still running */
    PairColours pairs[MAX_PREVIEWS + 1]; /* the one to place, then previews; zero when unknown */
    Tray tray;
    bool all_clear;
    int link;       /* links popped so far in a running chain, or 0 */
    Tick drop_tick; /* when this turn ends, if that is later than now */
} SeenBoard;

typedef struct {
    Rules rules;
    Tick tick;
    int seat;
    int pair_number;
    Control control; /* of the pair to place */
    SeenBoard own;
    int opponent_count; /* those still alive */
    SeenBoard opponents[MAX_SEATS - 1];
} Situation;

/* A placement that the pair can reach from `control`. It uses no global state, so any thread may
 * call it, and the same arguments give the same answer. */
Placement ai_choose(const Situation *situation, int level, Random *random);

/* The same in a few microseconds, for load tests: it builds and fires short chains. */
Placement ai_choose_quickly(const Situation *situation, Random *random);

/* How long a level looks at a new pair before it moves, so that low levels play at a human pace. */
int ai_hesitation_ticks(int level);

/* The same, cut short where the pair would sink too low to cross a tall field or in high gravity.
 * After this wait, a placement chosen before it is nearly always still in reach. */
int ai_safe_hesitation_ticks(const Situation *situation, int level);
