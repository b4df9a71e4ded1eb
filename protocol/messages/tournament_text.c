#include "protocol/messages/tournament_text.h"

const char *tournament_state_word(TournamentState state) {
    static const char *const WORDS[] = {"open", "running", "finished", "cancelled"};
    return WORDS[state];
}

const char *match_state_word(MatchState state) {
    static const char *const WORDS[] = {"waiting", "playing", "held", "done", "skipped"};
    return WORDS[state];
}

const char *role_word(TournamentRole role) {
    static const char *const WORDS[] = {"public", "referee", "organiser", "host", "server"};
    return WORDS[role];
}

#define SAY(...) (problem_set(&text, __VA_ARGS__), text)

static Problem wait_text(const EntrantStatus *status) {
    Problem text;
    const char *more = status->sets_left == 1 ? "more set" : "more sets";
    switch ((EntrantWait)status->wait) {
    case WAIT_START:
        return SAY("You are checked in as seed %d. Waiting for the start.", status->seed);
    case WAIT_OTHER_SET: return SAY("Waiting for %s to end.", status->waits_for);
    case WAIT_ROUND: return SAY("The next round is paired after %d %s.", status->sets_left, more);
    case WAIT_STAGE: return SAY("The top cut is known after %d %s.", status->sets_left, more);
    case WAIT_OPPONENT: return SAY("Waiting for %s to come.", status->opponent);
    case WAIT_YOU: return SAY("It is waiting for you: finish or leave the set that you are in.");
    case WAIT_REFEREE: return SAY("The referee is holding it.");
    case WAIT_COUNTDOWN: return SAY("It is about to begin.");
    case WAIT_PLAYING: return SAY("It is under way.");
    case WAIT_LOST_LINK: return SAY("It is paused until %s is back.", status->opponent);
    case WAIT_NO_MORE: break;
    }
    if (status->place == 0) return SAY("You have no more sets in %s.", status->title);
    return SAY("You have no more sets in %s. Your place is %d.", status->title, status->place);
}

Problem entrant_status_text(const EntrantStatus *status) {
    Problem text, wait = wait_text(status);
    if (!status->set[0]) return wait;
    bool has_begun = status->wait == WAIT_PLAYING || status->wait == WAIT_LOST_LINK;
    return SAY("%s: %s%s%s, first to %d. %.160s", has_begun ? "Now" : "Next", status->round_title,
               status->opponent[0] ? " against " : "", status->opponent, status->first_to,
               wait.text);
}

Problem act_text(const ActRow *act) {
    Problem text;
    const char *who = role_word((TournamentRole)act->role), *set = act->set, *name = act->name;
    switch ((TournamentVerb)act->verb) {
    case VERB_CREATE: return SAY("The %s created the tournament.", who);
    case VERB_START: return SAY("The %s started the tournament.", who);
    case VERB_ADD: return SAY("The %s entered %s.", who, name);
    case VERB_REMOVE: return SAY("The %s took %s off the list.", who, name);
    case VERB_SIGN_UP: return SAY("%s signed up.", name);
    case VERB_REISSUE:
        return SAY("The %s issued a new link for %s.", who, name[0] ? name : "the referee");
    case VERB_HOLD: return SAY("The %s held %s.", who, set);
    case VERB_RELEASE: return SAY("The %s released %s.", who, set);
    case VERB_SCORE:
        return SAY("The %s set the score of %s to %d-%d.", who, set, act->wins[0], act->wins[1]);
    case VERB_VOID_ROUND:
        return SAY("The %s struck out the latest round of %s, at %d-%d.", who, set, act->wins[0],
                   act->wins[1]);
    case VERB_AWARD:
        return act->role == ROLE_SERVER
                   ? SAY("After %d drawn rounds in a row, %s went to %s, by score or else by seed.",
                         STALEMATE_DRAWS, set, name)
                   : SAY("The %s awarded %s to %s.", who, set, name);
    case VERB_REOPEN: return SAY("The %s reopened %s.", who, set);
    case VERB_DISQUALIFY: return SAY("The %s disqualified %s.", who, name);
    case VERB_REINSTATE: return SAY("The %s reinstated %s.", who, name);
    case VERB_FEATURE:
        return set[0] ? SAY("The %s featured %s.", who, set)
                      : SAY("The %s left the featured set to the server.", who);
    case VERB_CANCEL: return SAY("The %s cancelled the tournament.", who);
    case VERB_NO_SHOW:
        return name[0] ? SAY("%s did not come in time, and lost %s.", name, set)
                       : SAY("Neither player came in time, and both lost %s.", set);
    case VERB_ORGANISER:
    case VERB_REVOKE:
    case VERB_COUNT: break;
    }
    return SAY("The %s acted.", who);
}
