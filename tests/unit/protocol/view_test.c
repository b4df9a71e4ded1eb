/* A snapshot and the diffs after it are enough, through the real encoder and decoder. */
#include "tests/support/test.h"

#include "common/ai/arena.h"
#include "common/ai/autopilot.h"
#include "tests/unit/protocol/notation.h"

enum { ROUNDS = 24, MOST_TICKS = 5000, TICKS_A_SNAPSHOT = 400 };

typedef struct {
    Random random;
    Round round;
    Autopilot pilots[MAX_SEATS];
    int pairs_steered[MAX_SEATS];
    BoardView told[MAX_SEATS]; /* the server's */
    BoardView copies[MAX_SEATS];
} Table;

/* What the rounds had in them, lest the property hold only because nothing happened. */
static int32_t parts_seen, phases_seen, longest_chain;

static void start_round(Table *table, uint64_t seed) {
    *table = (Table){.random = {seed}};
    Random *random = &table->random;
    Rules rules = rules_default((RuleSetId)(seed % RULE_SET_COUNT));
    if (seed % 3 > 0) {
        rules.colours = 3 + random_below(random, 3);
        rules.pop_size = MIN_POP_SIZE + random_below(random, 4);
        rules.gravity = ROW_UNITS / 64 + random_below(random, ROW_UNITS / (seed % 4 ? 8 : 3));
    }
    uint8_t deal[SEED_BYTES] = {(uint8_t)seed};
    Dealer dealer;
    dealer_init(&dealer, deal, rules.colours);
    round_init(&table->round, &rules, MIN_SEATS + (int)(seed % 7), &dealer);
    for (int seat = 0; seat < table->round.seats; seat++)
        table->told[seat] = view_of_board(&table->round.boards[seat], &rules);
}

/* Even seats build chains. Odd ones also press keys at random, and now and then give up. */
static void play(Table *table, int seat) {
    Board *board = &table->round.boards[seat];
    Random *random = &table->random;
    if (seat % 2 && random_below(random, 2 * MOST_TICKS) == 0) board_resign(board);
    if (board->phase != PHASE_CONTROL) return;
    if (seat % 2 && random_below(random, 4) == 0)
        board_act(board, (Action)random_below(random, ACTION_DROP_UNTIL_LOCK));
    if (table->pairs_steered[seat] == board->pair_number && random_below(random, 8) == 0) {
        Situation situation;
        arena_situation(&table->round, seat, &situation);
        autopilot_steer(&table->pilots[seat], board, &table->round.rules,
                        ai_choose_quickly(&situation, random));
        table->pairs_steered[seat]++;
    }
    table->pairs_steered[seat] = max_int(table->pairs_steered[seat], board->pair_number);
    for (Action action; autopilot_take_action(&table->pilots[seat], board, &action);)
        board_act(board, action);
}

static const Message *carry(Buffer frame) {
    const Message *message = accepted(decode_bytes(FROM_SERVER, frame_body(&frame)));
    buffer_free(&frame);
    return message;
}

static void send_snapshot(Table *table) {
    Snapshot snapshot = {.rules = table->round.rules, .seat_count = table->round.seats};
    for (int seat = 0; seat < snapshot.seat_count; seat++)
        snapshot.seats[seat].view = table->told[seat];
    Buffer frame = {0};
    encode_snapshot(&frame, &snapshot);
    const Snapshot *read = &carry(frame)->snapshot;
    for (int seat = 0; seat < read->seat_count; seat++)
        table->copies[seat] = read->seats[seat].view;
}

static void step_and_tell(Table *table, int seat) {
    BoardEvents events = round_step_board(&table->round, seat);
    const Board *board = &table->round.boards[seat];
    BoardView *view = &table->told[seat], before = *view;
    if (!view_follow(view, board, &table->round.rules)) return;
    assert_true(view_may_change(&before, board, &events));

    ViewDiff diff;
    view_diff(&before, view, seat, &diff);
    Buffer frame = {0};
    encode_diff(&frame, &diff);
    const ViewDiff *read = &carry(frame)->diff;
    view_apply(&table->copies[read->seat], read);
    parts_seen |= read->mask;
}

