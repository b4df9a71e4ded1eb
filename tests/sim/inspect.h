/* Looking inside the server and the clients of a simulated world. */
#pragma once

#include "server/core/parts.h"
#include "tests/sim/actor.h"

/* Each must exist. */
Room *room_named(World *world, const char *key);
Match *match_in(World *world, const char *key);

/* Runs until the room's round has reached `tick`. */
void run_to_tick(World *world, const char *key, Tick tick);

/* No misdrop, desync, correction, late input or error. */
void assert_undisturbed(const Actor *actor);

/* What must hold between any two ticks: garbage is conserved, boards keep to their window, and a
 * client with nothing on its way to it has the server's views and room. For World.after_tick. */
void check_invariants(World *world);
/* How many views check_invariants has compared, so that a test can show that it did. */
int64_t views_compared(void);
