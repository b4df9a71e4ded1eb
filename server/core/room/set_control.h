/* What a referee can do to a room's set. Each call may come at any stage, is shown to the room, and
 * is saved. None frees the room or a player, but one that ends the set may report that before it
 * returns. Those that return false have changed nothing, because no set is running or its outcome
 * is already certain. */
#pragma once

#include "server/core/room/room.h"

/* The running set as it stands. */
const SetRecord *set_record(const Room *room);

/* How many of its latest rounds in a row were draws. It remembers no more than 16. */
int set_draws_in_a_row(const Room *room);

/* Starts a set now, whoever is ready. Every chair is taken, and no set is running. `wins` is by
 * chair and does not yet win the set; NULL starts from nothing. */
void set_begin(Room *room, const int32_t *wins);

/* Stops the round where it stands, with its boards hidden. A round that begins during a hold stands
 * at its first tick. It goes on, after a countdown, once every cause has been released. Nobody
 * loses a seat during HOLD_REFEREE or HOLD_LINK, and a hold ends with its set. Of the causes, only
 * HOLD_REFEREE outlasts a restart. */
bool set_hold(Room *room, Hold cause);
bool set_release(Room *room, Hold cause);

/* `wins` is by chair, and none is negative. A score that wins the set ends it as awarded. */
bool set_score(Room *room, const int32_t *wins);

/* Takes back the win of the latest round that has ended. With none to take back, as after
 * set_score, it does set_restart_round. The round's record and replay are kept. */
bool set_strike_round(Room *room);
/* Drops any round in play, and starts it again with a new seed. */
bool set_restart_round(Room *room);

/* Each ends the set as its score stands, drops any round in play, and changes no rating. */
bool set_award(Room *room, int chair);
/* NO_SEAT voids the set. This one also replaces an outcome that is certain but not yet sent to the
 * store, which would otherwise be saved after the verdict and over it. */
bool set_overrule(Room *room, int winner);
