#include "common/base/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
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

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)max_int(vsnprintf(NULL, 0, format, arguments), 0);
    va_end(arguments);
    buffer_reserve(buffer, buffer->size + size + 1);
    va_start(arguments, format);
    vsnprintf((char *)buffer->data + buffer->size, size + 1, format, arguments);
    va_end(arguments);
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
