#include "client/ui/controls.h"

#include <string.h>

enum { NO_PAIR = -1 };

static bool is_slide(Command command) {
    return command == COMMAND_LEFT || command == COMMAND_RIGHT;
}

static bool is_drop(Command command) {
    return command == COMMAND_DROP || command == COMMAND_SOFT_DROP;
}

/* Nothing meant for one pair reaches the next. */
static void follow_pair(Controls *controls, const Board *board) {
    if (controls->pair_number == board->pair_number) return;
    controls->pair_number = board->pair_number;
    controls->waiting_count = controls->pulse_ticks = 0;
    controls->has_doubtful = false;
}

static void enqueue(Controls *controls, Command command) {
    if (controls->waiting_count < WAITING_COMMANDS)
        controls->waiting[controls->waiting_count++] = command;
}

static void release(Controls *controls, uint32_t place) {
    int kept = 0;
    for (int i = 0; i < controls->held_count; i++)
        if (controls->held[i].place != place) controls->held[kept++] = controls->held[i];
    controls->held_count = kept;
}

static void press_and_hold(Controls *controls, HeldKey key, const Board *board) {
    release(controls, key.place);
    key.is_owed = board->phase != PHASE_CONTROL;
    if (controls->held_count < HELD_KEYS) controls->held[controls->held_count++] = key;
    if (!key.is_owed && key.command != COMMAND_SOFT_DROP) enqueue(controls, key.command);
}

static void accept_doubtful(Controls *controls) {
    if (!controls->has_doubtful) return;
    controls->has_doubtful = false;
    controls->last_pair = controls->pair_number;
    enqueue(controls, controls->doubtful);
}

/* A drop key that has been down since an earlier pair must not drop this one. Its repeats are easy
 * to tell, but the first looks like a fresh press until the second does or does not follow. */
static void press(Controls *controls, uint32_t place, Command command, const Board *board,
                  Micros now) {
    Micros gap = controls->last_place == place ? now - controls->last_at : NEVER;
    controls->last_place = place;
    controls->last_at = now;
    if (gap > REPEAT_GAP) accept_doubtful(controls);
    controls->has_doubtful = false;

    int pair = board->phase == PHASE_CONTROL ? board->pair_number : NO_PAIR;
    if (is_drop(command) && pair != controls->last_pair && gap <= FIRST_REPEAT_LIMIT) {
        controls->has_doubtful = pair != NO_PAIR && gap > REPEAT_GAP;
        controls->doubtful = command;
        return;
    }
    controls->last_pair = pair;
    if (pair != NO_PAIR) enqueue(controls, command);
}

bool controls_key(Controls *controls, const Preferences *preferences, const Key *key, bool releases,
                  const Board *board, Micros now) {
    if (key->kind == INPUT_RELEASE) release(controls, key->place);
    Command command = preferences_command_of(preferences, key->chord);
    if (command == COMMAND_COUNT) return false;
    if (key->kind != INPUT_PRESS) return true;

    follow_pair(controls, board);
    if (releases) {
        Tick repeat_tick = board->tick + preferences->repeat_delay;
        press_and_hold(controls, (HeldKey){key->place, command, repeat_tick, false}, board);
    } else {
        press(controls, key->place, command, board, now);
    }
    return true;
}

static void add(Actions *actions, Action action) {
    actions->actions[actions->count++] = action;
}

/* Pushing against a wall would only cost messages. */
static bool slide(const Board *board, bool leftwards, Actions *actions) {
    Pair pair = board->control.pair;
    if (!pair_slide(&pair, &board->field, leftwards ? -1 : 1)) return false;
    add(actions, leftwards ? ACTION_LEFT : ACTION_RIGHT);
    return true;
}

/* False when the command has more to do on a later tick. */
static bool carry_out(Controls *controls, Command command, const Board *board, Actions *actions) {
    switch (command) {
    case COMMAND_CLOCKWISE: add(actions, ACTION_CLOCKWISE); return true;
    case COMMAND_ANTICLOCKWISE: add(actions, ACTION_ANTICLOCKWISE); return true;
    case COMMAND_SOFT_DROP: controls->pulse_ticks = SOFT_DROP_PULSE_TICKS; return true;
    case COMMAND_DROP:
        if (!board->control.drop_until_lock) add(actions, ACTION_DROP_UNTIL_LOCK);
        return true;
    default: break;
    }
    if (board->control.just_slid) return false;
    bool moved = slide(board, command == COMMAND_LEFT || command == COMMAND_LEFT_WALL, actions);
    return is_slide(command) || !moved;
}

static HeldKey *newest_slide(Controls *controls) {
    for (int i = controls->held_count - 1; i >= 0; i--)
        if (is_slide(controls->held[i].command)) return &controls->held[i];
    return NULL;
}

static void repeat_slide(HeldKey *key, const Preferences *preferences, const Board *board,
                         Actions *actions) {
    bool is_due = board->tick >= key->repeat_tick;
    if ((!is_due && !key->is_owed) || board->control.just_slid) return;
    key->is_owed = false;
    if (slide(board, key->command == COMMAND_LEFT, actions) && is_due)
        key->repeat_tick = board->tick + preferences->repeat_interval;
}

static bool wants_soft_drop(Controls *controls) {
    bool wanted = controls->pulse_ticks > 0;
    if (wanted) controls->pulse_ticks--;
    for (int i = 0; i < controls->held_count; i++)
        wanted |= controls->held[i].command == COMMAND_SOFT_DROP;
    return wanted && !newest_slide(controls);
}

Actions controls_tick(Controls *controls, const Preferences *preferences, const Board *board,
                      Micros now) {
    Actions actions = {0};
    follow_pair(controls, board);
    if (now - controls->last_at > REPEAT_GAP) accept_doubtful(controls);

    /* A slide goes before a turn within a tick, so a tap on one never holds up the other. */
    HeldKey *held = newest_slide(controls);
    bool turn_is_next =
        controls->waiting_count > 0 && (controls->waiting[0] == COMMAND_CLOCKWISE ||
                                        controls->waiting[0] == COMMAND_ANTICLOCKWISE);
    if (held && (controls->waiting_count == 0 || turn_is_next))
        repeat_slide(held, preferences, board, &actions);
    if (controls->waiting_count > 0 && carry_out(controls, controls->waiting[0], board, &actions)) {
        controls->waiting_count--;
        memmove(controls->waiting, controls->waiting + 1,
                (size_t)controls->waiting_count * sizeof(Command));
    }

    bool soft_drop = wants_soft_drop(controls);
    if (soft_drop != board->control.soft_drop)
        add(&actions, soft_drop ? ACTION_SOFT_DROP_ON : ACTION_SOFT_DROP_OFF);
    return actions;
}
