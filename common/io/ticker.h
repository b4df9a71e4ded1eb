/* The monotonic clock, and a timer for absolute deadlines on it. */
#pragma once

#include <uv.h>

#include "common/base/basics.h"

typedef struct Ticker Ticker;

Micros clock_now(void);
/* The processor time that all threads have used. */
Micros clock_process_time(void);

/* On Linux a ticker is exact to microseconds. It holds a descriptor, so many clients should share
 * one, and the program exits with the cause if there is none to be had. Elsewhere a ticker is a
 * libuv timer, which may be a millisecond late. */
Ticker *ticker_create(uv_loop_t *loop, void (*due)(void *context), void *context);
/* Calls `due` once, from the loop, no earlier than `deadline`. It replaces the last deadline, and
 * costs nothing if that is unchanged. With NEVER the ticker does not keep the loop alive. */
void ticker_set(Ticker *ticker, Micros deadline);
/* `due` is not called again, and the loop frees the ticker. */
void ticker_close(Ticker *ticker);
