/* Popping and scoring. */
#pragma once

#include "common/game/rules.h"

typedef struct {
    Mask popped;  /* the coloured puyos */
    Mask cleared; /* those and the garbage beside them */
    int puyos;
    int score;
} ChainLink;

typedef struct {
    int links;
    int score;
    int ticks; /* from the first pop to the end of the last fall */
} Chain;

/* What would pop now as link `number`, from 1. False when nothing would. The link is carried out
 * by field_collapse(field, link->cleared). */
bool chain_find_link(const Field *field, const Rules *rules, int number, ChainLink *link);

/* Pops and drops until nothing pops. */
Chain chain_resolve(Field *field, const Rules *rules);

/* How long the fall after a pop takes. */
static inline int chain_fall_ticks(const Timing *timing, int rows) {
    return rows == 0 ? 0 : timing->fall_base + timing->fall_per_row * rows;
}
