#include "server/core/tournament/referee.h"

#include <stdlib.h>

#include "protocol/messages/tournament_text.h"
#include "protocol/set_winner.h"
#include "server/core/room/set_control.h"
#include "server/core/tournament/admission.h"
#include "server/core/tournament/apply.h"
#include "server/core/tournament/bracket/labels.h"
#include "server/core/tournament/calling.h"
#include "server/core/tournament/entrant.h"
#include "server/core/tournament/match.h"
#include "server/core/tournament/passes.h"
#include "server/core/tournament/recording.h"
#include "server/core/tournament/telling.h"

/* Ends the set that was played for a match as the bracket now has it, in its room and on record. */
static void settle_match(Tournament *tournament, Match *match) {
    const BracketSet *set = bracket_set(tournament->bracket, match->set);
    bool is_done = set->state == PAIRING_DONE && match_has_its_players(tournament, match);
    int winner = is_done && set->winner >= 0 ? set->winner : ENTRANT_UNKNOWN;
    if (match->is_begun ? match_is_open(tournament, match)
                        : match->recorded_winner < 0 || match->recorded_winner == winner)
        return;
    JournalLine line = line_for_match(tournament, match, LINE_VERDICT);
    line.winner = match_side_of(match, winner);
    if (winner >= 0) TEXT_COPY(line.name, tournament->entrants[winner]->name);
    TEXT_COPY(line.set_id, match->set_id);
    Room *room = match_room_in_play(tournament, match);
    if (room) set_overrule(room, line.winner);
    recording_add(tournament, &line, NULL);
}

static void settle(Tournament *tournament) {
    for (int set = 0; set < tournament_set_count(tournament); set++)
        if (tournament->matches[set]) settle_match(tournament, tournament->matches[set]);
    LIST_EACH(node, &tournament->called) {
        Match *match = OWNER_OF(node, Match, node);
        if (!match_is_open(tournament, match)) match_dismiss(tournament, match);
    }
}

bool referee_issue(Tournament *tournament, JournalLine *line, Receipt *receipt, Problem *problem) {
    PassRow row = {0};
    pass_make(tournament->table->context, row.pass, line->pass_hash);
    line->has_pass = true;
    if (!recording_add(tournament, line, problem)) return false;
    Entrant *entrant = line->kind == VERB_CREATE ? NULL : entrant_named(tournament, line->name);
    if (!entrant) {
        TEXT_COPY(receipt->done.pass, row.pass);
        return true;
    }
    if (line->kind == VERB_REISSUE) admission_revoke(entrant);
    TEXT_COPY(row.name, entrant->name);
    row.seed = entrant->index + 1;
    buffer_append(&receipt->passes, &row, sizeof row);
    return true;
}

static bool remove_entrant(Tournament *tournament, Entrant *entrant, TournamentRole role,
                           Problem *problem) {
    JournalLine line = line_for(tournament, VERB_REMOVE, role);
    TEXT_COPY(line.name, entrant->name);
    if (!tournament->bracket) tell_of_removal(entrant);
    if (!recording_add(tournament, &line, problem)) return false;
    log_act(tournament, &line);
    return true;
}

static bool drop_absent(Tournament *tournament, const JournalLine *start, Problem *problem) {
    if (tournament->bracket) return true;
    int count = 0;
    for (int index = 0; index < tournament->entrant_count; index++)
        count += entrant_is_checked_in(tournament->entrants[index], start->at);
    if (count < MIN_ENTRANTS)
        return problem_set(problem, "A tournament needs at least %d entrants, and %d checked in.",
                           MIN_ENTRANTS, count);
    for (int index = tournament->entrant_count - 1; index >= 0; index--)
        if (!entrant_is_checked_in(tournament->entrants[index], start->at))
            remove_entrant(tournament, tournament->entrants[index], (TournamentRole)start->role,
                           NULL);
    return true;
}

