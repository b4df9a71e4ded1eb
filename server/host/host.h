/* Joins the core to sockets, the clock, the store and signals. */
#pragma once

#include "server/host/config.h"

/* Prints where it listens, and serves until told to stop. False if it could not start. */
bool host_run(const Config *config, bool exit_with_stdin, Problem *problem);
