#include "client/bot/load/feed_meter.h"

#include "common/base/random.h"

enum {
    LEAST_TICKS_BETWEEN_MARKS = 6,
    /* The oldest marks are not read, as the writer may be about to replace them. */
    READABLE_MARKS = TRAIL_MARKS - 32,
    ROUND_OVER = INT32_MAX,
};

/* A trail reaches back this far beyond the room's delay. */
#define TRAIL_SPAN (20 * SECOND)

typedef struct {
    uint32_t round;
    Tick tick;
    Micros at;
} Mark;

/* Never 0, which stands for no round. */
static uint32_t round_key(const char *round_id) {
    uint64_t hash = 0;
    for (; *round_id; round_id++) hash = hash_mix(hash, (uint8_t)*round_id);
    return (uint32_t)hash | 1;
}

void trail_mark(Trail *trail, const char *round_id, Tick tick, Micros delay, Micros now) {
    uint32_t round = round_key(round_id);
    if (round == trail->last_round || (round == trail->round && tick < trail->next_tick)) return;
    if (round != trail->round) trail->last_round = trail->round;
    trail->round = round;
    Tick spacing = (Tick)((delay + TRAIL_SPAN) * TICKS_PER_SECOND / SECOND / READABLE_MARKS);
    trail->next_tick = tick + max_int(spacing + 1, LEAST_TICKS_BETWEEN_MARKS);
    int64_t count = trail->count;
    trail->marks[count % TRAIL_MARKS].round = round;
    trail->marks[count % TRAIL_MARKS].tick = tick;
    trail->marks[count % TRAIL_MARKS].at = now;
    trail->count = count + 1;
}

static Mark mark_at(const Trail *trail, int64_t number) {
    int64_t slot = number % TRAIL_MARKS;
    return (Mark){trail->marks[slot].round, trail->marks[slot].tick, trail->marks[slot].at};
}

FeedMeter feed_meter_create(const Trail *trail) {
    return (FeedMeter){.trail = trail, .next = trail->count, .waiting_since = NEVER};
}

static Micros lag_of(const FeedMeter *meter, Micros marked_at, Micros now) {
    return max_micros(now - marked_at - meter->delay, 0);
}

static void note_worst(FeedLag *lag, Micros time) {
    lag->worst = max_micros(lag->worst, time);
    lag->recent = max_micros(lag->recent, time);
}

static void add(FeedLag *lag, Micros time) {
    histogram_add(&lag->times, time);
    note_worst(lag, time);
}

/* Marks that have left the trail unreached are at least as old as the oldest that remains. */
static void pass_lost_marks(FeedMeter *meter, int64_t count, Micros now, FeedLag *lag) {
    for (int64_t oldest = count - READABLE_MARKS; meter->next < oldest; meter->next++)
        add(lag, lag_of(meter, mark_at(meter->trail, oldest).at, now));
}

/* Times every mark up to the last that the spectator has reached, which may be rounds ahead. */
static void pass_reached_marks(FeedMeter *meter, int64_t count, FeedLag *lag) {
    int64_t end = meter->next;
    for (int64_t number = meter->next; number < count; number++) {
        Mark mark = mark_at(meter->trail, number);
        if (mark.round == meter->round && mark.tick > meter->tick) break;
        if (mark.round == meter->round || mark.round == meter->last_round) end = number + 1;
    }
    if (end == meter->next) return;
    if (meter->waiting_since != NEVER)
        note_worst(lag, lag_of(meter, meter->waiting_since, meter->moved_at));
    meter->waiting_since = NEVER;
    for (; meter->next < end; meter->next++)
        add(lag, lag_of(meter, mark_at(meter->trail, meter->next).at, meter->moved_at));
}

static int64_t catch_up(FeedMeter *meter, Micros now, FeedLag *lag) {
    int64_t count = meter->trail->count;
    pass_lost_marks(meter, count, now, lag);
    pass_reached_marks(meter, count, lag);
    return count;
}

static void take_snapshot(FeedMeter *meter, const Snapshot *snapshot) {
    uint32_t round = round_key(snapshot->round_id);
    if (round != meter->round) {
        meter->last_round = meter->round;
        meter->round = round;
        meter->tick = 0;
    }
    meter->tick = max_int(meter->tick, snapshot->tick);
    for (int seat = 0; seat < MIN_SEATS; seat++)
        meter->seat_ticks[seat] = snapshot->seats[seat].view.tick;
}

void feed_meter_receive(FeedMeter *meter, const Message *message, Micros delay, Micros now,
                        FeedLag *lag) {
    meter->delay = delay;
    /* A spectator can be ahead of the players, so new marks may be of what it had already. */
    if (now != meter->moved_at) catch_up(meter, now, lag);
    switch (message->type) {
    case MESSAGE_SNAPSHOT: take_snapshot(meter, &message->snapshot); break;
    case MESSAGE_DIFF:
        if (message->diff.seat >= MIN_SEATS) return;
        Tick *tick = &meter->seat_ticks[message->diff.seat];
        *tick = min_int(*tick + message->diff.ticks, LAST_TICK);
        break;
    /* Players are shown some ticks past a round's end, which spectators never are. */
    case MESSAGE_RESULT:
    case MESSAGE_SET_RESULT: meter->tick = ROUND_OVER; break;
    default: return;
    }
    meter->tick = max_int(meter->tick, max_int(meter->seat_ticks[0], meter->seat_ticks[1]));
    meter->moved_at = now;
    catch_up(meter, now, lag);
}

void feed_meter_check(FeedMeter *meter, Micros now, FeedLag *lag, Histogram *awaited) {
    int64_t count = catch_up(meter, now, lag);
    for (int64_t number = meter->next; number < count; number++) {
        Micros marked_at = mark_at(meter->trail, number).at;
        meter->waiting_since = min_micros(meter->waiting_since, marked_at);
        if (lag_of(meter, marked_at, now) == 0) break;
        histogram_add(awaited, lag_of(meter, marked_at, now));
    }
    if (meter->waiting_since != NEVER) note_worst(lag, lag_of(meter, meter->waiting_since, now));
}
