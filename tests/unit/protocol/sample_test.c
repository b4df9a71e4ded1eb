/* tests/data/wire holds what released versions send. It must keep its meaning. */
#include "tests/support/test.h"

#include "tests/support/folder.h"
#include "tests/unit/protocol/notation.h"

/* clang-format off */
#define IS(TYPE, member, ...) {.type = MESSAGE_##TYPE, .member = {__VA_ARGS__}}
#define ID "0123456789abcdef"
#define ONE_RED {{{0, 2}}}
#define VIEW {.row = 12, .column = 3, .rotation = 2, .offset = 8192, .last_row = 4, .speed = 4096, \
    .phase = 1, .length = 16, .pair_number = 9, .pairs = 136484, .score = 400, .link = 5, \
    .all_clear = 0, .drop_tick = 870, .death_tick = -1, .field = ONE_RED, .tick = 900, \
    .since = 882, .moved = 890}

static const Message MEANINGS[] = {
    IS(HELLO, hello, .version = 1, .name = "アルル", .features = 5, .token = {true, {1}}, .secret = {true, {2}}),
    IS(JOIN, join, .room = "den", .make_private = true, .settings = {1, {{.name = "first_to", .value = 3}}}),
    IS(LEAVE, leave, 0),
    IS(READY, ready, .ready = true),
    IS(ACT, act, .action = ACTION_DROP_UNTIL_LOCK),
    IS(PLACE, place, .round = 1, .pair = 200, .column = 6, .rotation = 3),
    IS(INPUT, input, .round = 1, .pair = 2, .tick = 300, .action_count = 6,
       .actions = {ACTION_LEFT, ACTION_RIGHT, ACTION_CLOCKWISE, ACTION_ANTICLOCKWISE,
                   ACTION_SOFT_DROP_ON, ACTION_SOFT_DROP_OFF}),
    IS(PONG, pong, .nonce = {1, 2, 3, 4}),
    IS(ASK_TIME, ask_time, .tag = 70000),
    IS(RESYNC, resync, 0),
    IS(WATCH, watch, .room = "den"),
    IS(CONFIGURE, configure, .count = 1, .values = {{.name = "colours", .value = 5}}),
    IS(KICK, kick, .name = "Bob"),
    IS(SAY, say, .text = "gg"),
    IS(MUTE, mute, .name = "Bob", .muted = true),
    IS(CLAIM, claim, .secret = {true, {2}}),
    IS(ASK_ROOMS, ask_rooms, .page = 1),
    IS(ASK_LEADERS, ask_leaders, .page = 2),
    IS(ASK_HISTORY, ask_history, .name = "Bob"),
    IS(ASK_REPLAY, ask_replay, .round_id = ID, .offset = 16384),
    IS(ASK_STATS, ask_stats, 0),

    IS(WELCOME, welcome, .version = 1, .name = "Ann", .token = {true, {1}}, .flags = PLAYER_CLAIMED, .resumed = true),
    IS(ERROR, error, .code = "room_full", .text = "It is full.", .fatal = false, .about = MESSAGE_JOIN),
    IS(ROOM, room, .key = "+code", .title = "den", .kind = ROOM_PRIVATE, .phase = ROOM_BETWEEN_ROUNDS,
       .your_seat = NO_SEAT, .owner_seat = 3, .member_count = 1, .spectators = 7, .rated = true,
       .members = {{.seat = 3, .name = "Bob", .flags = PLAYER_BOT | PLAYER_AWAY, .wins = 1, .rating = 1500}}),
    IS(SETTINGS, settings, .count = 1, .values = {{.name = "players", .value = 4}}),
    IS(QUEUED, queued, 0),
    IS(LOBBY, lobby, .code = "left", .text = "You left."),
    IS(SNAPSHOT, snapshot, .round = 2, .round_id = ID, .seed_hash = {3}, .start_ms = 3116, .tick = 901,
       .your_seat = 1, .seat_count = 2,
       .rules = {.set = RULES_CLASSIC, .colours = 5, .pop_size = 4, .target_points = 70,
                 .margin_seconds = 96, .gravity = 4096, .handicap = {10, 20}},
       .seats = {{.name = "Bob", .flags = PLAYER_BOT, .tray = {.waiting = 6, .ready = 7}, .view = VIEW},
                 {.name = "Ann", .view = VIEW}}),
    IS(DIFF, diff, .seat = 1, .ticks = 22, .mask = 0xFFFF, .cell_bytes = 4, .cells = {0x11, 0, 0x6E, CELL_GARBAGE},
       .values = {[VIEW_ROW] = 7, [VIEW_COLUMN] = 6, [VIEW_ROTATION] = 3, [VIEW_OFFSET] = 100,
                  [VIEW_LAST_ROW] = 5, [VIEW_SPEED] = 32768, [VIEW_PHASE] = PHASE_LAND,
                  [VIEW_LENGTH] = 16, [VIEW_PAIR_NUMBER] = 10, [VIEW_PAIRS] = 182356,
                  [VIEW_SCORE] = 412, [VIEW_LINK] = 0, [VIEW_ALL_CLEAR] = 1, [VIEW_DROP_TICK] = 938,
                  [VIEW_DEATH_TICK] = 950}),
    IS(GARBAGE, garbage, .seat = 1, .tick = 930, .tray = {.waiting = 18, .ready = 4}),
    IS(PLACED, placed, .round = 1, .pair = 200, .column = 6, .rotation = 3),
    IS(RESULT, result, .round = 2, .round_id = ID, .winner = 1, .ticks = 951, .seat_count = 2, .saved = true,
       .seats = {{.name = "Bob", .flags = PLAYER_BOT, .fate = FATE_DISCONNECTED, .score = 412, .pairs = 10,
                  .longest_chain = 5, .sent = 6, .offset = 7, .hash = 1240150074, .wins = 2},
                 {.name = "Ann"}}),
    IS(SET_RESULT, set_result, .winner = "Ann", .forfeit = true, .count = 1, .saved = false, .ending = ENDING_FORFEIT,
       .standings = {{.name = "Bob", .wins = 1, .rating = 1338, .rating_change = -162}}),
    IS(PING, ping, .nonce = {1, 2, 3, 4}),
    IS(TIME, time, .tag = 9, .received_ms = INT32_MAX, .held_ms = 16),
    IS(LOCKED, locked, .pair = 9, .column = 6, .rotation = 3, .hash = 1240150074, .new_pair = 44, .column_order = 719),
    IS(CHAIN, chain, .seat = 1, .plan = {.ready_tick = 1000, .link_count = 1, .links = {{.tick = 938, .attack = 30}}}),
    IS(OWN_STATE, own_state, .pairs = 136484, .column_order = 17, .balance_count = 2, .entry_count = 1,
       .board = {.tick = 905, .phase = PHASE_CONTROL, .phase_end = 882, .drop_tick = 870, .death_tick = NO_TICK,
                 .seat = 0, .pair_number = 9, .link = 2, .score = 400, .bank = 50, .all_clear = true, .field = ONE_RED,
                 .control = {.pair = {.column = 3, .row = 12, .rotation = 2, .offset = 8192, .landings = 4,
                                      .grace = 20, .wedged = 1, .quick_turns = 5},
                             .soft_drop = true, .drop_until_lock = false, .just_slid = false,
                             .waiting_count = 1, .waiting = {ACTION_CLOCKWISE}}},
       .balances = {{.ready = 7, .sender_count = 1, .waiting = {{.pieces = 6, .ready_tick = 1000}}, .death_tick = NO_TICK},
                    {.death_tick = 950}},
       .entries = {{.kind = ENTRY_ATTACK, .tick = 902, .amount = 3, .ready_tick = 960}}),
    IS(LATE, late, .pair = 9, .tick = 880, .late_ticks = 4, .applied = true),
    IS(NOTICE, notice, .code = "announcement", .text = "Back at six."),
    IS(CHAT, chat, .name = "Bob", .flags = PLAYER_BOT, .in_room = true, .text = "gg"),
    IS(CLAIMED, claimed, .name = "Ann"),
    IS(ROOMS, rooms, .page = 1, .pages = 2, .count = 1, .online = 90, .queued = 3,
       .rooms = {{.key = "den", .phase = ROOM_PLAYING, .players = 3, .seats = 4, .spectators = 7,
                  .rule_set = RULES_TSU, .first_name = "Ann", .second_name = "Bob"}}),
    IS(LEADERS, leaders, .page = 1, .pages = 2, .count = 1,
       .leaders = {{.rank = 21, .name = "Ann", .flags = PLAYER_CLAIMED, .rating = 1662, .deviation = 290,
                    .wins = 5, .losses = 4}}),
    IS(HISTORY, history, .name = "Bob", .count = 1,
       .rounds = {{.round_id = ID, .age_seconds = 60, .outcome = OUTCOME_DRAW, .opponent = "Ann", .players = 3,
                   .ticks = 951, .score = 412, .rating_change = -162, .has_replay = true}}),
    IS(REPLAY_PART, replay_part, .round_id = ID, .offset = 16384, .total = 16386, .bytes = {(const uint8_t *)"ab", 2}),
    IS(STATS, stats, .online = 90, .rooms = 40, .bucket_count = 1, .lateness = {{.limit_us = 128, .count = 5000}}),
};

