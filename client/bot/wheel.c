#include "client/bot/wheel.h"

void wheel_init(Wheel *wheel, Micros now) {
    wheel->next_ms = now / MILLISECOND;
    for (int slot = 0; slot < WHEEL_SLOTS; slot++) list_init(&wheel->slots[slot]);
    list_init(&wheel->ringing);
}

Micros wheel_set(Wheel *wheel, Alarm *alarm, Micros due) {
    link_remove(&alarm->link);
    alarm->due = due;
    if (due == NEVER) return NEVER;
    int64_t at_ms = max_micros((due + MILLISECOND - 1) / MILLISECOND, wheel->next_ms);
    list_append(&wheel->slots[at_ms % WHEEL_SLOTS], &alarm->link);
    return at_ms * MILLISECOND;
}

void wheel_turn(Wheel *wheel, Micros now) {
    int64_t now_ms = now / MILLISECOND;
    wheel->next_ms = max_micros(wheel->next_ms, now_ms - WHEEL_SLOTS + 1);
    for (; wheel->next_ms <= now_ms; wheel->next_ms++) {
        LIST_EACH(link, &wheel->slots[wheel->next_ms % WHEEL_SLOTS]) {
            if (OWNER_OF(link, Alarm, link)->due > now) continue; /* for a later lap */
            link_remove(link);
            list_append(&wheel->ringing, link);
        }
    }
}

Alarm *wheel_take(Wheel *wheel) {
    Link *link = list_take(&wheel->ringing);
    return link ? OWNER_OF(link, Alarm, link) : NULL;
}

Micros wheel_deadline(const Wheel *wheel) {
    for (int64_t at_ms = wheel->next_ms; at_ms < wheel->next_ms + WHEEL_SLOTS; at_ms++)
        if (!list_is_empty(&wheel->slots[at_ms % WHEEL_SLOTS])) return at_ms * MILLISECOND;
    return NEVER;
}
