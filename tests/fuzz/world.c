#include "tests/fuzz/world.h"

#include "protocol/replay/playback.h"

enum { MOST_TICKS = 6000, DRAIN_SECONDS = 8 };

static Unpacker unpacker;

static void take_report(Visitor *visitor, Bytes body) {
    Message message;
    Problem problem = {{0}};
    REQUIRE(!visitor->is_told_to_close);
    if (message_decode(&unpacker, body, FROM_SERVER, &message, &problem) != DECODED)
        fprintf(stderr, "a broken %s: %s\n", message_name(message.type), problem.text);
    REQUIRE(!problem.text[0]);
    if (message.type == MESSAGE_WELCOME) visitor->welcome = message.welcome;
    if (message.type == MESSAGE_PING) visitor->ping = message.ping;
    if (message.type == MESSAGE_ROOM) TEXT_COPY(visitor->room, message.room.key);
    if (message.type != MESSAGE_ERROR) return;
    REQUIRE(message.error.code[0] && message.error.text[0]);
    visitor->is_told_to_close = message.error.fatal;
}

static void on_send(UNUSED void *context, void *link, Bytes bytes) {
    Visitor *visitor = link;
    REQUIRE(visitor->is_open);
    FrameReader reader = {0};
    for (Bytes body; bytes.size > 0; take_report(visitor, body))
        REQUIRE(frame_read(&reader, &bytes, SERVER_FRAME_LIMIT, &body) == FRAME_READY);
}

static void on_close(void *context, void *link) {
    const World *world = context;
    Visitor *visitor = link;
    REQUIRE(visitor->is_open &&
            (visitor->is_told_to_close || world->now >= world->may_hang_up_from));
    visitor->is_open = false;
}

static void on_submit(void *world, Job *job) {
    list_append(&((World *)world)->jobs, &job->node);
}

static void on_random(void *world, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)random_next(&((World *)world)->random);
}

static void on_log(UNUSED void *context, const Event *event) {
    for (int i = 0; i < EVENT_DETAILS && event->details[i].key; i++) {
        const char *text = event->details[i].text;
        REQUIRE(!text || text_check(text, strlen(text), NULL));
    }
}

static int64_t on_unix_seconds(void *world) {
    return 1800000000 + ((World *)world)->now / SECOND;
}

static void check_saved_round(const Replay *recorded) {
    Buffer file = {0};
    Replay replay;
    Problem problem = {{0}};
    replay_encode(recorded, &file);
    if (!replay_decode(buffer_bytes(&file), &replay, &problem) || !replay_verify(&replay, &problem))
        fprintf(stderr, "%s\n", problem.text);
    REQUIRE(!problem.text[0]);
    buffer_free(&file);
}

/* The sets that outlast a drain are put away, and their players wait for the next server. */
void world_drain(World *world) {
    world->may_hang_up_from =
        min_micros(world->may_hang_up_from, world->now + DRAIN_SECONDS * SECOND);
    server_drain(world->server, world->now);
}

void world_finish_jobs(World *world, bool disk_fails) {
    for (ListNode *node; (node = list_take(&world->jobs));) {
        Job *job = OWNER_OF(node, Job, node);
        if (job->kind == JOB_SAVE_ROUND && job->round.played) check_saved_round(&job->round.replay);
        job->status = job->kind == JOB_READ_REPLAY ? JOB_NOT_FOUND : JOB_DONE;
        if (disk_fails) job->status = JOB_FAILED, problem_set(&job->problem, "the disk is full");
        server_complete_job(world->server, job, world->now);
    }
}

void world_wait_ticks(World *world, const Step *step) {
    bool has_spare_time = step_byte(step, 0) % 2 == 1;
    world->now += ticks_to_micros(step_byte(step, 1));
    for (int left = step_byte(step, 0) + 1; left > 0 && world->ticks++ < MOST_TICKS; left--) {
        world->now += ticks_to_micros(1);
        server_run(world->server, world->now);
        while (has_spare_time && server_has_more_to_write(world->server))
            server_write_more(world->server, world->now);
    }
}

void world_send_bytes(World *world, Visitor *visitor, Bytes bytes) {
    if (!visitor->is_open) {
        /* The last link is plain TCP from afar. */
        bool is_remote = visitor == &world->visitors[LINKS - 1];
        Peer peer = is_remote ? (Peer){"203.0.113.9", "203.0.113.9", false}
                              : (Peer){"127.0.0.1", "127.0.0.1", true};
        visitor->is_open = true;
        visitor->is_told_to_close = false;
        visitor->id = server_connect(world->server, visitor, &peer, world->now);
    }
    server_receive(world->server, visitor->id, bytes, world->now);
}

void world_send_message(World *world, Visitor *visitor, MessageType type, const void *members) {
    Buffer frame = {0};
    message_encode(&frame, type, members);
    world_send_bytes(world, visitor, buffer_bytes(&frame));
    buffer_free(&frame);
}

void world_send_frame(World *world, Visitor *visitor, const Step *step) {
    Bytes frame = step_frame(step);
    world_send_bytes(world, visitor, frame);
    free((void *)frame.data);
}

void world_open(World *world) {
    if (!unpacker.most_values) unpacker_init(&unpacker, REPORT_VALUES);
    *world = (World){.may_hang_up_from = INT64_MAX};
    list_init(&world->jobs);
    /* Short enough to be reached within MOST_TICKS. */
    Limits limits = limits_default();
    limits.seat_hold_seconds = limits.drain_seconds = DRAIN_SECONDS;
    ServerHost host = {world, on_send, on_close, on_submit, on_random, on_log, on_unix_seconds};
    world->server = server_create(&limits, &host, world->now);
}

void world_close(World *world) {
    world_wait_ticks(world, &(Step){0});
    server_stop(world->server, world->now);
    world_finish_jobs(world, false);
    /* A stop does not wait for a delayed spectator, as a drain does. */
    const ServerMetrics *left = server_metrics(world->server);
    REQUIRE(server_is_drained(world->server) || left->sets + left->jobs == 0);
    server_destroy(world->server);
    for (int link = 0; link < LINKS; link++) REQUIRE(!world->visitors[link].is_open);
}
