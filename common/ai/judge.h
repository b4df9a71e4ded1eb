/* How promising a field at rest is. Values only mean something beside each other. */
#pragma once

#include "common/ai/stack.h"
#include "common/game/chain.h"

enum { LINK_VALUE = 1000 }; /* what one more link is worth */

/* The best chain that a few more puyos of one colour, in one column, would set off. */
typedef struct {
    int value, links, score;
    int garbage; /* that it would clear */
} Potential;

/* The cheap part: an even surface, room to spawn, puyos that touch their own colour, no garbage. */
int judge_shape(const Field *field, const Heights *heights);

Potential judge_potential(const Field *field, const Heights *heights, const Rules *rules);
