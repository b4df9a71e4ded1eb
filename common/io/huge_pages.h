/* Moves the heap into huge pages as it grows.
 *
 * Players' state is touched at random, so with ordinary pages nearly every touch also misses in the
 * processor's address cache, which on a virtual machine costs more than the touch. Only stretches
 * that the heap has filled are moved, so no memory is added. It needs Linux 6.1, and does nothing
 * where transparent huge pages are set to `never`. */
#pragma once

#include "common/base/basics.h"

enum { HUGE_PAGE_BYTES = 2 << 20 };

typedef struct {
    char *next; /* the first stretch that has not been moved */
    int tries;  /* left, for moves that fail or are slow. A good move restores them. */
} HugePages;

/* Has threads that start from now on use the heap that is followed, and not one each. */
void huge_pages_share_heap(void);
void huge_pages_init(HugePages *pages);
/* Moves one stretch, if one is full and there is ample time before `deadline`. A move takes a few
 * milliseconds. Otherwise this costs nothing, so call it often. */
void huge_pages_follow_heap(HugePages *pages, Micros deadline);
