/* Stands between a plain client and a test's server, and falsifies the hash in each `locked`. */
#pragma once

#include "tests/e2e/process.h"

/* Runs as a child until the caller kills it or ends. `address` is where it listens. */
pid_t forger_start(const TestServer *server, char address[ADDRESS_SIZE]);