static const Message TOLERANT_MEANINGS[] = {
    IS(HELLO, hello, .version = 1, .name = "Ann", .features = FEATURE_PREDICTS | FEATURE_TOLERANT),
    IS(WELCOME, welcome, .version = 1, .name = "Ann", .token = {true, {1}}, .flags = PLAYER_CLAIMED,
       .link = "https://example.org"),
    IS(SET_RESULT, set_result, .winner = "Ann", .forfeit = true, .count = 1, .saved = true, .set_id = ID,
       .ending = ENDING_FORFEIT, .standings = {{.name = "Bob", .wins = 1, .rating = 1338, .rating_change = -162}}),
    IS(NOTICE, notice, .code = "aborted", .text = "Bob left."),
    IS(SET_RESULT, set_result, .set_id = ID, .ending = ENDING_ABORTED),
    IS(NOTICE, notice, .code = "not_rated", .text = "No change."),
    IS(LEADERS, leaders, .pages = 1, .count = 1,
       .leaders = {{.rank = 1, .name = "Ann", .flags = PLAYER_CLAIMED | PLAYER_UNSETTLED, .rating = 1662,
                    .deviation = 290, .wins = 1}}),
    IS(CHAT, chat, .name = "Bob", .in_room = true, .text = "\U0001F469\u200D\U0001F680 \U0001FAE9"),
    IS(RENAME, rename, .name = "Aki"),
    IS(RENAMED, renamed, .name = "Aki", .flags = PLAYER_CLAIMED),
    IS(ROOM, room, .key = "+k3v9x0a1bc", .title = "den", .kind = ROOM_PRIVATE, .member_count = 1,
       .members = {{.name = "Ann", .flags = PLAYER_AWAY, .held_until_ms = 31000}},
       .deadline = DEADLINE_OWNER, .deadline_ms = 121000, .watch_key = "+p7d2m5q8rs"),
    IS(SET_RESULT, set_result, .winner = "Ann", .count = 1, .saved = true, .set_id = ID,
       .standings = {{.name = "Ann", .wins = 2, .place = 1, .score = 9120, .sent = 96, .pairs = 74,
                      .longest_chain = 6}}),
    IS(ROOMS, rooms, .pages = 1, .count = 1, .online = 2,
       .rooms = {{.key = "~1", .phase = ROOM_PLAYING, .players = 2, .seats = 2, .first_name = "Ann",
                  .second_name = "Bob", .title = "Quick match"}}),
    IS(MODERATE, moderate, .act = MODERATE_MUTE, .target = "Eve", .text = "spam", .seconds = 60,
       .cover = COVER_ADDRESS),
    IS(ASK_SET, ask_set, .set_id = ID, .page = 1),
};

