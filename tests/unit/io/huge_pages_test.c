#include "common/io/huge_pages.h"

#include <string.h>
#include <unistd.h>

#include "common/io/ticker.h"
#include "tests/support/test.h"

TEST(only_a_full_stretch_is_moved_and_only_with_time_to_spare) {
    enum { GROWTH = 2 * HUGE_PAGE_BYTES };
    HugePages pages;
    huge_pages_init(&pages);
    if (pages.tries == 0) skip();
    const char *first = pages.next;
    huge_pages_follow_heap(&pages, NEVER);
    assert_ptr_equal(pages.next, first);

    char *grown = sbrk(GROWTH);
    if ((intptr_t)grown == -1) skip(); /* as with musl */
    memset(grown, 'x', GROWTH);
    huge_pages_follow_heap(&pages, clock_now() + MILLISECOND);
    assert_ptr_equal(pages.next, first);
    for (int call = 0; call < 2; call++) {
        huge_pages_follow_heap(&pages, NEVER);
        assert_ptr_equal(pages.next, first + HUGE_PAGE_BYTES);
    }
    assert_int_equal(first[HUGE_PAGE_BYTES - 1], 'x');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_full_stretch_is_moved_and_only_with_time_to_spare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
