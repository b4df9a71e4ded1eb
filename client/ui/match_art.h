/* A whole round on the screen, at the largest size that fits. */
#pragma once

#include "client/ui/board_art.h"

/* Every screen fits this, and so does a round of up to six. */
enum { SMALLEST_COLUMNS = 66, SMALLEST_ROWS = 20 };

typedef struct {
    const Scene *scene;
    const Result *result; /* NULL until the round is judged */
    int first_to;         /* 0 when there is no set to show */
    int wins[MAX_SEATS];
    bool ghost;
} MatchArt;

/* What is left for the caller to fill. */
typedef struct {
    Rect notes;  /* for keys and notices */
    Rect status; /* one short row */
    Align status_align;
} MatchRoom;

/* If the window is too small it says what it needs instead, and leaves no room. */
MatchRoom draw_match(Grid *grid, const MatchArt *match);

/* The narrowest window in which to play a round of so many. */
int match_least_columns(int seats);

void draw_too_small(Grid *grid, int columns, int rows);
