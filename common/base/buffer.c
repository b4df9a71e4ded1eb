#include "common/base/buffer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void buffer_reserve(Buffer *buffer, size_t capacity) {
    if (capacity <= buffer->capacity) return;
    if (capacity < buffer->capacity * 2) capacity = buffer->capacity * 2;
    buffer->data = reallocate(buffer->data, capacity);
    buffer->capacity = capacity;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size == 0) return;
    buffer_reserve(buffer, buffer->size + size);
    memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
}

void buffer_consume(Buffer *buffer, size_t size) {
    assert(size <= buffer->size);
    buffer->size -= size;
    if (size > 0 && buffer->size > 0) memmove(buffer->data, buffer->data + size, buffer->size);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
