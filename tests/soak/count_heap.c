/* Linked or preloaded into a glibc program, counts the bytes that all its threads have allocated
 * and not freed. The count is also in the eight-byte file that HEAP_COUNT_FILE names, if any. */
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t number, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void real_free(void *memory) __asm__("__libc_free");

/* Other libraries allocate before the file is mapped. */
static _Atomic int64_t early, *in_use = &early;

__attribute__((constructor)) static void map_count(void) {
    const char *path = getenv("HEAP_COUNT_FILE");
    if (!path) return;
    int file = open(path, O_RDWR | O_CLOEXEC);
    in_use = mmap(NULL, sizeof *in_use, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (in_use == MAP_FAILED) abort();
    close(file);
    *in_use = early;
}

int64_t heap_bytes_in_use(void) {
    return *in_use;
}

static void *counted(void *memory) {
    *in_use += (int64_t)malloc_usable_size(memory);
    return memory;
}

void *malloc(size_t size) {
    return counted(real_malloc(size));
}

void *calloc(size_t nmemb, size_t size) {
    return counted(real_calloc(nmemb, size));
}

void *realloc(void *ptr, size_t size) {
    int64_t before = (int64_t)malloc_usable_size(ptr);
    void *moved = real_realloc(ptr, size);
    if (moved || size == 0) *in_use -= before;
    return counted(moved);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return counted(real_memalign(alignment, size));
}

int posix_memalign(void **memptr, size_t alignment, size_t size) {
    *memptr = aligned_alloc(alignment, size);
    return *memptr ? 0 : ENOMEM;
}

void free(void *ptr) {
    *in_use -= (int64_t)malloc_usable_size(ptr);
    real_free(ptr);
}
