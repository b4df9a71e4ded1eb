/* What a Client is made of, for the core's own files. */
#pragma once

#include "client/core/prediction.h"
#include "client/core/server_clock.h"

typedef enum { WISH_LOBBY, WISH_JOIN, WISH_WATCH } WishKind;

typedef struct {
    enum { LINE_WAITING, LINE_OPENING, LINE_UP } stage;
    Micros due_at; /* waiting: when to open. Otherwise, until the welcome: when to give up */
    Micros heard_at;
    Micros lost_at;
    int attempts;
    bool has_been_online;
    Random random;
    FrameReader reader;
} Line;

struct Client {
    ClientHost host;
    ClientOptions options;
    ClientState state;
    Micros now;
    Buffer out;
    Line line;
    ServerClock clock;

    /* Where the player wants to be, to be asked for again if the server forgets. */
    WishKind wish_kind;
    Join wish;
    bool wish_is_unsent;
    int unanswered_leaves; /* what comes about a room until the server agrees is ignored */

    Secret claimed_secret;
    char told_round_id[ROUND_ID_SIZE]; /* of the last result, which a resume sends again */
    struct AskedPlace {
        int pair; /* plus one, so that 0 is none */
        bool is_answered;
    } asked[2]; /* a thin client's, by the pair's parity */

    Mirror mirror;
    Prediction prediction;
};

/* line.c: opening, losing and reopening the link. */
void line_run(Client *client);
Micros line_deadline(const Client *client);
void line_welcome(Client *client);
/* Drops the link, and with `retry` tries for another. */
void line_fail(Client *client, const char *code, const char *text, bool retry);

/* inbox.c. False for a message that is not news, and so is not passed on. */
bool inbox_take(Client *client, const Message *message);

/* client.c */
void client_send_wish(Client *client);
void client_forget_round(Client *client);
/* The ticks that the match will have run when something sent now arrives. */
Tick client_arrival_tick(const Client *client);
