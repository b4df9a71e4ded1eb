/* A growing run of bytes. A zeroed Buffer is empty. Its owner bounds it. */
#pragma once

#include "common/base/basics.h"

typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* Bytes that belong to someone else. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

void buffer_reserve(Buffer *buffer, size_t capacity);
void buffer_append(Buffer *buffer, const void *data, size_t size);
/* A NUL follows the text, and is not counted. */
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* Removes the first `size` bytes. */
void buffer_consume(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}
