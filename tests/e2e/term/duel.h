/* Players in one room, where pairs fall slowly enough for a busy machine. */
#pragma once

#include "tests/e2e/term/emulator.h"

Emulator *duel_join(const TestServer *server, const char *name, EmulatorOptions options);
/* Ends the game with Ctrl-C, checks that it left all in order, and frees it. */
void quit_game(Emulator *emulator);
/* The same for one that ends by itself, with status 1 and `sentence`. */
void assert_fails_with(Emulator *game, const char *sentence);
