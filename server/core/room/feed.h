/* What a room's spectators are shown: one stream of frames, held back by the room's delay.
 *
 * The feed follows its own stream as a client would, so it can start any reader from the delayed
 * present. */
#pragma once

#include "server/core/base/context.h"
#include "server/core/link/broadcast.h"

typedef struct Feed Feed;

Feed *feed_create(Context *context);
/* Takes NULL. */
void feed_free(Feed *feed);

/* What its readers subscribe to. */
Broadcast *feed_broadcast(Feed *feed);

/* Whole frames, to come out in order once `delay_ticks` have passed. */
void feed_add(Feed *feed, Bytes frames, int delay_ticks);
bool feed_is_empty(const Feed *feed);
/* Whether frames added now would wait behind delayed ones. */
bool feed_is_holding_back(const Feed *feed);

typedef struct {
    Bytes all;
    Bytes results; /* the part that even a reader who is behind must get */
} FeedNews;

/* What has come due. The bytes last until the next call of any function here. */
FeedNews feed_release(Feed *feed);
/* Makes all that was added the feed's present. Each reader must then catch up. */
void feed_skip_delay(Feed *feed);
/* Appends the frames that bring a new reader to the feed's present. */
void feed_catch_up(const Feed *feed, Buffer *out);
/* The room as it is in the feed's present. */
void feed_describe_room(const Feed *feed, RoomInfo *info);
