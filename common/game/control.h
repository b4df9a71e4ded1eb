/* A player's actions, and the queue that applies them to a pair at legal speed. */
#pragma once

#include "common/game/pair.h"

/* These values are on the wire and in replays. */
typedef enum {
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_CLOCKWISE,
    ACTION_ANTICLOCKWISE,
    ACTION_SOFT_DROP_ON,
    ACTION_SOFT_DROP_OFF,
    ACTION_DROP_UNTIL_LOCK,
    ACTION_COUNT,
} Action;

enum { CONTROL_QUEUE_SIZE = 8 };

/* Everything here lasts for one pair. */
typedef struct {
    Pair pair;
    bool soft_drop, drop_until_lock;
    bool just_slid;
    int32_t waiting_count;
    uint8_t waiting[CONTROL_QUEUE_SIZE];
} Control;

static inline Control control_spawn(void) {
    return (Control){.pair = pair_spawn()};
}

static inline bool control_is_dropping(const Control *control) {
    return control->soft_drop || control->drop_until_lock;
}

/* False, and the action is lost, when the queue is full. */
bool control_push(Control *control, Action action);

/* One tick: waiting actions in their order for as long as the rules allow, then the fall.
 * True when the pair locks. */
bool control_step(Control *control, const Field *field, const Rules *rules);