static bool list_undone(const Tournament *tournament, JournalLine *line, CommandDone *done,
                        Problem *problem) {
    int set = find_set(tournament, line->set, problem);
    if (set == NO_SET) return false;
    TEXT_COPY(line->set, bracket_label(tournament->bracket, set).text);
    if (bracket_set(tournament->bracket, set)->state != PAIRING_DONE)
        return problem_set(problem, "%s has no result to take back.", line->set);
    int *sets = allocate((size_t)tournament_set_count(tournament) * sizeof *sets);
    done->undone_total = bracket_undone_by(tournament->bracket, set, sets);
    done->undone_count = min_int(done->undone_total, MAX_UNDONE_LISTED);
    for (int i = 0; i < done->undone_count; i++)
        TEXT_COPY(done->undone[i].label, bracket_label(tournament->bracket, sets[i]).text);
    free(sets);
    return true;
}

/* Finds the winner of a score, if it has one. */
static bool check_score(const RoomSettings *settings, JournalLine *line, Problem *problem) {
    const int32_t *wins = line->wins;
    int leader = wins[1] > wins[0], most = wins[leader], least = wins[1 - leader];
    if (set_is_won(settings, most, least)) line->winner = leader;
    bool is_past_the_end = set_is_won(settings, most - 1, least) ||
                           (!settings->win_by_two && least >= settings->first_to);
    return (least >= 0 && most <= MAX_SET_WINS && !is_past_the_end) ||
           problem_set(problem, "%s is first to %d, so it cannot stand at %d-%d.", line->set,
                       settings->first_to, wins[0], wins[1]);
}

/* Completes `line`, and does to the match's room what it says. */
static bool rule_on(Tournament *tournament, Match *match, const TournamentCommand *command,
                    JournalLine *line, Problem *problem) {
    Room *room = match_room_in_play(tournament, match);
    bool is_undecided = !match->is_begun;
    if (line->kind == VERB_SCORE) {
        RoomSettings settings = match_settings(tournament, match->set);
        for (int side = 0; side < 2; side++) line->wins[side] = command->wins[side];
        if (!check_score(&settings, line, problem)) return false;
        if (room) is_undecided = set_score(room, line->wins);
    } else if (line->kind == VERB_AWARD) {
        const Entrant *winner = find_entrant(tournament, command->name, problem);
        if (!winner) return false;
        line->winner = match_side_of(match, winner->index);
        if (line->winner == NO_SEAT)
            return problem_set(problem, "%s does not play in %s.", winner->name, line->set);
        line->forfeit = true;
        TEXT_COPY(line->name, winner->name);
        if (room) is_undecided = set_award(room, line->winner);
    } else if (!match->is_begun) {
        return problem_set(problem, "%s is not being played. Set its score instead.", line->set);
    } else if (room && (is_undecided = set_strike_round(room))) {
        for (int side = 0; side < 2; side++) line->wins[side] = room->chairs[side].wins;
    }
    return is_undecided ||
           problem_set(problem, "%s has just ended. Once its result shows, it can be reopened.",
                       line->set);
}

static bool act_on_play(Tournament *tournament, const TournamentCommand *command,
                        TournamentRole role, Problem *problem) {
    Match *match = find_open_match(tournament, command->set, problem);
    if (!match) return false;
    calling_sync(tournament, match);
    JournalLine line = line_for_match(tournament, match, command->verb);
    line.role = (int32_t)role;
    if (!rule_on(tournament, match, command, &line, problem) ||
        !recording_add(tournament, &line, problem))
        return false;
    match_set_score(match, line.wins);
    tell_act(tournament, &line, match);
    return true;
}

/* The log has labels and names as the tournament spells them, however they were typed. */
static bool act_on_set(Tournament *tournament, JournalLine *line, Problem *problem) {
    int set = find_set(tournament, line->set, problem);
    if (set == NO_SET) return false;
    TEXT_COPY(line->set, bracket_label(tournament->bracket, set).text);
    if (!recording_add(tournament, line, problem)) return false;
    calling_sync(tournament, tournament->matches[set]);
    tell_act(tournament, line, tournament->matches[set]);
    return true;
}

