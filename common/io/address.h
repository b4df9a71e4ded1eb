/* Addresses and invites as text. Nothing here touches the network. */
#pragma once

#include <sys/socket.h>

#include "common/base/text.h"

enum {
    DEFAULT_PORT = 7460,
    HOST_SIZE = 254,
    PIN_SIZE = 44, /* the SHA-256 of a public key (SubjectPublicKeyInfo) in base64url, and a NUL */
    ENDPOINT_SIZE = HOST_SIZE + 8,
    INVITE_SIZE = ENDPOINT_SIZE + 3 * ROOM_NAME_SIZE + PIN_SIZE + 8,
    IP_TEXT_SIZE = 64,
};

typedef struct {
    char host[HOST_SIZE]; /* a name in lower case, or an IP address with no brackets */
    int port;             /* DEFAULT_PORT unless `has_port` */
    bool has_port;
    bool is_invite;
    char room[ROOM_NAME_SIZE]; /* decoded, and passes text_check; empty for none */
    char pin[PIN_SIZE];        /* empty for none */
} Address;

/* `host`, `host:port`, `[v6]`, `[v6]:port`, a bare IPv6 address, or an invite:
 * `rensa://host[:port][/room][#pin]`. Blanks, quotes or angle brackets around it are ignored. */
bool address_parse(const char *text, Address *address, Problem *problem);
/* Where to listen: as above, but no invite; port 0 is any free port; and in `:port`, `*:port` or
 * a lone `port` the host is empty, which means every interface. */
bool address_parse_listen(const char *text, Address *address, Problem *problem);

/* `host:port` or `[v6]:port`. */
void address_format(const Address *address, char out[ENDPOINT_SIZE]);
/* `rensa://host:port/room#pin`, the room percent-encoded and `#pin` only when there is one. */
void address_format_invite(const Address *address, char out[INVITE_SIZE]);
/* An IPv4 or IPv6 socket address, with mapped IPv4 unwrapped. */
void address_from_socket(const struct sockaddr *socket, Address *address);

/* Where a connection comes from. Mapped IPv4 is unwrapped. */
typedef struct {
    char address[IP_TEXT_SIZE]; /* 203.0.113.9 or 2001:db8::1 */
    char network[IP_TEXT_SIZE]; /* 203.0.113.9 or 2001:db8::/64 */
    bool loopback;
} Origin;

void origin_from_socket(const struct sockaddr *socket, Origin *origin);
/* An IP address as typed, in brackets or not, or an IPv6 network that ends in /64. */
bool origin_parse(const char *text, Origin *origin, Problem *problem);
