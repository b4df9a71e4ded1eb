/* Moves the heap into huge pages as it grows.
 *
 * Players' state is touched at random, so with ordinary pages nearly every touch also misses in the
 * processor's address cache, which on a virtual machine costs more than the touch. Only stretches
 * that the heap has filled are moved, so no memory is added. It needs Linux 6.1, and elsewhere does
 * nothing. */
#pragma once

#include "common/io/stream.h"

typedef struct {
    Chore chore; /* moving one takes about a millisecond */
    char *next;  /* the first stretch that has not been moved */
} HugePages;

/* Has threads that start from now on use the heap that is followed, and not one each. */
void huge_pages_share_heap(void);
void huge_pages_init(HugePages *pages);
/* Call this often. It costs nothing unless the heap has grown. */
void huge_pages_follow_heap(HugePages *pages, Network *network);
/* Call this before closing the network. */
void huge_pages_stop(HugePages *pages);
