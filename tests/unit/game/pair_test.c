#include "tests/unit/game/fixtures.h"

/* A pair under control on a field of walls. */
typedef struct {
    Rules rules;
    Field field;
    Control control;
} Scene;

static Scene scene_at(const char *heights, int column, int row, int rotation) {
    return (Scene){rules_default(RULES_TSU), field_of_heights(heights),
                   .control = {.pair = {column, row, rotation}}};
}

static Scene scene_at_spawn(const char *heights) {
    Scene scene = scene_at(heights, 0, 0, 0);
    scene.control = control_spawn();
    return scene;
}

static bool tick(Scene *scene) {
    return control_step(&scene->control, &scene->field, &scene->rules);
}

static bool act(Scene *scene, Action action) {
    assert_true(control_push(&scene->control, action));
    return tick(scene);
}

static int ticks_to_lock(Scene *scene) {
    int ticks = 1;
    while (!tick(scene)) ticks++;
    return ticks;
}

static bool turn(Scene *scene, int direction) {
    return pair_rotate(&scene->control.pair, &scene->field, rules_set(&scene->rules), direction);
}

#define assert_pose(scene, at_column, at_row, at_rotation)            \
    do {                                                              \
        assert_int_equal((scene).control.pair.column, at_column);     \
        assert_int_equal((scene).control.pair.row, at_row);           \
        assert_int_equal((scene).control.pair.rotation, at_rotation); \
    } while (0)

#define EMPTY "0,0,0,0,0,0"

TEST(an_untouched_pair_locks_at_tick_224) {
    Scene scene = scene_at_spawn(EMPTY);
    for (int i = 0; i < 15; i++) tick(&scene);
    assert_pose(scene, 3, 12, CHILD_ABOVE);
    tick(&scene);
    assert_pose(scene, 3, 11, CHILD_ABOVE);
    assert_int_equal(16 + ticks_to_lock(&scene), 224);
    assert_pose(scene, 3, 1, CHILD_ABOVE);
}

TEST(a_dropped_pair_locks_at_tick_25) {
    Scene held = scene_at_spawn(EMPTY), sent = held;
    control_push(&held.control, ACTION_SOFT_DROP_ON);
    assert_int_equal(ticks_to_lock(&held), 25);
    control_push(&sent.control, ACTION_DROP_UNTIL_LOCK);
    control_push(&sent.control, ACTION_SOFT_DROP_OFF);
    assert_int_equal(ticks_to_lock(&sent), 25);
}

TEST(releasing_soft_drop_restores_gravity) {
    Scene scene = scene_at_spawn(EMPTY);
    act(&scene, ACTION_SOFT_DROP_ON);
    act(&scene, ACTION_SOFT_DROP_OFF);
    assert_int_equal(scene.control.pair.offset, 0x9000);
}

TEST(a_slide_needs_both_cells_free) {
    Scene scene = scene_at("0,5,0,0,0,0", 3, 5, CHILD_ABOVE);
    act(&scene, ACTION_LEFT);
    assert_pose(scene, 3, 5, CHILD_ABOVE);
    scene = scene_at("0,5,0,0,0,0", 3, 6, CHILD_BELOW);
    act(&scene, ACTION_LEFT);
    assert_pose(scene, 3, 6, CHILD_BELOW);
    scene = scene_at(EMPTY, 5, 6, CHILD_RIGHT);
    act(&scene, ACTION_RIGHT);
    assert_pose(scene, 5, 6, CHILD_RIGHT);
}

TEST(slides_come_every_other_tick_and_turns_every_tick) {
    Scene slides = scene_at_spawn(EMPTY), turns = slides;
    for (int i = 0; i < 3; i++) {
        control_push(&slides.control, ACTION_RIGHT);
        control_push(&turns.control, ACTION_ANTICLOCKWISE);
    }
    static const int COLUMNS[] = {4, 4, 5, 5, 6}, TURNS[] = {3, 2, 1, 1, 1};
    for (int i = 0; i < COUNT_OF(COLUMNS); i++) {
        tick(&slides);
        tick(&turns);
        assert_pose(slides, COLUMNS[i], 12, CHILD_ABOVE);
        assert_pose(turns, 3, 12, TURNS[i]);
    }
}

