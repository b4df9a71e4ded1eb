/* One real server core and any number of clients, under a simulated clock, network and disk.
 * Everything follows from the seed. Every round that is saved is also run again in lockstep. */
#pragma once

#include "client/core/client.h"
#include "common/io/websocket_codec.h"
#include "server/core/server.h"
#include "tests/sim/pipe.h"
#include "tests/support/test.h"

enum { MAX_ACTORS = 256, MAX_WIRES = 1024, ENTROPY_STREAMS = 64 };

typedef struct World World;
typedef struct Actor Actor;

typedef struct {
    Actor *actor; /* NULL once the client's end is closed */
    Weather up;   /* from then on */
    Pipe to_server, to_client;
    ConnectionId id;
    bool server_has_closed;
    bool is_half_open; /* the server is never told that the client's end closed */
    Micros closed_at;  /* by the client */
    size_t unread;     /* of what the server has sent, without any framing */
    bool is_websocket;
    WebSocketState ends[WEBSOCKET_ROLES];
} Wire;

typedef enum {
    BRAIN_NONE,
    BRAIN_CHAINS, /* builds and fires chains as fast as it can */
    BRAIN_HUMAN,  /* the same among stray keys and held soft drops */
    BRAIN_SCRIPT, /* chains for `pairs` pairs, then stacks up to die; blind to lag and opponents */
} Brain;

typedef struct {
    const char *name;
    const char *room;    /* to join at once; "" for a quick match */
    const char *watch;   /* or to watch */
    const char *address; /* default: loopback */
    SettingList settings;
    bool thin, unready, secure, draws, keeps_bytes;
    bool websocket; /* its links are framed as after the upgrade */
    bool forgets;   /* it keeps no `latest` */
    bool released;  /* a bare connection that is not tolerant, as the first release was not */
    int32_t features;
    Secret token, secret;
    Brain brain;
    int pairs;
    Weather weather; /* in each direction */
    int drift_ppm;
    int server; /* in a fleet, the one whose address it begins with */
    void (*on_message)(Actor *actor, const Message *message); /* from the very first */
} Casting;

/* A reference client or, with `client` NULL, a bare connection that the test speaks through. */
struct Actor {
    World *world;
    Casting casting;
    Client *client;
    Wire *wire;
    Weather up, down;
    bool frozen;        /* its process is stopped */
    bool ignores_pings; /* a bare one answers them otherwise */
    Micros opens_at;
    Micros due; /* what actor_due last gave, or 0 if that may have changed */
    Random random;
    int decided_pair;

    FrameReader reader;
    Buffer received; /* with `keeps_bytes` */
    int counts[MESSAGE_TYPE_LIMIT];
    Message *latest[MESSAGE_TYPE_LIMIT];
    int errors[ERROR_COUNT];
    void (*on_message)(Actor *actor, const Message *message);
    void *note; /* the test's own */
};

typedef struct {
    Result result;
    char set_id[SET_ID_SIZE];
    bool played;
    int late_moves;
    int32_t rating_changes[2];
    size_t file_bytes;
} SavedRound;

struct World {
    Micros now;
    Random random, entropy[ENTROPY_STREAMS]; /* by size, so that seeds do not depend on pings */
    Server *server;                          /* NULL while it is down */
    Limits limits;
    bool is_killed; /* nothing that the server does gets out any more */
    Unpacker unpacker;
    Buffer arrived;
    WebSocketCodec codec;
    int64_t websocket_reads, websocket_splits, websocket_closes, websocket_faults;
    Micros server_paused_until, timer_slop;
    int batches_per_tick; /* of writes to those who are not seated, that the host has time for */
    void (*after_tick)(World *world);
    void (*before_exit)(World *world); /* of a server that is killed or stopped */
    bool keeps_told;
    Buffer told_rounds, told_sets; /* each Result and SetResult that anyone heard, however often */

    Actor *actors[MAX_ACTORS];
    Wire *wires[MAX_WIRES];
    int actor_count, wire_count;

    ListNode jobs;
    Micros disk_time, job_due;
    bool disk_fails, disk_hangs;
    bool pairs_are_at_limit; /* no set changes a rating */
    bool names_are_taken;    /* the store refuses every claim */
    bool has_every_replay;   /* a byte at a time; otherwise it has none */
    Buffer saved;            /* each SavedRound */
    Buffer ended;            /* the SetRecord of each set that is stored as ended */
    Buffer rooms;            /* each RoomState that is stored, the latest last */
    Buffer accounts;         /* each Account, as the last server left them */
    /* Optional: a second store, which is given each job that succeeds, and loads before the rooms.
     */
    void *store;
    void (*store_job)(World *world, Job *job);
    void (*load_store)(World *world);
    int rounds_submitted, identities_saved, sanctions_saved, error_logs;
    int rounds_lost_in_kills, failed_jobs;

    bool weighs;          /* keeps the next two, which only an allocator that counts can tell */
    int64_t server_bytes; /* change in what the server holds */
    int64_t weighed;
    int server_growths; /* in ticks */
    bool is_ticking;
};

/* `limits` may be NULL. */
World *world_create(uint64_t seed, const Limits *limits);
void world_destroy(World *world);
/* False when the build cannot tell what is allocated. */
bool world_start_weighing(World *world);

/* Runs to the next thing that happens, but not past `until`. */
void world_step(World *world, Micros until);
void world_run(World *world, Micros span);

#define RUN_UNTIL(world, condition, seconds)                                                   \
    for (Micros end_ = (world)->now + (seconds)*SECOND; !(condition); world_step(world, end_)) \
        if ((world)->now >= end_) fail_msg("not %s within %d s", #condition, (int)(seconds))

static inline int world_saved_count(const World *world) {
    return (int)(world->saved.size / sizeof(SavedRound));
}

static inline const SavedRound *world_saved(const World *world, int index) {
    assert_true(index < world_saved_count(world));
    return (const SavedRound *)(const void *)world->saved.data + index;
}

static inline int world_ended_count(const World *world) {
    return (int)(world->ended.size / sizeof(SetRecord));
}

static inline const SetRecord *world_ended(const World *world, int index) {
    assert_true(index < world_ended_count(world));
    return (const SetRecord *)(const void *)world->ended.data + index;
}

static inline int world_room_count(const World *world) {
    return (int)(world->rooms.size / sizeof(RoomState));
}

static inline RoomState *world_room(const World *world, int index) {
    assert_true(index < world_room_count(world));
    return (RoomState *)(void *)world->rooms.data + index;
}

/* Around a call into the server, so that what it allocates is weighed. */
void world_enter_server(World *world);
void world_leave_server(World *world);

/* For the simulation's own files. */
Wire *world_connect(World *world, Actor *actor);
/* What that end of a wire writes to send `bytes`, and what it makes of `world->arrived`. */
Bytes wire_frame(World *world, const Wire *wire, WebSocketRole end, Bytes bytes);
WebSocketInput wire_unframe(World *world, Wire *wire, WebSocketRole end);
void world_submit(void *context, Job *job);
void world_create_server(World *world);
/* Does a job on the disk. world_finish_job does the oldest, and answers it too. */
void world_do_job(World *world, Job *job);
void world_finish_job(World *world);
