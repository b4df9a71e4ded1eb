#include "common/io/huge_pages.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

void huge_pages_share_heap(void) {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };
enum { COLLAPSE = 25 }; /* MADV_COLLAPSE, which glibc names only from 2.37 */

static void move_one(Chore *chore) {
    HugePages *pages = OWNER_OF(chore, HugePages, chore);
    madvise(pages->next, HUGE_PAGE_BYTES, COLLAPSE);
    pages->next += HUGE_PAGE_BYTES;
}

static char *first_boundary_past(char *address) {
    return address + (HUGE_PAGE_BYTES - (uintptr_t)address % HUGE_PAGE_BYTES);
}

void huge_pages_init(HugePages *pages) {
    *pages = (HugePages){.chore.run = move_one, .next = first_boundary_past(sbrk(0))};
}

void huge_pages_follow_heap(HugePages *pages, Network *network) {
    char *end = sbrk(0);
    if (end < pages->next) pages->next = first_boundary_past(end);
    if (end - pages->next >= HUGE_PAGE_BYTES) network_add_chore(network, &pages->chore);
}
#else
void huge_pages_init(HugePages *pages) {
    *pages = (HugePages){0};
}

void huge_pages_follow_heap(HugePages *pages, Network *network) {
    (void)pages, (void)network;
}
#endif

void huge_pages_stop(HugePages *pages) {
    list_remove(&pages->chore.node);
}
