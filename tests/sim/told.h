/* Holds what players were told against what the simulated disk has. Set World.keeps_told first. */
#pragma once

#include "tests/sim/world.h"

/* How the title of a tournament's room begins. */
#define CUP_TITLE "Cup"

static inline int told_round_count(const World *world) {
    return (int)(world->told_rounds.size / sizeof(Result));
}

static inline const Result *told_round(const World *world, int index) {
    return (const Result *)(const void *)world->told_rounds.data + index;
}

static inline int told_set_count(const World *world) {
    return (int)(world->told_sets.size / sizeof(SetResult));
}

static inline const SetResult *told_set(const World *world, int index) {
    return (const SetResult *)(const void *)world->told_sets.data + index;
}

/* Each round and set that was told as saved is stored once. Returns how many that had a result were
 * told as not saved. */
int check_told_results(const World *world);
/* Each round belongs to one set, and each set's score counts its stored rounds once, unless it had
 * a referee. It needs a disk that has not failed. */
void check_scores(const World *world);
