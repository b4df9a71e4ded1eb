/* Ending the simulated server in each way that a real one ends, and starting the next. */
#include "tests/sim/power.h"

#include "server/core/server_state.h"

/* The disk takes its accounts from the core's copy, so they are carried over by hand. */
static void keep_accounts(World *world) {
    const NameMap *names = &world->server->accounts.names;
    world->accounts.size = 0;
    for (size_t i = 0; i < names->capacity; i++)
        if (names->entries[i].item)
            buffer_append(&world->accounts, names->entries[i].item, sizeof(Account));
}

static void end_process(World *world) {
    if (world->before_exit) world->before_exit(world);
    keep_accounts(world);
    server_destroy(world->server);
    world->server = NULL;
    world->is_killed = false;
}

void world_kill(World *world, int committed) {
    for (ListNode *node; (node = list_take(&world->jobs)); committed--) {
        Job *job = OWNER_OF(node, Job, node);
        if (committed > 0) world_do_job(world, job);
        world->rounds_lost_in_kills +=
            committed <= 0 && job->kind == JOB_SAVE_ROUND && job->round.played;
        bool is_rated = committed > 0 && job->kind == JOB_SAVE_ROUND && job->status == JOB_DONE;
        for (int seat = 0; is_rated && seat < job->round.rating_count; seat++)
            server_restore_account(world->server, &job->round.ratings[seat].account);
        job_free(job);
    }
    world->is_killed = true;
    end_process(world);
}

int world_stop(World *world, void (*stop)(Server *server, Micros now)) {
    stop(world->server, world->now);
    while (!list_is_empty(&world->jobs)) world_finish_job(world);
    int unsaved = server_unsaved_rooms(world->server);
    end_process(world);
    return unsaved;
}

void world_start(World *world) {
    world_create_server(world);
    const Account *accounts = (const Account *)(const void *)world->accounts.data;
    for (size_t i = 0; i < world->accounts.size / sizeof *accounts; i++)
        server_restore_account(world->server, &accounts[i]);
    if (world->store) world->load_store(world);
    for (int i = world_room_count(world) - 1; i >= 0; i--) {
        const RoomState *room = world_room(world, i);
        server_restore_room(world->server, room->id, buffer_bytes(&room->state));
    }
}
