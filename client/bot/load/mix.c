#include "client/bot/load/mix.h"

#include <string.h>
#include <strings.h>

#include "common/base/parse.h"
#include "common/base/text.h"

enum { PART_SIZE = 32 };

const char *const TRANSPORT_NAMES[TRANSPORT_COUNT] = {"plain", "tls", "ws", "wss"};

static int total_of(const Mix *mix) {
    int total = 0;
    for (Transport transport = 0; transport < TRANSPORT_COUNT; transport++)
        total += mix->shares[transport];
    return total;
}

static bool read_share(Mix *mix, bool *named, const char *flag, char *part, Problem *problem) {
    Quotable typed = text_quotable(part);
    char *share = strchr(part, '=');
    if (share) *share++ = '\0';
    const char *name = parse_trim(part, " ");
    Transport transport = 0;
    while (transport < TRANSPORT_COUNT && strcasecmp(name, TRANSPORT_NAMES[transport]) != 0)
        transport++;
    if (transport == TRANSPORT_COUNT || !share)
        return problem_set(problem,
                           "%s takes shares of plain, tls, ws and wss, as in tls=1,wss=4, not '%s'",
                           flag, typed.text);
    if (named[transport]) return problem_set(problem, "%s names %s twice", flag, name);
    named[transport] = true;
    Problem subject;
    problem_set(&subject, "%s: the share of %s", flag, name);
    return parse_int(subject.text, share, 0, MOST_SHARE, &mix->shares[transport], problem);
}

bool mix_read_flag(void *mix, const char *flag, const char *text, Problem *problem) {
    Mix read = {0};
    bool named[TRANSPORT_COUNT] = {0};
    do {
        char part[PART_SIZE];
        size_t size = strcspn(text, ",");
        if (size >= sizeof part)
            return problem_set(problem, "%s has a part that is too long", flag);
        text_sanitize(part, sizeof part, text, size);
        if (!read_share(&read, named, flag, part, problem)) return false;
        text += size;
    } while (*text++);
    if (total_of(&read) == 0) return problem_set(problem, "%s needs a share above 0", flag);
    *(Mix *)mix = read;
    return true;
}

bool mix_settle(Mix *mix, const Address *address, bool tls, bool websocket, Problem *problem) {
    bool is_given = total_of(mix) > 0;
    if (is_given && (tls || websocket))
        return problem_set(problem, "--mix chooses the transports, so leave out %s",
                           tls ? "--tls" : "--websocket");
    tls |= address->form != FORM_ENDPOINT;
    websocket |= address_needs_websocket(address);
    for (Transport transport = 0; transport < TRANSPORT_COUNT; transport++) {
        bool encrypts = transport_is_encrypted(transport);
        bool is_websocket = transport_is_websocket(transport);
        if (!is_given)
            mix->shares[transport] = encrypts == tls && is_websocket == websocket;
        else if (mix->shares[transport] > 0 && ((tls && !encrypts) || (websocket && !is_websocket)))
            return problem_set(problem, "%s. To mix in %s, give the server's host:port instead",
                               websocket ? "a link to port 443 is reached only by wss"
                                         : "an invite or a link is always encrypted",
                               TRANSPORT_NAMES[transport]);
    }
    return true;
}

/* Smooth weighted round robin. */
Transport mix_next(const Mix *mix, MixDeal *deal) {
    Transport next = 0;
    for (Transport transport = 0; transport < TRANSPORT_COUNT; transport++) {
        deal->owed[transport] += mix->shares[transport];
        if (deal->owed[transport] > deal->owed[next]) next = transport;
    }
    deal->owed[next] -= total_of(mix);
    return next;
}
