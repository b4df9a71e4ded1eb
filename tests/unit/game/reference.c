#include "tests/unit/game/reference.h"

typedef struct {
    Cell cells[FIELD_COLUMNS + 2][FIELD_ROWS + 2];
} Grid;

typedef struct {
    int size;
    struct Spot {
        int column, row;
    } spots[FIELD_COLUMNS * VISIBLE_ROWS];
} Group;

static const struct Spot SIDES[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

/* Moves a group out of `unseen`, depth first. */
static void gather(Grid *unseen, int column, int row, Cell colour, Group *group) {
    if (row > 12 || unseen->cells[column][row] != colour) return;
    unseen->cells[column][row] = CELL_EMPTY;
    group->spots[group->size++] = (struct Spot){column, row};
    for (int side = 0; side < COUNT_OF(SIDES); side++)
        gather(unseen, column + SIDES[side].column, row + SIDES[side].row, colour, group);
}

static void clear(Grid *grid, const Group *group) {
    for (const struct Spot *spot = group->spots; spot < group->spots + group->size; spot++) {
        grid->cells[spot->column][spot->row] = CELL_EMPTY;
        for (int side = 0; side < COUNT_OF(SIDES); side++) {
            int row = spot->row + SIDES[side].row;
            Cell *beside = &grid->cells[spot->column + SIDES[side].column][row];
            if (row <= 12 && *beside == CELL_GARBAGE) *beside = CELL_EMPTY;
        }
    }
}

static int power(RuleSetId set, int link) {
    if (link == 1) return 0;
    if (set == RULES_CLASSIC) return link <= 8 ? 2 << link : 999;
    return link <= 5 ? 2 << link : 64 + 32 * (link - 5);
}

/* Returns the link's score, or 0 when nothing pops. */
static int pop(Grid *grid, RuleSetId set, int pop_size, int link) {
    static const int COLOUR_BONUS[] = {0, 0, 3, 6, 12, 24};
    Grid unseen = *grid;
    int puyos = 0, multiplier = power(set, link);
    unsigned colours = 0;
    for (int column = 1; column <= 6; column++) {
        for (int row = 1; row <= 12; row++) {
            Cell colour = unseen.cells[column][row];
            if (colour == CELL_EMPTY || colour == CELL_GARBAGE) continue;
            Group group;
            group.size = 0;
            gather(&unseen, column, row, colour, &group);
            if (group.size < pop_size) continue;
            clear(grid, &group);
            puyos += group.size;
            colours |= 1U << colour;
            if (group.size > 4) multiplier += group.size > 10 ? 10 : group.size - 3;
        }
    }
    multiplier += COLOUR_BONUS[__builtin_popcount(colours)];
    return 10 * puyos * clamp_int(multiplier, 1, 999);
}

/* Returns the longest fall. */
static int fall(Grid *grid) {
    int longest = 0;
    for (int column = 1; column <= 6; column++) {
        for (int row = 1, height = 0; row <= 13; row++) {
            Cell cell = grid->cells[column][row];
            if (cell == CELL_EMPTY) continue;
            grid->cells[column][row] = CELL_EMPTY;
            grid->cells[column][++height] = cell;
            longest = max_int(longest, row - height);
        }
    }
    return longest;
}

Chain reference_resolve(Field *field, RuleSetId set, int pop_size) {
    Grid grid = {0};
    for (int column = 1; column <= 6; column++)
        for (int row = 1; row <= 14; row++) grid.cells[column][row] = field_get(field, column, row);
    Chain chain = {0};
    for (int score; (score = pop(&grid, set, pop_size, chain.links + 1)) > 0; chain.links++) {
        int rows = fall(&grid);
        chain.score += score;
        chain.ticks += 50 + (rows > 0 ? 2 * rows + 20 : 0);
    }
    for (int column = 1; column <= 6; column++)
        for (int row = 1; row <= 14; row++) field_set(field, column, row, grid.cells[column][row]);
    return chain;
}
