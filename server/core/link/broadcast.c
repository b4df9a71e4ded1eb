#include "server/core/link/broadcast.h"

enum { USUAL_BYTES = 2048 };

void broadcast_init(Broadcast *broadcast) {
    *broadcast = (Broadcast){0};
    list_init(&broadcast->readers);
    buffer_reserve(&broadcast->tracks[TRACK_ALL], USUAL_BYTES);
}

void broadcast_free(Broadcast *broadcast) {
    list_remove(&broadcast->node);
    for (int track = 0; track < TRACK_COUNT; track++) buffer_free(&broadcast->tracks[track]);
}

static size_t end_of(const Broadcast *broadcast, int track) {
    return broadcast->dropped[track] + broadcast->tracks[track].size;
}

static BroadcastReader *slowest_reader(const Broadcast *broadcast) {
    if (list_is_empty(&broadcast->readers)) return NULL;
    return OWNER_OF(broadcast->readers.next, BroadcastReader, node);
}

void broadcast_add(Broadcast *broadcast, Bytes all, Bytes essential) {
    const BroadcastReader *slowest = slowest_reader(broadcast);
    if (!slowest) return;
    const Bytes added[TRACK_COUNT] = {all, essential};
    for (int track = 0; track < TRACK_COUNT; track++) {
        Buffer *frames = &broadcast->tracks[track];
        buffer_consume(frames, slowest->taken[track] - broadcast->dropped[track]);
        broadcast->dropped[track] = slowest->taken[track];
        buffer_append(frames, added[track].data, added[track].size);
    }
}

BroadcastReader *broadcast_next_owed(const Broadcast *broadcast) {
    BroadcastReader *slowest = slowest_reader(broadcast);
    return slowest && broadcast_owes(slowest) ? slowest : NULL;
}

void broadcast_join(Broadcast *broadcast, BroadcastReader *reader) {
    reader->broadcast = broadcast;
    list_append(&broadcast->readers, &reader->node);
    for (int track = 0; track < TRACK_COUNT; track++)
        reader->taken[track] = end_of(broadcast, track);
}

void broadcast_leave(BroadcastReader *reader) {
    list_remove(&reader->node);
    reader->broadcast = NULL;
}

bool broadcast_owes(const BroadcastReader *reader) {
    return reader->broadcast && reader->taken[TRACK_ALL] != end_of(reader->broadcast, TRACK_ALL);
}

void broadcast_take(BroadcastReader *reader, Track track, Buffer *out) {
    Broadcast *broadcast = reader->broadcast;
    const Buffer *frames = &broadcast->tracks[track];
    size_t start = reader->taken[track] - broadcast->dropped[track];
    if (start < frames->size) buffer_append(out, frames->data + start, frames->size - start);
    broadcast_leave(reader);
    broadcast_join(broadcast, reader);
}
