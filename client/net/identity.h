/* Who a connection's player is to its server, and who the server is to them: what is read from the
 * kept files at the start, and written to them as things happen. */
#pragma once

#include "client/net/connection.h"
#include "client/net/names_file.h"
#include "client/net/seat_file.h"
#include "common/io/stream.h"

typedef struct {
    char folder[PATH_SIZE]; /* the server's own; empty when nothing is kept */
    DialOptions dial;
    Seat seat;
    SeatFile seat_file;
    KeptName name; /* has a secret only where one may be sent */
} Identity;

/* Each function may leave a sentence in `warning`, about something that play survives. */

bool identity_load(Identity *identity, const ConnectionOptions *options, Problem *warning,
                   Problem *problem);
/* Remembers the server's key. False when the stream must not carry this player's secrets. */
bool identity_meet(Identity *identity, const Stream *stream, Problem *warning, Problem *problem);
/* Keeps the token of a welcome, and notes a claim that was accepted. */
void identity_follow(Identity *identity, const Message *message, Problem *warning);
/* Puts a secret for `name` on disk and in `identity->name`. */
bool identity_prepare_claim(Identity *identity, const char *name, Problem *problem);
void identity_forget_seat(Identity *identity);
