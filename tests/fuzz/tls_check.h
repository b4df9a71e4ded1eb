/* A real TLS client follows a script, against an accepted stream that echoes. */
#pragma once

#include "tests/fuzz/fuzz.h"

/* Only what the client wrote comes back, in order, and all of it unless the stream was closed or
 * sent stray bytes. Another stream of the same network is unharmed. */
void check_tls(Bytes script);
