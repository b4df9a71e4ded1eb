#include "common/io/huge_pages.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/io/ticker.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

void huge_pages_share_heap(void) {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}

#ifdef __linux__
/* A slower move means that the kernel had to compact its memory first. */
#define MOVE_TIME (8 * MILLISECOND)

enum { TRIES = 4 };
enum { COLLAPSE = 25 }; /* MADV_COLLAPSE, which glibc names only from 2.37 */

/* MADV_COLLAPSE itself ignores this setting. */
static bool system_allows_them(void) {
    char setting[64];
    FILE *file = fopen("/sys/kernel/mm/transparent_hugepage/enabled", "re");
    bool allows = file && fgets(setting, sizeof setting, file) && !strstr(setting, "[never]");
    if (file) fclose(file);
    return allows;
}

static char *first_boundary_past(char *address) {
    return address + (HUGE_PAGE_BYTES - (uintptr_t)address % HUGE_PAGE_BYTES);
}

void huge_pages_init(HugePages *pages) {
    *pages = (HugePages){first_boundary_past(sbrk(0)), system_allows_them() ? TRIES : 0};
}

void huge_pages_follow_heap(HugePages *pages, Micros deadline) {
    if (pages->tries == 0) return;
    char *end = sbrk(0);
    if (end < pages->next) pages->next = first_boundary_past(end);
    if (end - pages->next < HUGE_PAGE_BYTES) return;
    Micros start = clock_now();
    if (deadline - start < MOVE_TIME) return;
    bool has_moved = madvise(pages->next, HUGE_PAGE_BYTES, COLLAPSE) == 0;
    pages->tries = has_moved && clock_now() - start < MOVE_TIME ? TRIES : pages->tries - 1;
    pages->next += HUGE_PAGE_BYTES;
}
#else
void huge_pages_init(HugePages *pages) {
    *pages = (HugePages){0};
}

void huge_pages_follow_heap(HugePages *pages, Micros deadline) {
    (void)pages, (void)deadline;
}
#endif
