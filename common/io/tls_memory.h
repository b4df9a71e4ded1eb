/* OpenSSL's allocations for our sessions.
 *
 * With thousands of sessions, a record costs several times what its cipher does. The rest is a
 * 16 KB buffer that is allocated and freed for each one, and waiting for the session's objects to
 * come into the cache one after another. So that buffer is reused, and the places of those objects,
 * which OpenSSL does not tell, are noted as they are allocated. */
#pragma once

#include "common/base/prefetch.h"

enum { NOTED_BLOCKS = 128 };

/* One for each thread. A zeroed one is ready. */
typedef struct {
    void *spare_buffer, *lent_buffer;
    Footprint *footprint;
    struct NotedBlock {
        const void *start;
        size_t size;
    } noted[NOTED_BLOCKS];
    int noted_count;
} TlsMemory;

/* Call this before anything uses OpenSSL. Without it, sessions work the same but cost more. */
void tls_memory_install(void);
void tls_memory_free(TlsMemory *memory);

/* These go round a call on one session. Its larger objects are noted in `footprint`, unless it is
 * NULL. */
void tls_memory_enter(TlsMemory *memory, Footprint *footprint);
void tls_memory_leave(TlsMemory *memory);
