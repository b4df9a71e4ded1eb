#include "server/core/room/set_result.h"

#include <stdlib.h>

#include "server/core/room/put_away.h"
#include "server/core/room/room_show.h"

enum { SAVE_WAIT_TICKS = 3 * TICKS_PER_SECOND }; /* then a result is announced as not saved */

static void fill_rating(const Room *room, const Job *saved, int chair, Standing *standing) {
    char skeleton[SKELETON_SIZE];
    text_skeleton(standing->name, skeleton);
    const Account *account = accounts_find(room->rooms->accounts, skeleton);
    if (account) standing->rating = account_rating(account);
    if (saved && chair < saved->round.rating_count)
        standing->rating_change = saved->round.ratings[chair].change;
}

/* The winner comes first, those who left come last, and otherwise more wins are better. In a set
 * that somebody won, a tie goes to whoever lasted longer in its last round. */
static bool is_ahead(const Set *set, int one, int other) {
    const SetRecord *record = &set->record;
    if (one == record->winner || other == record->winner) return other != record->winner;
    if (set->has_left[one] != set->has_left[other]) return set->has_left[other];
    int lead = record->players[one].wins - record->players[other].wins;
    if (lead != 0 || record->winner == NO_SEAT) return lead > 0;
    return set->ticks_lasted[one] > set->ticks_lasted[other];
}

static int place_of(const Set *set, int chair) {
    int place = 1;
    for (int other = 0; other < set->record.player_count; other++)
        place += is_ahead(set, other, chair);
    return place;
}

static void encode_outcome(const Room *room, const Job *saved, Buffer *out) {
    const SetRecord *record = &room->set->record;
    bool was_won = record->winner != NO_SEAT;
    bool is_over_limit = record->rated && was_won && saved && saved->round.rating_count == 0;
    bool rated = record->rated && was_won && !is_over_limit;
    if (is_over_limit)
        notice_encode(out, NOTICE_NOT_RATED,
                      "These two players have had all their rated sets against each other for "
                      "today, so this set changed no rating.");

    if (record->ending == ENDING_VOID)
        notice_encode(out, NOTICE_ABANDONED, "The referee has struck out this set.");

    SetResult result = {.forfeit = record->ending == ENDING_FORFEIT,
                        .count = record->player_count,
                        .saved = saved != NULL,
                        .ending = (int32_t)record->ending};
    TEXT_COPY(result.set_id, record->id);
    if (was_won) TEXT_COPY(result.winner, record->players[record->winner].name);
    for (int chair = 0; chair < record->player_count; chair++) {
        Standing *standing = &result.standings[chair];
        const Totals *totals = &room->set->totals[chair];
        *standing = (Standing){.score = totals->score,
                               .sent = totals->sent,
                               .pairs = totals->pairs,
                               .longest_chain = totals->longest_chain};
        standing->place = place_of(room->set, chair);
        TEXT_COPY(standing->name, record->players[chair].name);
        standing->wins = record->players[chair].wins;
        if (rated) fill_rating(room, saved, chair, standing);
    }
    encode_set_result(out, &result);

    Context *context = room->rooms->context;
    if (record->ending == ENDING_ABANDONED)
        CORE_LOG(context, LEVEL_WARNING, "set_abandoned", TEXT_DETAIL("room", room->title));
    CORE_LOG(context, LEVEL_INFO, "set_ended", TEXT_DETAIL("room", room->title),
             TEXT_DETAIL("winner", result.winner), NUMBER_DETAIL("forfeit", result.forfeit),
             NUMBER_DETAIL("rated", rated), TEXT_DETAIL("set_id", record->id),
             TEXT_DETAIL("ending", set_ending_text(record->ending)));
}

/* Sends what `result_frames` has gained since it held `old_size` bytes. */
static void tell_room(Room *room, size_t old_size) {
    const Set *set = room->set;
    Bytes frames = {room->result_frames.data + old_size, room->result_frames.size - old_size};
    for (int chair = 0; chair < set->record.player_count; chair++) {
        if (set->has_left[chair]) continue;
        room->changed |= room->chairs[chair].wins != set->record.players[chair].wins;
        room->chairs[chair].wins = set->record.players[chair].wins;
        channel_send(room->chairs[chair].player->channel, frames);
    }
    room_tell_spectators(room, frames);
    room->results_due_tick = room->rooms->context->tick + room_delay_ticks(room);
}

void set_result_report(Room *room, SetReportKind kind, bool saved) {
    const ServerHost *host = &room->rooms->context->host;
    SetReport report = {.kind = kind,
                        .set = room->set->record,
                        .was_taken_up = room->set->was_taken_up,
                        .saved = saved};
    if (room_traits(room)->is_listed) TEXT_COPY(report.room_key, room->key);
    TEXT_COPY(report.tag, room->tag);
    if (kind == ROUND_ENDED) {
        const Result *result = room->set->result;
        TEXT_COPY(report.round_id, result->round_id);
        if (result->winner != NO_SEAT)
            TEXT_COPY(report.round_winner, result->seats[result->winner].name);
        report.round_ticks = result->ticks;
    }
    if (host->report) host->report(host->context, &report);
    const SetListener *listener = &room->rooms->listener;
    if (listener->call) listener->call(listener->context, room, &report);
}

