/* A round with the real bot, from the wire to an exported replay. */
#include "tests/e2e/store/commands.h"

#include <signal.h>

#include "tests/e2e/store/members.h"

TEST(a_running_servers_export_agrees_with_what_the_players_were_told) {
    Party *party = party_start(NULL, NULL, NULL);
    Guest *guest = member_enter(party, "アルル", 0);
    member_sit(guest, "friday");
    guest_send(guest, MESSAGE_READY, &(Ready){true});
    guest->drops = true;
    Process bot = process_start(ARGS("rensa-bot", "play", party->server.address, "--room", "friday",
                                     "--level", "2", "--rounds", "1", "--json"),
                                NULL);
    WAIT_UNTIL(party, guest->heard[MESSAGE_RESULT]);
    char line[LINE_SIZE];
    process_expect_output(&bot, "round_id", line);
    process_stop(&bot, SIGKILL);
    member_ask(guest, MESSAGE_ASK_HISTORY, &(PlayerName){""}, MESSAGE_HISTORY);
    Path out = export_of(party->server.data);
    party_end(party);

    json_t *told = json_loads(line, 0, NULL), *rounds = json_lines(out.text, "rounds.jsonl");
    const json_t *round = json_array_get(rounds, 0);
    const char *keys[] = {"round_id", "players", "winner", "scores", "ticks"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_true(json_equal(json_object_get(round, keys[i]), json_object_get(told, keys[i])));

    Buffer file = file_contents(path_in(out.text, json_text(round, "replay")).text);
    Replay replay = verified(buffer_bytes(&file));
    assert_string_equal(replay.result.round_id, json_text(told, "round_id"));
    assert_true(replay.moves[1].size > 0 && replay.result.seats[1].flags & PLAYER_BOT);
    buffer_free(&file);
    json_decref(told), json_decref(rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_running_servers_export_agrees_with_what_the_players_were_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
