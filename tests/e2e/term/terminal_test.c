#include <signal.h>

#include "tests/e2e/term/duel.h"

#define DUEL_REPLAY RENSA_SOURCE_DIR "/tests/data/replays/0.1.0-duel.rensa"

static Emulator *open_menu(EmulatorOptions options) {
    Emulator *emulator = emulator_start(ARGS("rensa"), options);
    AWAIT_TEXT(emulator, "how to play");
    assert_string_not_equal(emulator_unrestored(emulator), "");
    return emulator;
}

TEST(every_signal_that_ends_a_match_gives_the_terminal_back) {
    static const int SIGNALS[] = {SIGTERM, SIGHUP, SIGABRT, SIGQUIT, SIGINT};
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        Emulator *game = open_menu((EmulatorOptions){.has_kitty = true});
        emulator_type(game, "\r");
        AWAIT(game, game->modes.kitty_depth == 1);
        kill(emulator_game(game), SIGNALS[i]);
        assert_int_equal(emulator_wait(game), SIGNALS[i] == SIGINT ? 0 : 128 + SIGNALS[i]);
        assert_string_equal(emulator_unrestored(game), "");
        emulator_free(game);
    }
}

TEST(ctrl_z_gives_the_terminal_back_and_resuming_draws_it_again) {
    Emulator *game = open_menu((EmulatorOptions){.has_kitty = true});
    emulator_type(game, "\r");
    for (int i = 0; i < 2; i++) {
        AWAIT(game, SHOWS(game, "garbage ready") && game->modes.kitty_depth == 1);
        assert_true(game->modes.hidden_cursor && game->modes.bracketed_paste);
        emulator_type(game, "\033[122;5u");
        AWAIT(game, state_of_process(emulator_game(game), NULL) == 'T');
        AWAIT(game, !emulator_unrestored(game)[0]);
        assert_false(SHOWS(game, "garbage ready"));
        kill(emulator_game(game), SIGCONT);
    }
    AWAIT_TEXT(game, "garbage ready");
    quit_game(game);
}

TEST(a_tiny_window_says_what_it_needs_and_recovers) {
    Emulator *game = open_menu((EmulatorOptions){0});
    emulator_type(game, "\r");
    AWAIT_TEXT(game, "first to 2");
    emulator_resize(game, 10, 5);
    AWAIT(game, SHOWS(game, "needs") && SHOWS(game, "66x20") && SHOWS(game, "10x5"));
    emulator_resize(game, 120, 44);
    AWAIT(game, SHOWS(game, "first to 2") && SHOWS(game, "to wall"));
    quit_game(game);
}

TEST(a_lost_server_is_shown_and_the_player_can_still_leave) {
    TestServer server = test_server_start(NULL, NULL, NULL);
    Emulator *game = duel_join(&server, "Ann", (EmulatorOptions){0});
    AWAIT_TEXT(game, "READY");
    process_stop(&server.process, SIGKILL);
    AWAIT_TEXT(game, "Reconnecting");
    quit_game(game);
}

TEST(a_keypress_in_the_menu_sends_only_the_rows_that_changed) {
    Emulator *game = open_menu((EmulatorOptions){0});
    emulator_type(game, "\033[B");
    AWAIT(game, SHOWS(game, "▶ Host a game") && !SHOWS(game, "←→ level"));
    size_t before = game->output.size;
    emulator_type(game, "\033[B");
    AWAIT_TEXT(game, "▶ Join a game");
    assert_between(game->output.size - before, 1, 500);
    quit_game(game);
}

static Emulator *open_paused_replay(EmulatorOptions options) {
    Emulator *game = emulator_start(ARGS("rensa", "replay", DUEL_REPLAY), options);
    AWAIT_TEXT(game, "replay x1");
    emulator_type(game, " 7");
    AWAIT(game, SHOWS(game, "0:28") && SHOWS(game, "paused x1"));
    return game;
}

TEST(with_no_color_shapes_do_the_work) {
    Emulator *game = open_paused_replay((EmulatorOptions){.variable = "NO_COLOR=1"});
    AWAIT(game, SHOWS(game, "●") && SHOWS(game, "▲") && SHOWS(game, "■") && SHOWS(game, "◆"));
    for (int i = 0; i < 80 * 24; i++) {
        VTermScreenCell cell = emulator_cell(game, i % 80, i / 80);
        assert_true(VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) && VTERM_COLOR_IS_DEFAULT_BG(&cell.bg));
    }
    quit_game(game);
}

static bool walls_are_straight(const Emulator *emulator, uint32_t left, uint32_t right) {
    for (int y = 0; y < 24; y++)
        for (int well = 0; well <= 54; well += 54)
            if (emulator_cell(emulator, well, y).chars[0] != left ||
                emulator_cell(emulator, well + 25, y).chars[0] != right)
                return false;
    return true;
}

TEST(walls_stay_straight_beside_any_name_at_either_ambiguous_width) {
    TestServer server = test_server_start(NULL, NULL, NULL);
    Emulator *narrow = duel_join(&server, "連鎖たろう", (EmulatorOptions){0});
    Emulator *wide = duel_join(&server, "Жé★x", (EmulatorOptions){.draws_wide = true});
    AWAIT(narrow, SHOWS(narrow, "Жé") && SHOWS(narrow, "◀ 連鎖たろう"));
    AWAIT(narrow, walls_are_straight(narrow, U'▐', U'▌'));
    AWAIT(wide, SHOWS(wide, "< Ж é ") && SHOWS(wide, "連鎖たろう >"));
    AWAIT(wide, !SHOWS(wide, "0:00") && walls_are_straight(wide, '|', '|'));
    quit_game(narrow);
    quit_game(wide);
    test_server_stop(&server);
}

TEST(an_unknown_terminal_is_taken_for_xterm_and_a_dumb_one_is_told) {
    quit_game(open_menu((EmulatorOptions){.variable = "TERM=not-yet-invented"}));
    Emulator *game = emulator_start(ARGS("rensa"), (EmulatorOptions){.variable = "TERM=dumb"});
    assert_fails_with(game, "This terminal cannot move its cursor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_signal_that_ends_a_match_gives_the_terminal_back),
        cmocka_unit_test(ctrl_z_gives_the_terminal_back_and_resuming_draws_it_again),
        cmocka_unit_test(a_tiny_window_says_what_it_needs_and_recovers),
        cmocka_unit_test(a_lost_server_is_shown_and_the_player_can_still_leave),
        cmocka_unit_test(a_keypress_in_the_menu_sends_only_the_rows_that_changed),
        cmocka_unit_test(with_no_color_shapes_do_the_work),
        cmocka_unit_test(walls_stay_straight_beside_any_name_at_either_ambiguous_width),
        cmocka_unit_test(an_unknown_terminal_is_taken_for_xterm_and_a_dumb_one_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