static void drop_round(Room *room) {
    live_round_free(room->live);
    room->live = NULL;
    for (Chair *chair = room->chairs; chair < room->chairs + MAX_SEATS; chair++) {
        chair->round_seat = NO_SEAT;
        if (chair->player) chair->player->was_called_off = true;
    }
}

static void drop_unfinished_round(Room *room) {
    if (room->live && !live_round_is_over(room->live)) drop_round(room);
}

/* Every set ends here. */
static void free_set(Room *room, bool saved) {
    const Set *set = room->set;
    for (int chair = 0; set->record.winner != NO_SEAT && chair < set->record.player_count; chair++)
        if (!set->has_left[chair]) room->chairs[chair].place = (uint8_t)place_of(set, chair);
    set_result_report(room, SET_ENDED, saved);
    free(room->set);
    room->set = NULL;
    room->holds = 0;
    room->rooms->running_sets--;
    room_enter_stage(room, STAGE_WAITING, PAUSE_TICKS);
}

void set_result_announce(Room *room, const Job *saved) {
    Set *set = room->set;
    if (set->result) room->result_frames.size = 0;
    size_t old_size = room->result_frames.size;
    if (set->result) {
        set->result->saved = saved != NULL;
        encode_result(&room->result_frames, set->result);
        room->rooms->context->metrics.unsaved_rounds += !saved;
        room->result_round = set->result->round;
        set_result_report(room, ROUND_ENDED, saved != NULL);
    }
    if (set->record.has_ended) encode_outcome(room, saved, &room->result_frames);
    tell_room(room, old_size);

    free(set->result);
    set->result = NULL;
    set->job = NULL;
    if (set->record.has_ended) {
        free_set(room, saved != NULL);
    } else if (set->ruling.is_made) {
        set_result_save_ruling(room);
    } else if (set->abandon_cause) {
        set_result_call_off(room, ENDING_ABANDONED, set->abandon_cause);
    } else if (set->remaining < MIN_SEATS) {
        set_result_save_forfeit(room);
    } else {
        room_enter_stage(room, STAGE_PAUSE, PAUSE_TICKS);
    }
}

void set_result_announce_late(Room *room) {
    for (const Chair *chair = room->chairs; chair < room->chairs + MAX_SEATS; chair++)
        if (chair->player)
            player_notify(chair->player, NOTICE_NOT_SAVED_YET,
                          "This result is not saved yet. The server keeps trying, and any change "
                          "of rating comes with it.");
    set_result_announce(room, NULL);
}

/* Memory follows the store even when the room has stopped waiting for it, or has closed. */
static void take_answer(void *context, const Job *job) {
    RoomTable *rooms = context;
    bool is_saved = job->status == JOB_DONE;
    for (int seat = 0; is_saved && seat < job->round.rating_count; seat++)
        accounts_put(rooms->accounts, &job->round.ratings[seat].account);
    Room *room = slots_get(&rooms->slots, job->owner);
    if (!room) return;
    if (room->set && room->set->job == job) {
        set_result_announce(room, is_saved ? job : NULL);
        if (room->is_put_away && room->stage != STAGE_SAVING) room_put_away(room);
    } else if (is_saved && job->round.rating_count > 0) {
        room_touch(room);
    }
}

Job *set_result_new_job(const Room *room) {
    Job *job = context_new_job(room->rooms->context, JOB_SAVE_ROUND, room->id);
    job->done = take_answer;
    job->context = room->rooms;
    return job;
}

/* False, with the job freed, when the store is closed or has too much to do already. */
static bool submit(Room *room, Job *job) {
    Context *context = room->rooms->context;
    if (context->store_is_closed || context->open_saves >= MAX_OPEN_SAVES) {
        const char *cause =
            context->store_is_closed ? "the store is closed" : "the disk is too far behind";
        CORE_LOG(context, LEVEL_ERROR, "not_saved", TEXT_DETAIL("cause", cause));
        job_free(job);
        return false;
    }
    job->round.set = room->set->record;
    TEXT_COPY(job->round.replay.room, room->title);
    room_add_to_job(room, job);
    context_submit(context, job);
    return true;
}

void set_result_save(Room *room, Job *job) {
    if (!submit(room, job)) {
        set_result_announce(room, NULL);
        return;
    }
    room->set->job = job;
    room_enter_stage(room, STAGE_SAVING, SAVE_WAIT_TICKS);
}

void set_result_save_forfeit(Room *room) {
    drop_unfinished_round(room);
    set_decide(room->set, ENDING_FORFEIT, room->set->last_to_remain);
    set_result_save(room, set_result_new_job(room));
}

void set_result_save_ruling(Room *room) {
    Set *set = room->set;
    set->record.rated = false;
    drop_unfinished_round(room);
    set_decide(set, set->ruling.ending, set->ruling.winner);
    set_result_save(room, set_result_new_job(room));
}

/* Nothing that a player is told here depends on the disk, so the room does not wait for it. */
void set_result_call_off(Room *room, SetEnding ending, const char *why) {
    set_decide(room->set, ending, NO_SEAT);
    if (ending == ENDING_ABORTED) {
        room_table_forget(room->rooms, room->set->record.id);
    } else {
        submit(room, set_result_new_job(room));
    }

    room->result_frames.size = 0;
    notice_encode(&room->result_frames,
                  ending == ENDING_ABORTED ? NOTICE_ABORTED : NOTICE_ABANDONED, why);
    encode_outcome(room, NULL, &room->result_frames);
    tell_room(room, 0);
    drop_round(room);
    free_set(room, false);
}
