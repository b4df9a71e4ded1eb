#include "client/net/identity.h"

#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "client/net/key_file.h"
#include "client/net/keyring.h"

static bool is_this_computer(const Address *address) {
    Origin origin;
    return strcmp(address->host, "localhost") == 0 ||
           (origin_parse(address->host, &origin, NULL) && origin.loopback);
}

static bool load_name(Identity *identity, Problem *warning, Problem *problem) {
    KeptName kept;
    if (!names_file_find(identity->folder, identity->seat.asked, &kept, problem)) return false;
    if (!kept.secret.present) return true;
    if (identity->seat.is_private) {
        identity->name = kept;
        TEXT_COPY(identity->seat.asked, kept.name);
    } else {
        problem_set(warning, "The secret of the name %s is not sent without encryption.",
                    kept.name);
    }
    return true;
}

bool identity_load(Identity *identity, const ConnectionOptions *options, Problem *warning,
                   Problem *problem) {
    const char *name = options->name ? options->name : "";
    DialOptions *dial = &identity->dial;
    *identity = (Identity){.dial.tls = options->tls};
    if (sodium_init() < 0) return problem_set(problem, "There is no source of random numbers.");
    if (!address_parse(options->address, &dial->address, problem) ||
        (name[0] && !keyring_check_name(name, problem)))
        return false;
    TEXT_COPY(identity->seat.asked, name);
    TEXT_COPY(identity->seat.room, options->room ? options->room : "");
    identity->seat.is_private = dial->tls || is_this_computer(&dial->address);
    if (!options->folder) return true;

    if (!kept_server_folder(options->folder, &dial->address, identity->folder, problem) ||
        (dial->tls && !key_file_read(identity->folder, dial->known_pin, problem)) ||
        !load_name(identity, warning, problem))
        return false;
    seat_file_adopt(&identity->seat_file, identity->folder, &identity->seat);
    return true;
}

bool identity_meet(Identity *identity, const Stream *stream, Problem *warning, Problem *problem) {
    if (identity->seat.is_private && !stream_is_private(stream))
        return problem_set(problem, "%s did not lead to this computer. Give its own address.",
                           identity->dial.address.host);
    const char *pin = stream_pin(stream);
    char *known = identity->dial.known_pin;
    if (!pin[0] || strcmp(pin, known) == 0) return true;

    if (known[0] && identity->dial.address.pin[0])
        problem_set(warning, "The server's key has changed to the one in the invite.");
    text_copy(known, PIN_SIZE, pin);
    Problem cause;
    if (identity->folder[0] && !key_file_write(identity->folder, pin, &cause))
        problem_set(warning, "The server's key was not remembered: %s", cause.text);
    return true;
}

static void confirm_name(Identity *identity, Problem *warning) {
    if (!identity->name.secret.present || identity->name.confirmed) return;
    identity->name.confirmed = true;
    names_file_add(identity->folder, &identity->name, warning);
}

void identity_follow(Identity *identity, const Message *message, Problem *warning) {
    if (!identity->folder[0]) return;
    if (message->type == MESSAGE_CLAIMED) confirm_name(identity, warning);
    if (message->type != MESSAGE_WELCOME) return;

    const Welcome *welcome = &message->welcome;
    if (welcome->flags & PLAYER_CLAIMED) confirm_name(identity, warning);
    identity->seat.token = welcome->token;
    TEXT_COPY(identity->seat.given, welcome->name);
    Problem cause;
    if (!seat_file_save(&identity->seat_file, identity->folder, &identity->seat, &cause))
        problem_set(warning, "A restart will not get this seat back: %s", cause.text);
}

bool identity_prepare_claim(Identity *identity, const char *name, Problem *problem) {
    if (!identity->folder[0])
        return problem_set(problem, "Nothing is kept for this server, so no name can be claimed.");
    if (!identity->seat.is_private)
        return problem_set(problem, "A name can be claimed only over an encrypted connection.");
    KeptName kept;
    if (!names_file_find(identity->folder, name, &kept, problem)) return false;
    /* An unanswered claim may yet succeed, so asking again offers the same secret. A confirmed one
     * that no longer holds the name was reset by the host, perhaps because it leaked. */
    if (!kept.secret.present || kept.confirmed) {
        kept = (KeptName){.secret.present = true};
        TEXT_COPY(kept.name, name);
        randombytes_buf(kept.secret.bytes, SECRET_BYTES);
        if (!names_file_add(identity->folder, &kept, problem)) return false;
    }
    identity->name = kept;
    return true;
}

void identity_forget_seat(Identity *identity) {
    if (!identity->seat_file.held) return;
    seat_file_forget(&identity->seat_file);
    rmdir(identity->folder); /* fails, rightly, if anything else is kept there */
}
