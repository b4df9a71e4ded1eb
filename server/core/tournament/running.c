#include "server/core/tournament/running.h"

#include "server/core/tournament/calling.h"
#include "server/core/tournament/entrant.h"
#include "server/core/tournament/followers.h"
#include "server/core/tournament/match.h"
#include "server/core/tournament/passes.h"
#include "server/core/tournament/recording.h"
#include "server/core/tournament/referee.h"
#include "server/core/tournament/telling.h"
#include "server/core/tournament/view.h"

enum {
    TICKS_BETWEEN_RUNS = 6,
    MAX_STORED_TOKENS = 64,     /* of one entrant. A later one lasts until the server stops. */
    FEATURE_LINGER_SECONDS = 8, /* an overlay stays this long with a set's result */
};

static void check_in(Tournament *tournament, const Entrant *entrant) {
    JournalLine line = line_for(tournament, LINE_CHECK_IN, ROLE_PUBLIC);
    TEXT_COPY(line.name, entrant->name);
    if (recording_keeps_up(tournament)) recording_add(tournament, &line, NULL);
}

static void keep_token(Tournament *tournament, Entrant *entrant, const Player *player) {
    _Static_assert((int)TOKEN_HASH_BYTES == PASS_HASH_BYTES, "a line has room for one hash");
    JournalLine line = line_for(tournament, LINE_CHECK_IN, ROLE_PUBLIC);
    TEXT_COPY(line.name, entrant->name);
    line.has_pass = true;
    player_token_hash(player, line.pass_hash);
    if (pass_find_hash(tournament->table, line.pass_hash) == &entrant->token) return;
    entrant_keep_token(entrant, line.pass_hash);
    if (entrant->stored_tokens < MAX_STORED_TOKENS && recording_keeps_up(tournament))
        recording_add(tournament, &line, NULL);
}

static void take_attendance(Tournament *tournament) {
    int64_t now = context_unix_seconds(tournament->table->context);
    bool is_open = tournament_state(tournament) == TOURNAMENT_OPEN;
    tournament->has_absentee = false;
    for (int index = 0; index < tournament->entrant_count; index++) {
        Entrant *entrant = tournament->entrants[index];
        const Player *player = entrant_present(entrant);
        uint64_t link = player ? player->channel->number + 1 : 0;
        tournament->has_absentee |= !player && entrant_player(entrant);
        if (player) entrant->seen_at = now;
        if (player && is_open && now - entrant->checked_in_at > CHECK_IN_SECONDS / 2)
            check_in(tournament, entrant);
        if (!player && entrant->seen_at && !entrant_is_checked_in(entrant, now)) {
            entrant->seen_at = 0;
            tournament->has_changed = true;
        }
        if (link == entrant->link) continue;
        entrant->link = link;
        entrant->told.seed = 0;
        tournament->has_changed = true;
        if (player && !(player->features & FEATURE_TOURNAMENTS) && tournament_is_live(tournament))
            keep_token(tournament, entrant, player);
        /* Its answer gives the referee a round trip before the first set. */
        if (player) channel_ping(player->channel);
    }
}

/* The referee's choice stands until its set is over. The server's is the latest in the bracket of
 * the sets that are being played. */
static void choose_feature(Tournament *tournament) {
    int64_t now = tournament_tick(tournament);
    const Match *current =
        tournament->featured == NO_SET ? NULL : tournament->matches[tournament->featured];
    bool is_chosen = current && tournament->chosen_feature == current->set;
    if (is_chosen && bracket_set(tournament->bracket, current->set)->state >= PAIRING_DONE) {
        tournament->chosen_feature = NO_SET;
        tournament->has_changed = true;
    }
    if (is_chosen || (current && current->is_begun)) tournament->feature_tick = now;
    if (current && now - tournament->feature_tick < seconds_to_ticks(FEATURE_LINGER_SECONDS))
        return;
    int latest = NO_SET;
    LIST_EACH(node, &tournament->called) {
        const Match *match = OWNER_OF(node, Match, node);
        if (match->is_begun) latest = max_int(latest, match->set);
    }
    if (latest == NO_SET) return;
    tournament->featured = latest;
    tournament->has_changed = true;
}

static void tell_changes(Tournament *tournament) {
    tournament->has_changed = false;
    tournament->entrant_rows =
        reallocate(tournament->entrant_rows,
                   (size_t)max_int(tournament->entrant_count, 1) * sizeof(EntrantRow));
    tournament_describe_entrants(tournament, tournament->entrant_rows);
    tell_statuses(tournament, tournament->entrant_rows);
    if (tournament->follower_count > 0) followers_publish(tournament);
}

static void run(Tournament *tournament) {
    if (tournament_is_live(tournament) || tournament->has_changed || tournament->has_absentee) {
        take_attendance(tournament);
        calling_run(tournament);
        referee_end_stalemate(tournament);
        choose_feature(tournament);
    }
    if (tournament->has_changed) tell_changes(tournament);
    recording_tick(tournament);
}

void running_tick(TournamentTable *table) {
    for (int index = 0; index < table_count(table); index++) {
        Tournament *tournament = table_at(table, index);
        if ((table->context->tick + index) % TICKS_BETWEEN_RUNS == 0) {
            run(tournament);
        } else if (tournament->follower_count > 0) {
            followers_sweep(tournament);
        }
    }
    followers_feed(table);
}

bool running_is_idle(const TournamentTable *table) {
    for (int index = 0; index < table_count(table); index++) {
        const Tournament *tournament = table_at(table, index);
        if (tournament_state(tournament) == TOURNAMENT_RUNNING ||
            tournament->submitted < tournament->appended)
            return false;
    }
    return list_is_empty(&table->desks);
}
