/* Lists that are given a page at a time. Pages count from 0. */
#pragma once

#include "protocol/messages/requests.h"

/* An empty list has one page. */
static inline int page_count(int items, int items_a_page) {
    return max_int((items + items_a_page - 1) / items_a_page, 1);
}

/* One page of PAGE_ITEMS: `count` items, from the index `first`. */
typedef struct {
    int page, pages, first, count;
} PageSpan;

/* The page that is nearest to the one asked for. */
static inline PageSpan page_nearest(int items, int asked) {
    int pages = page_count(items, PAGE_ITEMS), page = clamp_int(asked, 0, pages - 1);
    int first = page * PAGE_ITEMS;
    return (PageSpan){page, pages, first, min_int(items - first, PAGE_ITEMS)};
}
