/* The commands of rensa-bot and the subcommands of rensa-server, read but never run. */
#pragma once

#include "tests/fuzz/fuzz.h"

#define WRAPPED(symbol) __typeof__(symbol) __wrap_##symbol, __real_##symbol

static inline bool refuse(Problem *problem) {
    return problem_set(problem, "it is only read");
}

/* The first word names the command. */
void check_command(char *const *words);
