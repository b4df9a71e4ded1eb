/* Repeatable numbers and hashes, for bots, checks and simulations. Never for secrets. */
#pragma once

#include <stdint.h>

/* Any starting state is a good seed. */
typedef struct {
    uint64_t state;
} Random;

/* Folds `value` into `hash` with the SplitMix64 finaliser. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    uint64_t mixed = (hash ^ value) + 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return hash_mix(random->state, 0);
}

/* From 0 to `bound` - 1. */
static inline int random_below(Random *random, int bound) {
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}
