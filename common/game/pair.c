#include "common/game/pair.h"

enum {
    HALF_ROW = ROW_UNITS / 2,
    KICKED_OFFSET = HALF_ROW - 2, /* so that the next fall counts as a landing */
};

bool placement_is_legal(Placement placement) {
    if (placement.rotation < 0 || placement.rotation >= ROTATIONS) return false;
    if (placement.column < 1 || placement.column > FIELD_COLUMNS) return false;
    int child = child_column(placement.column, placement.rotation);
    return child >= 1 && child <= FIELD_COLUMNS;
}

static bool fits_at(const Field *field, int column, int row, int rotation) {
    return !field_is_blocked(field, column, row) &&
           !field_is_blocked(field, child_column(column, rotation), child_row(row, rotation));
}

bool pair_fits(const Pair *pair, const Field *field) {
    return pair->row <= STACK_ROWS && fits_at(field, pair->column, pair->row, pair->rotation);
}

bool pair_is_supported(const Pair *pair, const Field *field) {
    return !fits_at(field, pair->column, pair->row - 1, pair->rotation);
}

int pair_last_row(const Pair *pair, const Field *field) {
    int row = pair->row;
    while (fits_at(field, pair->column, row - 1, pair->rotation)) row--;
    return row;
}

bool pair_slide(Pair *pair, const Field *field, int direction) {
    if (!fits_at(field, pair->column + direction, pair->row, pair->rotation)) return false;
    pair->column += direction;
    return true;
}

static bool is_upright(int rotation) {
    return rotation == CHILD_ABOVE || rotation == CHILD_BELOW;
}

static bool quick_turn(Pair *pair, const Field *field, const RuleSet *set) {
    if (!is_upright(pair->rotation) || pair->quick_turns >= set->quick_turns) return false;
    int row = child_row(pair->row, pair->rotation);
    if (row > STACK_ROWS) return false; /* only the child may enter row 14 */
    pair->wedged = !pair->wedged;
    if (pair->wedged) return false;
    pair->row = row;
    pair->rotation = (pair->rotation + 2) % ROTATIONS;
    pair->quick_turns++;
    if (pair_is_supported(pair, field)) pair->offset = KICKED_OFFSET;
    return true;
}

bool pair_rotate(Pair *pair, const Field *field, const RuleSet *set, int direction) {
    int rotation = (pair->rotation + direction + ROTATIONS) % ROTATIONS;
    int across = child_column(0, rotation), up = child_row(0, rotation);
    if (field_is_blocked(field, pair->column + across, pair->row + up)) {
        if (is_upright(rotation) && pair->row == STACK_ROWS) return false;
        if (field_is_blocked(field, pair->column - across, pair->row - up))
            return quick_turn(pair, field, set);
        pair->column -= across;
        pair->row -= up;
        if (rotation == CHILD_BELOW) pair->offset = KICKED_OFFSET;
    }
    pair->rotation = rotation;
    pair->wedged = 0;
    return true;
}

int pair_speed(const Rules *rules, bool soft_drop) {
    return soft_drop ? rules_set(rules)->soft_drop_speed : rules->gravity;
}

bool pair_fall(Pair *pair, const Field *field, const Rules *rules, bool soft_drop) {
    const Timing *timing = rules_set(rules)->timing;
    int reached = pair->offset + pair_speed(rules, soft_drop);
    if (reached < ROW_UNITS) {
        bool lands = pair->offset < HALF_ROW && reached >= HALF_ROW;
        pair->offset = reached;
        return lands && pair_is_supported(pair, field) && ++pair->landings >= timing->landings;
    }
    if (!pair_is_supported(pair, field)) {
        pair->row--;
        pair->offset = 0;
        return false;
    }
    if (pair->grace == 0) {
        pair->grace = timing->grace;
        return false;
    }
    return --pair->grace == 0 || soft_drop;
}

/* Returns how many rows the puyo fell. */
static int drop_puyo(Field *field, int column, int row, Cell colour) {
    int rest = row;
    while (rest > 1 && rest <= STACK_ROWS && !field_is_blocked(field, column, rest - 1)) rest--;
    field_set(field, column, rest, colour);
    return row - rest;
}

int pair_lock(const Pair *pair, PairColours colours, Field *field, const Timing *timing) {
    int column = child_column(pair->column, pair->rotation);
    int row = child_row(pair->row, pair->rotation);
    if (is_upright(pair->rotation)) {
        field_set(field, pair->column, pair->row, colours.axis);
        field_set(field, column, row, colours.child);
        return 0;
    }
    int axis_rows = drop_puyo(field, pair->column, pair->row, colours.axis);
    int child_rows = drop_puyo(field, column, row, colours.child);
    if (axis_rows > 0) return timing->split[axis_rows] + timing->split_axis;
    if (child_rows > 0) return timing->split[child_rows] + timing->split_child;
    return 0;
}
