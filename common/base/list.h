/* An intrusive, circular, doubly linked list. A zeroed ListNode is in no list. */
#pragma once

#include "common/base/basics.h"

typedef struct ListNode {
    struct ListNode *previous, *next;
} ListNode;

#define OWNER_OF(node, Type, member) ((Type *)(void *)((char *)(node)-offsetof(Type, member)))

/* The body may remove `node`, but no other. */
#define LIST_EACH(node, list)                                                              \
    for (ListNode * (node) = (list)->next, *node##_after = (node)->next; (node) != (list); \
         (node) = node##_after, node##_after = (node)->next)

static inline void list_init(ListNode *list) {
    list->previous = list->next = list;
}

static inline bool list_is_empty(const ListNode *list) {
    return list->next == list;
}

static inline bool node_is_listed(const ListNode *node) {
    return node->next != NULL;
}

static inline void list_append(ListNode *list, ListNode *node) {
    *node = (ListNode){list->previous, list};
    list->previous->next = node;
    list->previous = node;
}

static inline void list_remove(ListNode *node) {
    if (!node_is_listed(node)) return;
    node->previous->next = node->next;
    node->next->previous = node->previous;
    *node = (ListNode){0};
}

/* Moves all of `from` to the end of `list`. */
static inline void list_append_all(ListNode *list, ListNode *from) {
    if (list_is_empty(from)) return;
    from->next->previous = list->previous;
    list->previous->next = from->next;
    from->previous->next = list;
    list->previous = from->previous;
    list_init(from);
}

/* Removes and returns the first node, or NULL. */
static inline ListNode *list_take(ListNode *list) {
    if (list_is_empty(list)) return NULL;
    ListNode *first = list->next;
    list->next = first->next;
    first->next->previous = list;
    *first = (ListNode){0};
    return first;
}
