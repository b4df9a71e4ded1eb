/* Times how far behind a duel its spectators are. The players mark moments of the round as they are
 * shown them, and each spectator is timed to the same moments. Neither side takes a lock. */
#pragma once

#include <stdatomic.h>

#include "common/base/histogram.h"
#include "protocol/messages/message.h"

enum { TRAIL_MARKS = 256 };

/* A duel's latest marks. Its players' thread writes them, and any thread reads. Zeroed, it is
 * empty. */
typedef struct {
    struct {
        _Atomic uint32_t round;
        _Atomic Tick tick;
        _Atomic Micros at;
    } marks[TRAIL_MARKS];
    _Atomic int64_t count;
    uint32_t round, last_round; /* these three are the writer's alone */
    Tick next_tick;
} Trail;

typedef struct {
    Histogram times;
    Micros worst;  /* exact, and with no upper limit */
    Micros recent; /* the worst since its reader last cleared this */
} FeedLag;

/* One spectator's place on a trail. */
typedef struct {
    const Trail *trail;
    int64_t next; /* the first mark that it has not reached */
    uint32_t round, last_round;
    Tick tick, seat_ticks[MIN_SEATS];
    Micros moved_at;      /* when it came to `tick` */
    Micros waiting_since; /* when that first mark was made, if that is known; else NEVER */
    Micros delay;         /* the room's own, which is not lag */
} FeedMeter;

/* A player has been shown `tick` of a round. `delay` is the room's for its spectators. */
void trail_mark(Trail *trail, const char *round_id, Tick tick, Micros delay, Micros now);

FeedMeter feed_meter_create(const Trail *trail);
/* Takes each message that the spectator receives. */
void feed_meter_receive(FeedMeter *meter, const Message *message, Micros delay, Micros now,
                        FeedLag *lag);
/* Accounts for what the spectator has not received: the wait so far counts towards `lag`'s worst,
 * and each mark still awaited is added to `awaited`. Call it every second or so. */
void feed_meter_check(FeedMeter *meter, Micros now, FeedLag *lag, Histogram *awaited);
