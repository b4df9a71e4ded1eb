/* Bare TCP sockets. Each is non-blocking and closed on exec, and a failure returns -1. */
#pragma once

#include "common/io/address.h"

/* These two leave the cause in errno. */
int socket_open(int family);
int socket_accept(int listening, Origin *origin);

/* Listens at an address from address_parse_listen, and reports the real one in `bound`. An empty
 * host is IPv4 and IPv6 together, or IPv4 alone on a machine with no IPv6. */
int socket_listen(const Address *address, Address *bound, Problem *problem);
