/* An intrusive, circular, doubly linked list. A zeroed Link is in no list. */
#pragma once

#include "common/base/basics.h"

typedef struct Link {
    struct Link *previous, *next;
} Link;

#define OWNER_OF(link, Type, member) ((Type *)(void *)((char *)(link)-offsetof(Type, member)))

/* The body may remove `link`, but no other. */
#define LIST_EACH(link, list)                                                          \
    for (Link * (link) = (list)->next, *link##_after = (link)->next; (link) != (list); \
         (link) = link##_after, link##_after = (link)->next)

static inline void list_init(Link *list) {
    list->previous = list->next = list;
}

static inline bool list_is_empty(const Link *list) {
    return list->next == list;
}

static inline bool link_is_listed(const Link *link) {
    return link->next != NULL;
}

static inline void list_append(Link *list, Link *link) {
    *link = (Link){list->previous, list};
    list->previous->next = link;
    list->previous = link;
}

static inline void link_remove(Link *link) {
    if (!link_is_listed(link)) return;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    *link = (Link){0};
}

/* Removes and returns the first link, or NULL. */
static inline Link *list_take(Link *list) {
    if (list_is_empty(list)) return NULL;
    Link *first = list->next;
    list->next = first->next;
    first->next->previous = list;
    *first = (Link){0};
    return first;
}
