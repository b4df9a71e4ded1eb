#include "common/io/chores.h"

#include "common/io/ticker.h"

#define SLICE (MILLISECOND / 2)
#define MARGIN MILLISECOND
/* Chores are rationed only while the deadline is this near, as it is while ticks run. */
#define NEAR (20 * MILLISECOND)
/* A chore that seems to take longer was probably interrupted by another process. */
#define LONGEST_COUNTED (8 * MILLISECOND)

enum {
    /* Each accepted connection soon costs a read and a write, which are not timed as chores. */
    CHORES_PER_TICK = 96,
    DECAY = 16, /* `longest` loses one part in this many with each chore */
};

static bool has_time(const Chores *chores, Micros now) {
    Micros left = chores->deadline - now;
    if (chores->overdue || left > NEAR) return true;
    return chores->done < CHORES_PER_TICK && left > chores->longest + MARGIN;
}

static void on_idle(uv_idle_t *idle) {
    Chores *chores = OWNER_OF(idle, Chores, idle);
    Micros now = clock_now(), end = now + SLICE;
    while (!list_is_empty(&chores->waiting) && has_time(chores, now)) {
        if (now >= end) return;
        Chore *chore = OWNER_OF(list_take(&chores->waiting), Chore, node);
        chores->done = min_int(chores->done + 1, CHORES_PER_TICK);
        chores->overdue = false;
        chore->run(chore);
        Micros took = clock_now() - now;
        now += took;
        chores->longest = max_micros(min_micros(took, LONGEST_COUNTED),
                                     chores->longest - chores->longest / DECAY);
    }
    uv_idle_stop(idle);
}

void chores_init(Chores *chores, uv_loop_t *loop) {
    *chores = (Chores){.deadline = NEVER};
    uv_idle_init(loop, &chores->idle);
    list_init(&chores->waiting);
}

void chores_add(Chores *chores, Chore *chore) {
    if (!node_is_listed(&chore->node)) list_append(&chores->waiting, &chore->node);
    uv_idle_start(&chores->idle, on_idle);
}

void chores_add_first(Chores *chores, Chore *chore) {
    if (!node_is_listed(&chore->node)) list_append(chores->waiting.next, &chore->node);
    uv_idle_start(&chores->idle, on_idle);
}

void chores_yield_at(Chores *chores, Micros deadline) {
    if (deadline == chores->deadline) return;
    chores->deadline = deadline;
    chores->done = 0;
    chores->overdue = !list_is_empty(&chores->waiting);
    if (chores->overdue) uv_idle_start(&chores->idle, on_idle);
}

bool chores_are_running(const Chores *chores) {
    return uv_is_active((const uv_handle_t *)&chores->idle);
}