#define PASS "+7k3m9x2abcdefghjkmnp"
#define CUP "k3v9x0a1"
#define PLAN {.title = "Cup", .no_show_seconds = 300, .sign_up = true, .settings = {1, {{"colours", 5}}}, \
    .bracket = {.format = FORMAT_SWISS, .first_to = 2, .swiss_rounds = 5, .tie_break = TIE_BREAK_BUCHHOLZ, \
                .top_cut = 8, .cut_format = FORMAT_DOUBLE, .cut_first_to = 3, .finals_first_to = 5, \
                .grand_final = GRAND_FINAL_SINGLE}}

static const Message TOURNAMENT_MEANINGS[] = {
    IS(HELLO, hello, .version = 1, .features = FEATURE_TOLERANT | FEATURE_TOURNAMENTS, .pass = PASS),
    IS(FOLLOW, follow, .tournament = CUP, .pass = PASS),
    IS(COMMAND, command, .verb = VERB_SCORE, .pass = PASS, .tournament = CUP, .set = "W1-2", .name = "Ann",
       .wins = {2, 1}, .drop_absent = true, .plan = PLAN),
    IS(DRAFT, draft, .first = 16, .count = 2, .names = {{"Ann"}, {"Bob"}}),
    IS(ASK_TOURNAMENTS, ask_tournaments, .page = 1, .pass = PASS),
    IS(TOURNAMENT, tournament, .id = CUP, .state = TOURNAMENT_RUNNING, .role = ROLE_REFEREE, .plan = PLAN,
       .entrant_count = 11, .set_count = 21, .act_count = 4, .featured = 3, .is_feature_chosen = true),
    IS(ENTRANTS, entrants, .count = 1,
       .rows = {{.index = 2, .name = "Ann", .flags = ENTRANT_HERE | ENTRANT_CHECKED_IN, .order = 4,
                 .standing = {.place = 5, .group = 1, .group_place = 2, .points = 3, .tie_break = 7,
                              .sets_won = 3, .sets_lost = 2, .rounds_won = 8, .rounds_lost = 6}}}),
    IS(BRACKET, bracket, .count = 1,
       .rows = {{.index = 3, .label = "L2-1", .round_title = "Losers 2", .side = SIDE_LOSERS, .round = 2,
                 .number = 1, .first_to = 3, .state = MATCH_HELD, .winner = ENTRANT_UNKNOWN,
                 .players = {{.entrant = 4, .wins = 2, .from_set = 1, .from_loser = true},
                             {.entrant = ENTRANT_UNKNOWN, .wins = 1, .from_set = 2}},
                 .room = "~k3v9x0a1-l2-1", .set_id = ID, .deadline_ms = 9000}}),
    IS(ACTS, acts, .count = 1,
       .rows = {{.index = 1, .age_seconds = 60, .verb = VERB_SCORE, .role = ROLE_REFEREE, .set = "W1-2",
                 .name = "Ann", .wins = {2, 1}}}),
    IS(LINKS, links, .count = 1, .rows = {{.index = 2, .round_trip_ms = 48, .late_inputs = 7}}),
    IS(ENTRANT, entrant, .tournament = CUP, .title = "Cup", .seed = 3, .wait = WAIT_OPPONENT, .set = "GF",
       .round_title = "Grand final", .first_to = 5, .opponent = "Bob", .waits_for = "L4-1", .sets_left = 2,
       .deadline_ms = 9000, .place = 1),
    IS(PASSES, passes, .count = 1, .rows = {{.name = "Ann", .seed = 3, .pass = PASS}}),
    IS(COMMAND_DONE, command_done, .verb = VERB_REOPEN, .tournament = CUP, .saved = true, .pass = PASS,
       .undone_total = 2, .undone_count = 2, .undone = {{"W2-1"}, {"GF"}}),
    IS(TOURNAMENTS, tournaments, .pages = 1, .count = 1,
       .tournaments = {{.id = CUP, .title = "Cup", .state = TOURNAMENT_RUNNING, .format = FORMAT_SWISS,
                        .entrants = 11, .sign_up = true}}),
};

