#include "server/core/room/feed.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_BYTES = 2048 };

typedef struct {
    int64_t due_tick;
    size_t size;
} Batch;

struct Feed {
    Context *context;
    Buffer queue; /* each Batch, then its frames */
    size_t head;
    int64_t last_due_tick;
    Buffer released;
    Broadcast broadcast;
    size_t past_results; /* how much of `results` is of rounds before `round` */

    Buffer settings, room, results;
    bool has_round;
    Snapshot round;
};

Feed *feed_create(Context *context) {
    Feed *feed = allocate(sizeof *feed);
    feed->context = context;
    buffer_reserve(&feed->queue, USUAL_BYTES);
    buffer_reserve(&feed->released, USUAL_BYTES);
    buffer_reserve(&feed->results, 1);
    broadcast_init(&feed->broadcast);
    return feed;
}

Broadcast *feed_broadcast(Feed *feed) {
    return &feed->broadcast;
}

void feed_free(Feed *feed) {
    if (!feed) return;
    Buffer *buffers[] = {&feed->queue, &feed->released, &feed->settings, &feed->room,
                         &feed->results};
    for (int i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    broadcast_free(&feed->broadcast);
    free(feed);
}

void feed_add(Feed *feed, Bytes frames, int delay_ticks) {
    if (frames.size == 0) return;
    Batch batch = {feed->context->tick + delay_ticks, frames.size};
    if (batch.due_tick > feed->last_due_tick) feed->last_due_tick = batch.due_tick;
    buffer_append(&feed->queue, &batch, sizeof batch);
    buffer_append(&feed->queue, frames.data, frames.size);
}

bool feed_is_empty(const Feed *feed) {
    return feed->head == feed->queue.size;
}

bool feed_is_holding_back(const Feed *feed) {
    return feed->last_due_tick > feed->context->tick;
}

static void keep(Buffer *kept, Bytes frame) {
    kept->size = 0;
    buffer_append(kept, frame.data, frame.size);
}

static void follow(Feed *feed, Bytes frame) {
    Message message;
    bool decoded = message_decode_own(&feed->context->unpacker, frame, &message);
    assert(decoded);
    Snapshot *round = &feed->round;
    switch (decoded ? message.type : MESSAGE_NONE) {
    case MESSAGE_SETTINGS: keep(&feed->settings, frame); break;
    case MESSAGE_ROOM: keep(&feed->room, frame); break;
    case MESSAGE_SNAPSHOT:
        feed->has_round = true;
        *round = message.snapshot;
        feed->past_results = feed->results.size;
        break;
    case MESSAGE_DIFF:
        view_apply(&round->seats[message.diff.seat].view, &message.diff);
        round->tick = max_int(round->tick, round->seats[message.diff.seat].view.tick);
        break;
    case MESSAGE_GARBAGE:
        round->seats[message.garbage.seat].tray = message.garbage.tray;
        round->tick = max_int(round->tick, message.garbage.tick);
        break;
    default: buffer_append(&feed->results, frame.data, frame.size); break;
    }
}

static void release_batch(Feed *feed, Bytes frames) {
    buffer_append(&feed->released, frames.data, frames.size);
    for (size_t at = 0, size; at < frames.size; at += size) {
        size = frame_size(frames.data + at);
        follow(feed, (Bytes){frames.data + at, size});
    }
}

static FeedNews release_until(Feed *feed, int64_t tick) {
    feed->released.size = 0;
    buffer_consume(&feed->results, feed->past_results);
    feed->past_results = 0;
    size_t old_results = feed->results.size;
    while (!feed_is_empty(feed)) {
        Batch batch;
        memcpy(&batch, feed->queue.data + feed->head, sizeof batch);
        if (batch.due_tick > tick) break;
        release_batch(feed, (Bytes){feed->queue.data + feed->head + sizeof batch, batch.size});
        feed->head += sizeof batch + batch.size;
    }
    if (feed->head * 2 > feed->queue.size) {
        buffer_consume(&feed->queue, feed->head);
        feed->head = 0;
    }
    return (FeedNews){buffer_bytes(&feed->released),
                      {feed->results.data + old_results, feed->results.size - old_results}};
}

FeedNews feed_release(Feed *feed) {
    return release_until(feed, feed->context->tick);
}

void feed_skip_delay(Feed *feed) {
    release_until(feed, feed->last_due_tick);
}

void feed_catch_up(const Feed *feed, Buffer *out) {
    buffer_append(out, feed->settings.data, feed->settings.size);
    buffer_append(out, feed->room.data, feed->room.size);
    if (!feed->has_round) return;
    feed->context->metrics.snapshots++;
    encode_snapshot(out, &feed->round);
    buffer_append(out, feed->results.data + feed->past_results,
                  feed->results.size - feed->past_results);
}

void feed_describe_room(const Feed *feed, RoomInfo *info) {
    Message message;
    bool decoded =
        message_decode_own(&feed->context->unpacker, buffer_bytes(&feed->room), &message);
    assert(decoded);
    *info = decoded ? message.room : (RoomInfo){0};
}
