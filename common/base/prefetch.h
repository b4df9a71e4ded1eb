/* With thousands of players, little of one's state is still in the cache when it is next needed.
 * Waiting for each line in turn would cost more than the work does, so they are asked for early
 * and together. */
#pragma once

#include "common/base/basics.h"

enum { CACHE_LINE_BYTES = 64 };

/* Any address will do, even a freed one. Unless it is inlined, gcc drops a call that only
 * prefetches. */
__attribute__((always_inline)) static inline void prefetch(const void *start, size_t size) {
    uintptr_t first = (uintptr_t)start, end = first + size;
    for (uintptr_t line = first - first % CACHE_LINE_BYTES; line < end; line += CACHE_LINE_BYTES)
        __builtin_prefetch((const void *)line, 0, 2); /* NOLINT(performance-no-int-to-ptr) */
}

enum { FOOTPRINT_BLOCKS = 10 };

/* The places that some piece of work touched last time, so that they can be asked for at once, and
 * not by following pointers. It is only a hint, and may be stale. A zeroed one is empty. */
typedef struct {
    int count;
    uint16_t sizes[FOOTPRINT_BLOCKS];
    const void *starts[FOOTPRINT_BLOCKS];
} Footprint;

static inline void footprint_add(Footprint *footprint, const void *start, size_t size) {
    if (footprint->count == FOOTPRINT_BLOCKS) return;
    footprint->starts[footprint->count] = start;
    footprint->sizes[footprint->count++] = (uint16_t)size;
}

__attribute__((always_inline)) static inline void footprint_prefetch(const Footprint *footprint) {
    for (int index = 0; index < footprint->count; index++)
        prefetch(footprint->starts[index], footprint->sizes[index]);
}
