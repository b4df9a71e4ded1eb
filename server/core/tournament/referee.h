/* The acts that change a tournament which exists. Each becomes lines of its journal, and the rooms
 * are brought into line with what the bracket then says. */
#pragma once

#include "server/core/tournament/state.h"

/* What an act gives back. */
typedef struct {
    CommandDone done;
    Buffer passes; /* each PassRow */
} Receipt;

/* Changes nothing if it refuses. The caller saves the journal. */
bool referee_act(Tournament *tournament, const TournamentCommand *command, TournamentRole role,
                 Receipt *receipt, Problem *problem);
/* Awards a set whose rounds keep being drawn, as when neither player moves, to the one who leads,
 * or else to the better seed. It ends at most one set a call. */
void referee_end_stalemate(Tournament *tournament);
/* Adds the entrant whom `line` names, or for VERB_REISSUE finds them, with a new pass. */
bool referee_issue(Tournament *tournament, JournalLine *line, Receipt *receipt, Problem *problem);
