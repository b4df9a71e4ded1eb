/* Tells a tick that the server made late from one that the machine made late.
 *
 * A server can have caused only as much lateness as the processor time that it has used since it
 * was last ahead of the deadline. The rest went to the hypervisor or to other processes. */
#pragma once

#include "common/base/basics.h"

/* A zeroed one is ready. */
typedef struct {
    Micros used_when_ahead;
} BusyClock;

/* Call this on each pass of the loop that is still ahead of its deadline. */
void busy_clock_reset(BusyClock *clock);
/* The processor time of all threads since then. */
Micros busy_clock_read(const BusyClock *clock);