/* A tick at a time, as docs/protocol.md tells it. */
static int row_by_the_page(const BoardView *view, Tick tick, int32_t *offset) {
    int row = view->row;
    *offset = view->offset;
    for (Tick at = view->moved; at < tick && row > view->last_row; at++) {
        *offset += view->speed;
        if (*offset >= ROW_UNITS) *offset = 0, row--;
    }
    return row;
}

static void check_pair(const BoardView *view, const Board *board) {
    const Pair *pair = &board->control.pair;
    int32_t offset;
    assert_int_equal(view->column, pair->column);
    assert_int_equal(view->rotation, pair->rotation);
    assert_int_equal(view->last_row, pair_last_row(pair, &board->field));
    assert_int_equal(row_by_the_page(view, board->tick, &offset), pair->row);
    if (pair->row > view->last_row) assert_int_equal(offset, pair->offset);
}

static void check_against_board(const BoardView *view, const Board *board) {
    assert_true(field_equal(&view->field, &board->field));
    assert_int_equal(view->pair_number, board->pair_number);
    assert_int_equal(view->all_clear, board->all_clear);
    assert_int_equal(view->drop_tick, board->drop_tick);
    assert_int_equal(view->death_tick, board->death_tick);
    for (int ahead = 0; ahead <= MAX_PREVIEWS; ahead++) {
        assert_int_equal(view_pair(view, ahead).axis, board->pairs[ahead].axis);
        assert_int_equal(view_pair(view, ahead).child, board->pairs[ahead].child);
    }
    if (board->link > 0) assert_int_equal(view->link, board->link);
    if (board->phase == PHASE_SPAWN) {
        assert_true(view->phase == PHASE_SPAWN || view->since + view->length <= board->tick);
        return;
    }
    assert_int_equal(view->phase, board->phase);
    if (board->phase == PHASE_CONTROL) {
        check_pair(view, board);
        return;
    }
    assert_int_equal(view->score, board->score);
    if (board->phase != PHASE_DEAD) assert_int_equal(view->since + view->length, board->phase_end);
}

static void run_tick(Table *table) {
    for (int seat = 0; seat < table->round.seats; seat++) {
        play(table, seat);
        step_and_tell(table, seat);
        const BoardView *copy = &table->copies[seat];
        assert_true(view_equal(copy, &table->told[seat]));
        check_against_board(copy, &table->round.boards[seat]);
        phases_seen |= 1 << copy->phase;
        longest_chain = max_int(longest_chain, copy->link);
    }
    round_settle(&table->round);
}

TEST(a_snapshot_and_its_diffs_equal_the_servers_view_on_every_tick) {
    static Table table;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        start_round(&table, seed);
        for (Tick tick = 0; tick < MOST_TICKS && !round_is_over(&table.round); tick++) {
            /* Half of the rounds have one snapshot, so that any drift would add up. */
            if (tick == 0 ||
                (seed >= ROUNDS / 2 && random_below(&table.random, TICKS_A_SNAPSHOT) == 0))
                send_snapshot(&table);
            run_tick(&table);
        }
    }
    assert_int_equal(parts_seen, (2 << VIEW_CELLS) - 1);
    assert_int_equal(phases_seen, (2 << PHASE_DEAD) - 1);
    assert_true(longest_chain >= 3);
}

TEST(a_pair_that_only_falls_costs_no_diff) {
    static Table table;
    start_round(&table, 0);
    const Board *board = &table.round.boards[0];
    int diffs = 0;
    while (board->pair_number == 0) {
        round_step(&table.round);
        diffs += view_follow(&table.told[0], board, &table.round.rules);
    }
    assert_int_equal(diffs, 2); /* its spawn and its lock */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_and_its_diffs_equal_the_servers_view_on_every_tick),
        cmocka_unit_test(a_pair_that_only_falls_costs_no_diff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