TEST(a_tick_slides_before_it_turns) {
    Scene scene = scene_at_spawn(EMPTY);
    control_push(&scene.control, ACTION_RIGHT);
    act(&scene, ACTION_CLOCKWISE);
    assert_pose(scene, 4, 12, CHILD_RIGHT);

    scene = scene_at_spawn(EMPTY);
    control_push(&scene.control, ACTION_CLOCKWISE);
    act(&scene, ACTION_RIGHT);
    assert_pose(scene, 3, 12, CHILD_RIGHT);
    tick(&scene);
    assert_pose(scene, 4, 12, CHILD_RIGHT);
}

TEST(a_full_queue_refuses) {
    Control control = control_spawn();
    for (int i = 0; i < CONTROL_QUEUE_SIZE; i++) assert_true(control_push(&control, ACTION_LEFT));
    assert_false(control_push(&control, ACTION_LEFT));
}

TEST(walls_and_stacks_kick_sideways) {
    Scene scene = scene_at(EMPTY, 6, 5, CHILD_ABOVE);
    assert_true(turn(&scene, 1));
    assert_pose(scene, 5, 5, CHILD_RIGHT);
    scene = scene_at("0,5,0,0,0,0", 3, 5, CHILD_BELOW);
    assert_true(turn(&scene, 1));
    assert_pose(scene, 4, 5, CHILD_LEFT);
    assert_int_equal(scene.control.pair.offset, 0);
}

TEST(a_floor_kick_lifts_the_axis_and_is_a_landing) {
    Scene scene = scene_at(EMPTY, 3, 1, CHILD_RIGHT);
    assert_true(turn(&scene, 1));
    assert_pose(scene, 3, 2, CHILD_BELOW);
    assert_int_equal(scene.control.pair.offset, 0x7FFE);
    tick(&scene);
    assert_int_equal(scene.control.pair.landings, 1);
}

TEST(the_eighth_landing_locks) {
    Scene scene = scene_at(EMPTY, 3, 1, CHILD_RIGHT);
    for (int kick = 1; kick < 8; kick++) {
        assert_false(act(&scene, ACTION_CLOCKWISE));
        assert_false(act(&scene, ACTION_ANTICLOCKWISE));
        while (scene.control.pair.row > 1) assert_false(tick(&scene));
    }
    assert_true(act(&scene, ACTION_CLOCKWISE));
}

TEST(nothing_refills_grace) {
    Scene scene = scene_at("0,0,1,0,0,0", 3, 2, CHILD_ABOVE);
    for (int i = 0; i < 16 + 10; i++) assert_false(tick(&scene));
    assert_int_equal(scene.control.pair.grace, 22);
    act(&scene, ACTION_RIGHT);
    assert_pose(scene, 4, 1, CHILD_ABOVE);
    assert_int_equal(ticks_to_lock(&scene), 15 + 22);
}

TEST(soft_drop_cuts_grace_short) {
    Scene scene = scene_at(EMPTY, 3, 1, CHILD_ABOVE);
    for (int i = 0; i < 20; i++) assert_false(tick(&scene));
    assert_true(act(&scene, ACTION_SOFT_DROP_ON));
}

TEST(only_the_child_enters_row_14) {
    Scene scene = scene_at("0,0,12,0,0,0", 3, 13, CHILD_RIGHT);
    assert_false(turn(&scene, 1));
    assert_true(turn(&scene, -1));
    assert_pose(scene, 3, 13, CHILD_ABOVE);

    scene = scene_at("0,13,0,13,0,0", 3, 13, CHILD_ABOVE);
    for (int i = 0; i < 4; i++) assert_false(turn(&scene, 1));
}

TEST(a_puyo_in_row_14_blocks_its_cell) {
    Scene scene = scene_at(EMPTY, 3, 13, CHILD_RIGHT);
    field_set(&scene.field, 3, 14, CELL_RED);
    assert_false(turn(&scene, -1));
    scene.control.pair = (Pair){.column = 4, .row = 13};
    act(&scene, ACTION_LEFT);
    assert_pose(scene, 4, 13, CHILD_ABOVE);
}

