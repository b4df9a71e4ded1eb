/* The real server core, with four visitors and a simulated clock and disk. Whatever happens, all
 * that it sends is well formed, and each round that it saves verifies. */
#pragma once

#include "common/base/random.h"
#include "protocol/messages/message.h"
#include "server/core/tournaments.h"
#include "tests/fuzz/script.h"

enum { LINKS = 4 };

typedef struct {
    ConnectionId id;
    bool is_open, is_told_to_close;
    Welcome welcome;
    Nonce ping;
    char room[ROOM_NAME_SIZE];
} Visitor;

typedef struct {
    Server *server;
    /* From this time it may close a link with no error, for the client to dial again. */
    Micros may_hang_up_from;
    Micros now;
    int ticks;
    Random random;
    ListNode jobs;
    Visitor visitors[LINKS];
    Follow referee;
    PassRow entrants[LINKS];
} World;

void world_open(World *world);
void world_close(World *world);

void world_drain(World *world);
void world_finish_jobs(World *world, bool disk_fails);
/* One more than the payload's first byte. A second holds the server up for that many first.
 * If the first is odd, the host has time after each tick for all that is left to write. */
void world_wait_ticks(World *world, const Step *step);

/* Each connects the visitor if need be. */
void world_send_bytes(World *world, Visitor *visitor, Bytes bytes);
void world_send_frame(World *world, Visitor *visitor, const Step *step);
void world_send_message(World *world, Visitor *visitor, MessageType type, const void *members);