static bool act_on_all(Tournament *tournament, const JournalLine *line, Problem *problem) {
    if (!recording_add(tournament, line, problem)) return false;
    if (line->kind == VERB_FEATURE) {
        log_act(tournament, line);
    } else {
        tell_act(tournament, line, NULL);
    }
    return true;
}

static bool act_on_entrant(Tournament *tournament, JournalLine *line, Receipt *receipt,
                           Problem *problem) {
    bool is_known = line->kind != VERB_ADD && line->kind != VERB_SIGN_UP &&
                    (line->kind != VERB_REISSUE || line->name[0]);
    Entrant *entrant = is_known ? find_entrant(tournament, line->name, problem) : NULL;
    if (is_known && !entrant) return false;
    if (entrant) TEXT_COPY(line->name, entrant->name);
    if (entrant && line->kind == VERB_REMOVE)
        return remove_entrant(tournament, entrant, (TournamentRole)line->role, problem);
    if (line->kind == VERB_DISQUALIFY || line->kind == VERB_REINSTATE)
        return act_on_all(tournament, line, problem);
    if (!referee_issue(tournament, line, receipt, problem)) return false;
    log_act(tournament, line);
    return true;
}

static bool act(Tournament *tournament, const TournamentCommand *command, TournamentRole role,
                Receipt *receipt, Problem *problem) {
    JournalLine line = line_for(tournament, command->verb, role);
    switch (command->verb) {
    case VERB_START:
        return (!command->drop_absent || drop_absent(tournament, &line, problem)) &&
               act_on_all(tournament, &line, problem);
    case VERB_CANCEL: return act_on_all(tournament, &line, problem);
    case VERB_SCORE:
    case VERB_VOID_ROUND:
    case VERB_AWARD: return act_on_play(tournament, command, role, problem);
    case VERB_REOPEN:
        TEXT_COPY(line.set, command->set);
        return list_undone(tournament, &line, &receipt->done, problem) &&
               (command->dry_run || act_on_all(tournament, &line, problem));
    case VERB_HOLD:
    case VERB_RELEASE:
    case VERB_FEATURE:
        TEXT_COPY(line.set, command->set);
        if (line.kind == VERB_FEATURE && !line.set[0])
            return act_on_all(tournament, &line, problem);
        return act_on_set(tournament, &line, problem);
    default:
        TEXT_COPY(line.name, command->name);
        return act_on_entrant(tournament, &line, receipt, problem);
    }
}

bool referee_act(Tournament *tournament, const TournamentCommand *command, TournamentRole role,
                 Receipt *receipt, Problem *problem) {
    if (tournament->is_cancelled) return problem_set(problem, "The tournament was cancelled.");
    if (tournament_act_count(tournament) >= MAX_LOGGED_ACTS && command->verb != VERB_CANCEL)
        return problem_set(problem, "Its log is full, at %d acts.", MAX_LOGGED_ACTS);
    if (!act(tournament, command, role, receipt, problem)) return false;
    settle(tournament);
    return true;
}

static int leading_side(const Match *match) {
    const MatchSide *sides = match->sides;
    if (sides[0].wins != sides[1].wins) return sides[1].wins > sides[0].wins;
    return sides[1].entrant < sides[0].entrant;
}

void referee_end_stalemate(Tournament *tournament) {
    if (!tournament->bracket || !recording_keeps_up(tournament)) return;
    LIST_EACH(node, &tournament->called) {
        const Match *match = OWNER_OF(node, Match, node);
        const Room *room = match_room_in_play(tournament, match);
        if (!room || room->holds || set_draws_in_a_row(room) < STALEMATE_DRAWS) continue;
        TournamentCommand award = {.verb = VERB_AWARD};
        TEXT_COPY(award.set, bracket_label(tournament->bracket, match->set).text);
        TEXT_COPY(award.name, match_entrant(tournament, match, leading_side(match))->name);
        if (!act_on_play(tournament, &award, ROLE_SERVER, NULL)) continue;
        settle(tournament);
        return;
    }
}