TEST(the_second_turn_in_a_gap_is_a_quick_turn) {
    Scene scene = scene_at("0,9,0,9,0,0", 3, 5, CHILD_ABOVE);
    scene.control.pair.offset = 0x3000;
    assert_false(turn(&scene, 1));
    assert_true(turn(&scene, -1));
    assert_pose(scene, 3, 6, CHILD_BELOW);
    assert_int_equal(scene.control.pair.offset, 0x3000);
    assert_false(turn(&scene, 1));
    assert_true(turn(&scene, 1));
    assert_pose(scene, 3, 5, CHILD_ABOVE);

    scene = scene_at("0,9,0,0,0,0", 1, 1, CHILD_ABOVE);
    assert_false(turn(&scene, 1));
    assert_true(turn(&scene, 1));
    assert_pose(scene, 1, 2, CHILD_BELOW);
    assert_int_equal(scene.control.pair.offset, 0x7FFE);
}

TEST(a_turn_that_succeeds_forgets_a_refusal) {
    Scene scene = scene_at(EMPTY, 3, 5, CHILD_ABOVE);
    scene.control.pair.wedged = 1;
    assert_true(turn(&scene, 1));
    assert_int_equal(scene.control.pair.wedged, 0);
}

TEST(a_pair_has_eight_quick_turns_and_in_classic_none) {
    for (RuleSetId set = 0; set < RULE_SET_COUNT; set++) {
        Scene scene = scene_at("0,9,0,9,0,0", 3, 5, CHILD_ABOVE);
        scene.rules = rules_default(set);
        int turned = 0;
        for (int i = 0; i < 40; i++) turned += turn(&scene, 1);
        assert_int_equal(turned, set == RULES_TSU ? 8 : 0);
    }
}

TEST(a_split_takes_its_time_by_the_table) {
    static const int TICKS[] = {10, 15, 19, 22, 25, 28, 31, 33, 35, 37, 39, 41};
    const Timing *timing = RULE_SETS[RULES_TSU].timing;
    PairColours colours = {CELL_RED, CELL_BLUE};
    for (int rows = 1; rows <= COUNT_OF(TICKS); rows++) {
        Field child_falls = {0};
        for (int row = 1; row <= rows; row++) field_set(&child_falls, 2, row, CELL_GARBAGE);
        Field axis_falls = child_falls;
        Pair on_axis = {2, rows + 1, CHILD_LEFT}, on_child = {3, rows + 1, CHILD_LEFT};
        assert_int_equal(pair_lock(&on_axis, colours, &child_falls, timing), TICKS[rows - 1] + 2);
        assert_int_equal(field_get(&child_falls, 1, 1), CELL_BLUE);
        assert_int_equal(pair_lock(&on_child, colours, &axis_falls, timing), TICKS[rows - 1] + 1);
        assert_int_equal(field_get(&axis_falls, 3, 1), CELL_RED);
    }
    Field field = {0};
    assert_int_equal(pair_lock(&(Pair){1, 1, CHILD_RIGHT}, colours, &field, timing), 0);
    assert_int_equal(pair_lock(&(Pair){4, 2, CHILD_BELOW}, colours, &field, timing), 0);
    assert_field(&field, "...R../RB.B..");
}

/* Every move, with time and the limit on quick turns left out. */
static Reach explore(const Field *field, Pair pair, bool seen[][FIELD_ROWS][ROTATIONS]) {
    if (seen[pair.column][pair.row][pair.rotation]) return 0;
    seen[pair.column][pair.row][pair.rotation] = true;
    pair.quick_turns = 0;
    Reach reach = reach_of((Placement){pair.column, pair.rotation});
    for (int direction = -1; direction <= 1; direction += 2) {
        Pair slid = pair, turned = pair;
        if (pair_slide(&slid, field, direction)) reach |= explore(field, slid, seen);
        if (!pair_rotate(&turned, field, &RULE_SETS[RULES_TSU], direction))
            pair_rotate(&turned, field, &RULE_SETS[RULES_TSU], direction);
        reach |= explore(field, turned, seen);
    }
    if (pair_is_supported(&pair, field)) return reach;
    pair.row--;
    return reach | explore(field, pair, seen);
}

