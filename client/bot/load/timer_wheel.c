#include "client/bot/load/timer_wheel.h"

void wheel_init(TimerWheel *wheel, Micros now) {
    wheel->next_ms = now / MILLISECOND;
    for (int slot = 0; slot < WHEEL_SLOTS; slot++) list_init(&wheel->slots[slot]);
    list_init(&wheel->ringing);
}

Micros wheel_set(TimerWheel *wheel, Alarm *alarm, Micros due) {
    list_remove(&alarm->node);
    alarm->due = due;
    if (due == NEVER) return NEVER;
    int64_t at_ms = max_micros((due + MILLISECOND - 1) / MILLISECOND, wheel->next_ms);
    list_append(&wheel->slots[at_ms % WHEEL_SLOTS], &alarm->node);
    return at_ms * MILLISECOND;
}

void wheel_turn(TimerWheel *wheel, Micros now) {
    int64_t now_ms = now / MILLISECOND;
    wheel->next_ms = max_micros(wheel->next_ms, now_ms - WHEEL_SLOTS + 1);
    for (; wheel->next_ms <= now_ms; wheel->next_ms++) {
        LIST_EACH(node, &wheel->slots[wheel->next_ms % WHEEL_SLOTS]) {
            if (OWNER_OF(node, Alarm, node)->due > now) continue; /* for a later lap */
            list_remove(node);
            list_append(&wheel->ringing, node);
        }
    }
}

Alarm *wheel_take(TimerWheel *wheel) {
    ListNode *node = list_take(&wheel->ringing);
    return node ? OWNER_OF(node, Alarm, node) : NULL;
}

Alarm *wheel_peek(const TimerWheel *wheel) {
    return list_is_empty(&wheel->ringing) ? NULL : OWNER_OF(wheel->ringing.next, Alarm, node);
}

Micros wheel_deadline(const TimerWheel *wheel) {
    for (int64_t at_ms = wheel->next_ms; at_ms < wheel->next_ms + WHEEL_SLOTS; at_ms++)
        if (!list_is_empty(&wheel->slots[at_ms % WHEEL_SLOTS])) return at_ms * MILLISECOND;
    return NEVER;
}
