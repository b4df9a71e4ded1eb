/* The simulated store. It keeps what tests ask about, and checks every round that it is given. */
#include <string.h>

#include "protocol/replay/playback.h"
#include "server/core/server_state.h"
#include "tests/sim/world.h"

void world_submit(void *context, Job *job) {
    World *world = context;
    if (list_is_empty(&world->jobs)) world->job_due = world->now + world->disk_time;
    list_append(&world->jobs, &job->node);
}

static void check_replay(const Replay *recorded, SavedRound *saved) {
    Buffer file = {0};
    replay_encode(recorded, &file);
    Replay replay;
    Problem problem;
    if (!replay_decode(buffer_bytes(&file), &replay, &problem) || !replay_verify(&replay, &problem))
        fail_msg("%s", problem.text);
    for (int seat = 0; seat < replay.result.seat_count; seat++) {
        Bytes moves = replay.moves[seat];
        for (Move move = {0}; move_decode(&moves, &move);) saved->late_moves += move.late_ticks > 0;
    }
    saved->file_bytes = file.size;
    buffer_free(&file);
}

/* Each answer is given as soon as its job is done, so the core's copy is what the store holds. */
static const Account *stored_account(const World *world, const char *name) {
    char skeleton[SKELETON_SIZE];
    text_skeleton(name, skeleton);
    return accounts_find(&world->server->accounts, skeleton);
}

static void rate(const World *world, RoundRecord *record, int64_t now) {
    const SetRecord *set = &record->set;
    if (!set->rated || !set->has_ended || set->winner == NO_SEAT || world->pairs_are_at_limit)
        return;
    record->rating_count = 2;
    for (int seat = 0; seat < 2; seat++)
        record->ratings[seat] = account_after_set(
            stored_account(world, set->players[seat].name),
            stored_account(world, set->players[1 - seat].name), set->winner == seat, now);
}

static void claim(World *world, Account *account) {
    const Account *stored = stored_account(world, account->name);
    if (stored) account->rating = stored->rating;
    world->identities_saved++;
}

static void save_set(World *world, const SetRecord *set) {
    if (!set->has_ended) return;
    assert_int_not_equal(set->ending, ENDING_ABORTED);
    for (int i = 0; i < world_ended_count(world); i++)
        assert_string_not_equal(world_ended(world, i)->id, set->id);
    if (!world->disk_fails) buffer_append(&world->ended, set, sizeof *set);
}

static void save_round(World *world, const RoundRecord *record) {
    save_set(world, &record->set);
    if (!record->played && record->rating_count == 0) return;
    SavedRound saved = {.result = record->replay.result, .played = record->played};
    TEXT_COPY(saved.set_id, record->set.id);
    if (!record->played) {
        TEXT_COPY(saved.result.round_id, record->set.id);
        saved.result.winner = record->set.winner;
    }
    world->rounds_submitted += record->played;
    if (record->played) check_replay(&record->replay, &saved);
    for (int i = 0; i < record->rating_count; i++)
        saved.rating_changes[i] = record->ratings[i].change;
    for (int i = 0; i < world_saved_count(world); i++)
        assert_string_not_equal(world_saved(world, i)->result.round_id, saved.result.round_id);
    if (!world->disk_fails) buffer_append(&world->saved, &saved, sizeof saved);
}

static void save_room(World *world, const RoomState *room) {
    for (int i = world_room_count(world) - 1; i >= 0; i--) {
        RoomState *old = world_room(world, i);
        if (strcmp(old->id, room->id) != 0) continue;
        buffer_free(&old->state);
        world->rooms.size -= sizeof *old;
        memmove(old, old + 1, world->rooms.size - (size_t)i * sizeof *old);
    }
    if (room->state.size == 0) return;
    RoomState copy = {0};
    TEXT_COPY(copy.id, room->id);
    buffer_append(&copy.state, room->state.data, room->state.size);
    buffer_append(&world->rooms, &copy, sizeof copy);
}

void world_do_job(World *world, Job *job) {
    if (job->kind == JOB_SAVE_ROUND) {
        rate(world, &job->round, job->unix_seconds);
        save_round(world, &job->round);
    }
    if (world->disk_fails) {
        job->status = JOB_FAILED;
        world->failed_jobs++;
        problem_set(&job->problem, "the disk is full");
    } else if (job->kind == JOB_CLAIM_NAME && world->names_are_taken) {
        job->status = JOB_REFUSED;
    } else if (job->kind == JOB_READ_REPLAY) {
        job->status = world->has_every_replay ? JOB_DONE : JOB_NOT_FOUND;
        job->part.total = MAX_REPLAY_BYTES;
    } else {
        job->status = JOB_DONE;
        save_room(world, &job->room);
        if (world->store) world->store_job(world, job);
        if (job->kind == JOB_CLAIM_NAME) claim(world, &job->account);
        world->sanctions_saved +=
            (job->kind == JOB_SAVE_SANCTION) - (job->kind == JOB_LIFT_SANCTION);
    }
}

void world_finish_job(World *world) {
    Job *job = OWNER_OF(list_take(&world->jobs), Job, node);
    world->job_due = world->now + world->disk_time;
    world_do_job(world, job);
    world_enter_server(world);
    if (job->kind == JOB_READ_REPLAY) buffer_append(&job->bytes, "", 1);
    server_complete_job(world->server, job, world->now);
    world_leave_server(world);
}