#define BOB {.name = "Bob", .flags = PLAYER_CLAIMED, .rating = 1620, .is_queued = true, .takes_challenges = true}

static const Message COMPANY_MEANINGS[] = {
    IS(HELLO, hello, .version = 1, .name = "Ann", .features = FEATURE_TOLERANT | FEATURE_COMPANY),
    IS(ASK_PLAYERS, ask_players, .page = 1),
    IS(CHALLENGE, challenge, .name = "Bob"),
    IS(ANSWER, answer, .name = "Ann", .accepts = true),
    IS(QUEUE_UP, queue_up, .joins = true),
    IS(ADD_COMPUTER, add_computer, .level = 3),
    IS(STEER, steer, .seat = 1, .place = {.round = 2, .pair = 7, .column = 6, .rotation = 3}),
    IS(PLAYERS, players, .page = 1, .pages = 2, .count = 1, .players = {BOB}),
    IS(CHALLENGED, challenged, .other = BOB, .is_yours = true, .state = CHALLENGE_DECLINED, .deadline_ms = 31000),
    IS(QUEUE, queue, .count = 2, .names = {{"Cy"}, {"Di"}}),
    IS(ROOM, room, .key = "den", .title = "den", .member_count = 1,
       .members = {{.seat = 1, .name = "CPU Lv3 #1", .flags = PLAYER_BOT | PLAYER_READY | PLAYER_COMPUTER, .level = 3}}),
    IS(SETTINGS, settings, .count = 1, .values = {{.name = "winner_stays", .value = 1}}),
    IS(NOTICE, notice, .code = "gave_way", .text = "The winner stays."),
};

