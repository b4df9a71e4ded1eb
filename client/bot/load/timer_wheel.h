/* A timer wheel: thousands of deadlines on one timer, each set in constant time. An alarm rings at
 * the first whole millisecond that is not before its time. */
#pragma once

#include "common/base/list.h"

enum { WHEEL_SLOTS = 1024 };

/* A zeroed Alarm is not set. */
typedef struct {
    ListNode node;
    Micros due;
} Alarm;

typedef struct {
    int64_t next_ms; /* the first slot that has not been turned past */
    ListNode slots[WHEEL_SLOTS];
    ListNode ringing;
} TimerWheel;

void wheel_init(TimerWheel *wheel, Micros now);
/* Replaces the alarm's time; NEVER clears it. Returns when the wheel must turn for it. */
Micros wheel_set(TimerWheel *wheel, Alarm *alarm, Micros due);
/* Gathers the alarms that are due, for wheel_take. One set after this waits for the next turn. */
void wheel_turn(TimerWheel *wheel, Micros now);
/* The next of those, or NULL. */
Alarm *wheel_take(TimerWheel *wheel);
/* The one that wheel_take would give, which stays. */
Alarm *wheel_peek(const TimerWheel *wheel);
/* When to turn next: never late, but early for an alarm that is over a second away. */
Micros wheel_deadline(const TimerWheel *wheel);
