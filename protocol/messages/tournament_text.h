/* A tournament's news in English, for the terminal, the bots, and clients that know no better. */
#pragma once

#include "protocol/messages/tournament_reports.h"

/* After this many drawn rounds in a row, the server awards the set. */
enum { STALEMATE_DRAWS = 5 };

/* Such as "Next: Final against Bob, first to 3. Waiting for Bob to come." It names no deadline. */
Problem entrant_status_text(const EntrantStatus *status);
/* Such as "The referee set the score of W2-1 to 2-1." */
Problem act_text(const ActRow *act);

/* As commands and JSON spell them. */
const char *tournament_state_word(TournamentState state);
const char *match_state_word(MatchState state);
const char *role_word(TournamentRole role);
