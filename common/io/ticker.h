/* The monotonic clock, and a timer for absolute deadlines on it. */
#pragma once

#include <uv.h>

#include "common/base/basics.h"

typedef struct Ticker Ticker;

Micros clock_now(void);

/* On Linux a ticker holds a descriptor and is exact to microseconds; elsewhere, or with no
 * descriptor to be had, it may be a millisecond late. Many clients should share one. */
Ticker *ticker_create(uv_loop_t *loop, void (*due)(void *context), void *context);
/* Calls `due` once, from the loop, no earlier than `deadline`. It replaces the last deadline, and
 * costs nothing if that is unchanged. With NEVER the ticker does not keep the loop alive. */
void ticker_set(Ticker *ticker, Micros deadline);
/* `due` is not called again, and the loop frees the ticker. */
void ticker_close(Ticker *ticker);
