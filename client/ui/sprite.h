/* One puyo at any size, and large lettering. */
#pragma once

#include "client/ui/grid.h"

/* The columns and rows of one cell of a field. */
typedef struct {
    int width, height;
} Scale;

#define SCALE_TINY ((Scale){1, 1})
#define SCALE_NARROW ((Scale){2, 1})
#define SCALE_SMALL ((Scale){3, 1})
#define SCALE_MEDIUM ((Scale){4, 2})

enum { JOIN_LEFT = 1, JOIN_RIGHT = 2, JOIN_UP = 4, JOIN_DOWN = 8 };

typedef enum {
    POSE_RESTING,
    POSE_AXIS, /* the one that the pair turns about; it is marked underneath */
    POSE_FLASHING,
    POSE_BURSTING,
    POSE_GHOST,
    POSE_FADED, /* on a board that has lost */
} Pose;

typedef struct {
    Cell cell;
    unsigned joins;
    Pose pose;
} Puyo;

/* `x` and `y` are its top left. */
void draw_puyo(Grid *grid, int x, int y, Scale scale, Puyo puyo);
/* The sides on which a cell of `cells` touches another. */
unsigned joins_in(Mask cells, int column, int row);

enum { LETTERING_ROWS = 3 };
/* Digits and the letters of WIN, LOSE, DRAW and GO, centred in `area`. Where they do not fit, or
 * there are no block characters, it is one row of ordinary text. */
void draw_lettering(Grid *grid, Rect area, Ink ink, const char *text);
