#include "server/host/busy_clock.h"

#include <time.h>

static Micros processor_time(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return used.tv_sec * SECOND + used.tv_nsec / 1000;
}

void busy_clock_reset(BusyClock *clock) {
    clock->used_when_ahead = processor_time();
}

Micros busy_clock_read(const BusyClock *clock) {
    return processor_time() - clock->used_when_ahead;
}
