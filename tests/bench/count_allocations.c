/* Preloaded into a glibc program, counts its main thread's allocations in the eight-byte file that
 * ALLOCATION_COUNT_FILE names. */
#include <fcntl.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t number, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__libc_realloc");

/* Set only in the thread that runs constructors. */
static _Thread_local __attribute__((tls_model("initial-exec"))) uint64_t *count;

__attribute__((constructor)) static void map_count(void) {
    const char *path = getenv("ALLOCATION_COUNT_FILE");
    if (!path) abort();
    count = mmap(NULL, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED, open(path, O_RDWR), 0);
    if (count == MAP_FAILED) abort();
}

void *malloc(size_t size) {
    if (count) ++*count;
    return real_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    if (count) ++*count;
    return real_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    if (count) ++*count;
    return real_realloc(ptr, size);
}
