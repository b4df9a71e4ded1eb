/* Where every puyo of a board is at one moment, with falls and pops part of the way through. */
#pragma once

#include "client/ui/sprite.h"
#include "protocol/scene.h"

typedef struct {
    int column;
    int32_t height; /* its row, times ROW_UNITS */
    Puyo puyo;
} Figure;

/* In the order in which to draw them. */
typedef struct {
    int count;
    Figure figures[FIELD_COLUMNS * FIELD_ROWS + 4]; /* with the pair and its ghost */
} Figures;

void figures_of_board(const SceneBoard *board, const Rules *rules, bool ghost, Figures *out);
/* A field at rest, with every puyo in one pose. */
void figures_of_field(const Field *field, Pose pose, Figures *out);

/* `well` is where rows 1 to 12 are; those above show as far as the grid's clip allows. */
void draw_figures(Grid *grid, Rect well, Scale scale, const Figures *figures);
