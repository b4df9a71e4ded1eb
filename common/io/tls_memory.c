#include "common/io/tls_memory.h"

#include <openssl/crypto.h>
#include <openssl/ssl3.h>
#include <stdlib.h>

enum {
    SMALLEST_NOTED_BYTES = 160, /* below this are locks, lists and what only the handshake uses */
    SMALLEST_BUFFER_BYTES = SSL3_RT_MAX_PLAIN_LENGTH,
    BUFFER_BYTES = SMALLEST_BUFFER_BYTES + 2048,
};

/* NULL outside a call on a session, as on the threads that use OpenSSL through libpq. */
static _Thread_local TlsMemory *entered;

static void note(TlsMemory *memory, const void *start, size_t size) {
    if (memory->noted_count < NOTED_BLOCKS)
        memory->noted[memory->noted_count++] = (struct NotedBlock){start, size};
}

static void forget(TlsMemory *memory, const void *start) {
    int kept = 0;
    for (int index = 0; index < memory->noted_count; index++)
        if (memory->noted[index].start != start) memory->noted[kept++] = memory->noted[index];
    memory->noted_count = kept;
}

static void *lend_buffer(TlsMemory *memory) {
    memory->lent_buffer = memory->spare_buffer ? memory->spare_buffer : malloc(BUFFER_BYTES);
    memory->spare_buffer = NULL;
    return memory->lent_buffer;
}

static void *on_malloc(size_t size, const char *file, int line) {
    (void)file, (void)line;
    TlsMemory *memory = entered;
    if (memory && size >= SMALLEST_BUFFER_BYTES && size <= BUFFER_BYTES) return lend_buffer(memory);
    void *block = size ? malloc(size) : NULL;
    if (memory && memory->footprint && size >= SMALLEST_NOTED_BYTES && size < SMALLEST_BUFFER_BYTES)
        note(memory, block, size);
    return block;
}

static void on_free(void *block, const char *file, int line) {
    (void)file, (void)line;
    TlsMemory *memory = entered;
    if (memory && block && block == memory->lent_buffer) {
        memory->spare_buffer = block;
        memory->lent_buffer = NULL;
        return;
    }
    if (memory) forget(memory, block);
    free(block);
}

static void *on_realloc(void *block, size_t size, const char *file, int line) {
    if (size == 0) {
        on_free(block, file, line);
        return NULL;
    }
    if (entered && block == entered->lent_buffer) entered->lent_buffer = NULL;
    return realloc(block, size);
}

void tls_memory_install(void) {
    CRYPTO_set_mem_functions(on_malloc, on_realloc, on_free);
}

void tls_memory_free(TlsMemory *memory) {
    free(memory->spare_buffer);
}

void tls_memory_enter(TlsMemory *memory, Footprint *footprint) {
    memory->footprint = footprint;
    memory->noted_count = 0;
    for (int index = 0; footprint && index < footprint->count; index++)
        note(memory, footprint->starts[index], footprint->sizes[index]);
    entered = memory;
}

/* Of too many blocks, the first is the session itself and the last are its ciphers. */
static void write_footprint(const TlsMemory *memory) {
    *memory->footprint = (Footprint){0};
    for (int index = 0; index < memory->noted_count; index++)
        if (index == 0 || memory->noted_count - index < FOOTPRINT_BLOCKS)
            footprint_add(memory->footprint, memory->noted[index].start, memory->noted[index].size);
}

void tls_memory_leave(TlsMemory *memory) {
    if (memory->footprint) write_footprint(memory);
    /* A session that keeps its buffer, for half a record, later frees it as any other block. */
    memory->lent_buffer = NULL;
    entered = NULL;
}
