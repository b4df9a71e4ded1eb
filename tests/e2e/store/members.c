#include "tests/e2e/store/members.h"

#include <signal.h>

static Secret secret_of(uint8_t byte) {
    Secret secret = {.present = byte != 0};
    memset(secret.bytes, byte, sizeof secret.bytes);
    return secret;
}

static Guest *arrive(Party *party, const char *name, uint8_t secret) {
    Hello hello = {.secret = secret_of(secret)};
    TEXT_COPY(hello.name, name);
    return guest_arrive(party, party->server.address, &hello);
}

Guest *member_enter(Party *party, const char *name, uint8_t secret) {
    Guest *guest = arrive(party, name, secret);
    if (!guest->stream) fail_msg("%s is not welcomed: %s", name, guest->refusal.text);
    return guest;
}

void expect_turned_away(Party *party, const char *name, const char *code) {
    guest_expect_refusal(arrive(party, name, 0), code, true);
}

void member_ask(Guest *guest, MessageType type, const void *members, MessageType answer) {
    int heard = guest->heard[answer];
    guest_send(guest, type, members);
    WAIT_UNTIL(guest->party, guest->heard[answer] > heard);
}

void member_claim(Guest *guest, uint8_t secret) {
    member_ask(guest, MESSAGE_CLAIM, &(Claim){secret_of(secret)}, MESSAGE_CLAIMED);
}

void member_sit(Guest *guest, const char *room) {
    guest_join(guest, room, 1);
    WAIT_UNTIL(guest->party, guest->heard[MESSAGE_ROOM]);
}

void crash_and_restart(Party *party) {
    process_stop(&party->server.process, SIGKILL);
    party->server = test_server_start(party->server.data, NULL, NULL);
}
