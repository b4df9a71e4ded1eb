/* Players who come, go and misbehave at random, and the troubles of their links and their host. */
#pragma once

#include "tests/sim/inspect.h"

enum { CROWD = 24, CLAIMED_NAMES = 8 };
#define CROWD_STEP (250 * MILLISECOND)

typedef struct {
    World *world;
    Random random;
    bool disk_may_fail;
    Actor *members[CROWD]; /* the world may have other actors, whose links are troubled too */
    Secret secrets[CLAIMED_NAMES];
} Crowd;

void crowd_init(Crowd *crowd, World *world, uint64_t seed);
/* Fills the empty places, perhaps makes or mends some trouble, and runs for CROWD_STEP. */
void crowd_step(Crowd *crowd);
/* Every member goes, and every trouble is mended. */
void crowd_disperse(Crowd *crowd);