static const Message CAREER_MEANINGS[] = {
    IS(ASK_CAREER, ask_career, .name = "Ann"),
    IS(CAREER, career, .name = "Ann", .rating = 1662, .rounds = {3, 2, 1}, .pair_pace = 412, .garbage_pace = 96,
       .rating_count = 2, .ratings = {{60, 1500}, {60, 1662}}, .pace_count = 1, .paces = {{60, 412}},
       .chains = {[2] = 1, [5] = 5}, .rival_count = 1, .rivals = {{"Bob", PLAYER_CLAIMED, {3, 2, 1}}}),
};

static const Message LATENESS_MEANINGS[] = {
    IS(STATS, stats, .online = 2, .rooms = 1, .bucket_count = 1, .lateness = {{3071, 9}},
       .own_count = 1, .own_lateness = {{63, 9}}, .machine_count = 1, .machine_lateness = {{2815, 9}}),
};

#define TWO {.address = "two.example:7460", .link = "https://two.example"}

static const Message FLEET_MEANINGS[] = {
    IS(HELLO, hello, .version = 1, .name = "Ann", .features = FEATURE_TOLERANT | FEATURE_MOVES, .ticket = 9),
    IS(GO_TO, go_to, .place = TWO, .ticket = 9, .again = {(const uint8_t *)"\x00\x06\x92\x27\xa3" "Bob", 8}),
    IS(GO_TO, go_to, .wait_ms = 400),
    IS(SERVERS, servers, .count = 2, .places = {TWO, {.address = "[2001:db8::3]:7460"}}),
};
/* clang-format on */

/* Whether a reader of `old` finds all of it in `new`, whose arrays may have grown. */
static bool extends(msgpack_object new, msgpack_object old) {
    if (old.type != MSGPACK_OBJECT_ARRAY) return msgpack_object_equal(new, old);
    if (new.type != old.type || new.via.array.size < old.via.array.size) return false;
    for (uint32_t i = 0; i < old.via.array.size; i++)
        if (!extends(new.via.array.ptr[i], old.via.array.ptr[i])) return false;
    return true;
}

static bool body_extends(Bytes new, Bytes old) {
    msgpack_unpacked values[2];
    for (int i = 0; i < 2; i++) {
        Bytes body = i == 0 ? new : old;
        msgpack_unpacked_init(&values[i]);
        assert_int_equal(msgpack_unpack_next(&values[i], (const char *)body.data, body.size, NULL),
                         MSGPACK_UNPACK_SUCCESS);
    }
    bool found = extends(values[0].data, values[1].data);
    for (int i = 0; i < 2; i++) msgpack_unpacked_destroy(&values[i]);
    return found;
}

