#include "tests/e2e/term/duel.h"

Emulator *duel_join(const TestServer *server, const char *name, EmulatorOptions options) {
    return emulator_start(ARGS("rensa", server->address, "--name", name, "--room", "duel",
                               "--ready", "--set", "gravity=1024", "--set", "pop_size=6"),
                          options);
}

void quit_game(Emulator *emulator) {
    emulator_type(emulator, "\003");
    assert_int_equal(emulator_wait(emulator), 0);
    assert_string_equal(emulator_unrestored(emulator), "");
    emulator_free(emulator);
}

void assert_fails_with(Emulator *game, const char *sentence) {
    assert_int_equal(emulator_wait(game), 1);
    process_expect_error(&game->shell, sentence, NULL);
    assert_string_equal(emulator_unrestored(game), "");
    emulator_free(game);
}
