/* One stream of frames for many readers. Adding to it costs the same however many they are: each
 * takes what it is owed when its turn to be written to comes. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/list.h"

/* A reader who is not keeping up takes only the second. */
typedef enum { TRACK_ALL, TRACK_ESSENTIAL, TRACK_COUNT } Track;

typedef struct {
    ListNode node;    /* among those with a reader to serve, or in no list */
    ListNode readers; /* in the order in which they were last served */
    Buffer tracks[TRACK_COUNT];
    size_t dropped[TRACK_COUNT]; /* bytes that all have taken, from the front of each track */
} Broadcast;

/* A zeroed one reads nothing. */
typedef struct {
    Broadcast *broadcast;
    ListNode node;
    size_t taken[TRACK_COUNT];
} BroadcastReader;

void broadcast_init(Broadcast *broadcast);
/* It has no readers. */
void broadcast_free(Broadcast *broadcast);
/* `essential` is a part of `all`. */
void broadcast_add(Broadcast *broadcast, Bytes all, Bytes essential);
/* The reader who has waited longest, or NULL if none is owed anything. */
BroadcastReader *broadcast_next_owed(const Broadcast *broadcast);

/* The reader is owed what is added from now on. It has left any other broadcast. */
void broadcast_join(Broadcast *broadcast, BroadcastReader *reader);
void broadcast_leave(BroadcastReader *reader);
bool broadcast_owes(const BroadcastReader *reader);
/* Appends what the reader is owed of one track, and passes over the other. */
void broadcast_take(BroadcastReader *reader, Track track, Buffer *out);