static void check_sample(const char *path, const Message *meanings, int count, ReadMode mode) {
    Buffer file = file_contents(path);
    const char *rest = (const char *)file.data;
    Example example = {0};
    for (const Message *meaning = meanings; meaning < meanings + count; meaning++) {
        assert_true(example_next(&rest, &example));
        Bytes sample = frame_body(&example.frame);
        assert_same_bytes(sample, buffer_bytes(&example.written));

        Buffer written = encoded(meaning);
        Buffer read = encoded(accepted(decode_bytes_as(example.sender, mode, sample)));
        if (!body_extends(frame_body(&written), sample))
            fail_msg("%s is no longer what version 1 reads", message_name(meaning->type));
        assert_same_bytes(buffer_bytes(&read), buffer_bytes(&written));
        buffer_free(&written);
        buffer_free(&read);
    }
    assert_false(example_next(&rest, &example));
    buffer_free(&file);
}

TEST(version_1_is_still_read_and_written) {
    check_sample(RENSA_SOURCE_DIR "/tests/data/wire/version-1.txt", MEANINGS, COUNT_OF(MEANINGS),
                 READ_STRICTLY);
}

TEST(so_is_what_it_gained_with_feature_8) {
    check_sample(RENSA_SOURCE_DIR "/tests/data/wire/version-1-tolerant.txt", TOLERANT_MEANINGS,
                 COUNT_OF(TOLERANT_MEANINGS), READ_ANY_CHARACTER);
}

TEST(so_is_what_it_gained_for_tournaments) {
    check_sample(RENSA_SOURCE_DIR "/tests/data/wire/version-1-tournaments.txt", TOURNAMENT_MEANINGS,
                 COUNT_OF(TOURNAMENT_MEANINGS), READ_STRICTLY);
}

TEST(so_is_what_it_gained_with_feature_128) {
    check_sample(RENSA_SOURCE_DIR "/tests/data/wire/version-1-company.txt", COMPANY_MEANINGS,
                 COUNT_OF(COMPANY_MEANINGS), READ_STRICTLY);
}

TEST(so_are_a_players_figures) {
    check_sample(RENSA_SOURCE_DIR "/tests/data/wire/version-1-career.txt", CAREER_MEANINGS,
                 COUNT_OF(CAREER_MEANINGS), READ_STRICTLY);
}

TEST(so_is_what_it_gained_with_feature_256) {
    check_sample(RENSA_SOURCE_DIR "/tests/data/wire/version-1-fleet.txt", FLEET_MEANINGS,
                 COUNT_OF(FLEET_MEANINGS), READ_STRICTLY);
}

TEST(so_are_the_parts_of_a_ticks_lateness) {
    check_sample(RENSA_SOURCE_DIR "/tests/data/wire/version-1-lateness.txt", LATENESS_MEANINGS,
                 COUNT_OF(LATENESS_MEANINGS), READ_STRICTLY);
}

TEST(every_type_has_a_sample) {
    for (int32_t type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        bool has_sample = strcmp(message_name(type), "unknown") == 0;
        for (int i = 0; i < COUNT_OF(MEANINGS); i++) has_sample |= MEANINGS[i].type == type;
        for (int i = 0; i < COUNT_OF(TOLERANT_MEANINGS); i++)
            has_sample |= TOLERANT_MEANINGS[i].type == type;
        for (int i = 0; i < COUNT_OF(TOURNAMENT_MEANINGS); i++)
            has_sample |= TOURNAMENT_MEANINGS[i].type == type;
        for (int i = 0; i < COUNT_OF(COMPANY_MEANINGS); i++)
            has_sample |= COMPANY_MEANINGS[i].type == type;
        for (int i = 0; i < COUNT_OF(CAREER_MEANINGS); i++)
            has_sample |= CAREER_MEANINGS[i].type == type;
        for (int i = 0; i < COUNT_OF(FLEET_MEANINGS); i++)
            has_sample |= FLEET_MEANINGS[i].type == type;
        if (!has_sample) fail_msg("%s has no sample", message_name(type));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_is_still_read_and_written),
        cmocka_unit_test(so_is_what_it_gained_with_feature_8),
        cmocka_unit_test(so_is_what_it_gained_for_tournaments),
        cmocka_unit_test(so_is_what_it_gained_with_feature_128),
        cmocka_unit_test(so_are_a_players_figures),
        cmocka_unit_test(so_is_what_it_gained_with_feature_256),
        cmocka_unit_test(so_are_the_parts_of_a_ticks_lateness),
        cmocka_unit_test(every_type_has_a_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
