/* Output buffers, which channels hold only while they have something to write. Few do at once, and
 * the buffer that was last given back is still in the cache. */
#pragma once

#include "common/base/buffer.h"

/* A zeroed one is empty. */
typedef struct {
    Buffer spares; /* each a Buffer */
    int count;     /* with those that are lent */
} BufferPool;

/* Makes buffers ahead of need, or frees spare ones, to suit this many users. */
void buffer_pool_fit(BufferPool *pool, int users);
/* Every buffer has been given back. */
void buffer_pool_free(BufferPool *pool);

Buffer buffer_pool_take(BufferPool *pool);
/* Leaves `buffer` zeroed. It does nothing to one that is so already. */
void buffer_pool_give_back(BufferPool *pool, Buffer *buffer);
