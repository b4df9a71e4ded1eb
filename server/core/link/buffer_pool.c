#include "server/core/link/buffer_pool.h"

#include <string.h>

enum {
    USUAL_BYTES = 640, /* holds a duel's busiest tick */
    KEPT_BYTES = 4096, /* a buffer that has grown past this is replaced */
    MADE_AHEAD = 256,  /* so that only a large server's ticks ever allocate one */
};

static void add_spare(BufferPool *pool, Buffer buffer) {
    buffer_reserve(&buffer, USUAL_BYTES);
    buffer_append(&pool->spares, &buffer, sizeof buffer);
}

static void grow(BufferPool *pool) {
    buffer_reserve(&pool->spares, (size_t)++pool->count * sizeof(Buffer));
    add_spare(pool, (Buffer){0});
}

Buffer buffer_pool_take(BufferPool *pool) {
    if (pool->spares.size == 0) grow(pool);
    Buffer buffer;
    pool->spares.size -= sizeof buffer;
    memcpy(&buffer, pool->spares.data + pool->spares.size, sizeof buffer);
    return buffer;
}

void buffer_pool_give_back(BufferPool *pool, Buffer *buffer) {
    if (!buffer->data) return;
    if (buffer->capacity > KEPT_BYTES) buffer_free(buffer);
    buffer->size = 0;
    add_spare(pool, *buffer);
    *buffer = (Buffer){0};
}

void buffer_pool_fit(BufferPool *pool, int users) {
    while (pool->count < min_int(users, MADE_AHEAD)) grow(pool);
    for (; pool->count > users && pool->spares.size > 0; pool->count--) {
        Buffer spare = buffer_pool_take(pool);
        buffer_free(&spare);
    }
}

void buffer_pool_free(BufferPool *pool) {
    buffer_pool_fit(pool, 0);
    buffer_free(&pool->spares);
}