static void check_reach(char **cells) {
    Field field = field_of_heights(cells[0]);
    bool seen[FIELD_COLUMNS + 1][FIELD_ROWS][ROTATIONS] = {0};
    assert_int_equal(explore(&field, pair_spawn(), seen), reach_of_list(cells[1]));
}

TEST(other_engines_agree_on_reach) {
    assert_int_equal(each_vector("reach.tsv", check_reach), 400);
}

/* Of the moves, one that leaves the pair highest: the worst that a player can do. */
static Action stalling_move(const Scene *scene, Random *random) {
    Action best = ACTION_LEFT;
    int best_height = INT32_MIN;
    for (Action action = ACTION_LEFT; action <= ACTION_ANTICLOCKWISE; action++) {
        Scene next = *scene;
        if (act(&next, action)) continue;
        const Pair *pair = &next.control.pair;
        int height = pair->row * ROW_UNITS - pair->offset + random_below(random, ROW_UNITS / 4);
        if (height <= best_height) continue;
        best = action;
        best_height = height;
    }
    return best;
}

TEST(no_kicking_or_sliding_keeps_a_pair_for_ever) {
    /* Twelve rows, one more for each landing and each quick turn, and the grace. */
    enum { MOST_ROWS = 12 + 8 + 8, GRACE = 32 };
    Random random = {3};
    int longest = 0;
    for (int i = 0; i < 1500; i++) {
        Scene scene = {rules_default(RULES_TSU), random_walls(&random), control_spawn()};
        if (i % 10 == 0) scene.rules.gravity = ROW_UNITS >> (1 + random_below(&random, 6));
        int limit = MOST_ROWS * ROW_UNITS / scene.rules.gravity + GRACE, ticks = 0;
        for (bool locked = false; !locked; ticks++) {
            assert_true(ticks < limit);
            Action action =
                i % 2 ? stalling_move(&scene, &random) : (Action)random_below(&random, 4);
            locked = scene.control.waiting_count > 0 ? tick(&scene) : act(&scene, action);
            assert_true(pair_fits(&scene.control.pair, &scene.field));
        }
        assert_true(pair_is_supported(&scene.control.pair, &scene.field));
        if (i % 10 != 0) longest = max_int(longest, ticks);
    }
    assert_true(longest > 224); /* so some did stall */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_untouched_pair_locks_at_tick_224),
        cmocka_unit_test(a_dropped_pair_locks_at_tick_25),
        cmocka_unit_test(releasing_soft_drop_restores_gravity),
        cmocka_unit_test(a_slide_needs_both_cells_free),
        cmocka_unit_test(slides_come_every_other_tick_and_turns_every_tick),
        cmocka_unit_test(a_tick_slides_before_it_turns),
        cmocka_unit_test(a_full_queue_refuses),
        cmocka_unit_test(walls_and_stacks_kick_sideways),
        cmocka_unit_test(a_floor_kick_lifts_the_axis_and_is_a_landing),
        cmocka_unit_test(the_eighth_landing_locks),
        cmocka_unit_test(nothing_refills_grace),
        cmocka_unit_test(soft_drop_cuts_grace_short),
        cmocka_unit_test(only_the_child_enters_row_14),
        cmocka_unit_test(a_puyo_in_row_14_blocks_its_cell),
        cmocka_unit_test(the_second_turn_in_a_gap_is_a_quick_turn),
        cmocka_unit_test(a_turn_that_succeeds_forgets_a_refusal),
        cmocka_unit_test(a_pair_has_eight_quick_turns_and_in_classic_none),
        cmocka_unit_test(a_split_takes_its_time_by_the_table),
        cmocka_unit_test(other_engines_agree_on_reach),
        cmocka_unit_test(no_kicking_or_sliding_keeps_a_pair_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
