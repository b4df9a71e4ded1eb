/* Guests with names, for a Party. */
#pragma once

#include "tests/e2e/host/party.h"

/* Fails the test unless it is welcomed. A `secret` other than 0 is every byte of the name's. */
Guest *member_enter(Party *party, const char *name, uint8_t secret);
void expect_turned_away(Party *party, const char *name, const char *code);

/* Sends a request and waits for the next message of type `answer`. */
void member_ask(Guest *guest, MessageType type, const void *members, MessageType answer);
void member_claim(Guest *guest, uint8_t secret);
/* Sits down in a first-to-one room. */
void member_sit(Guest *guest, const char *room);

/* Kills the server with SIGKILL, and starts another on its folder. */
void crash_and_restart(Party *party);
