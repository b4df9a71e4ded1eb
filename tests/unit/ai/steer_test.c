#include "common/ai/stack.h"
#include "tests/unit/game/fixtures.h"

/* Follows a route to the lock, as a caller would. Returns the ticks that took. */
static int follow(Control *control, const Field *field, const Rules *rules, const Route *route) {
    int next = 0, ticks = 0;
    for (bool locked = false; !locked; ticks++) {
        for (; next < route->count && route->steps[next].delay == ticks; next++)
            assert_true(control_push(control, route->steps[next].action));
        locked = control_step(control, field, rules);
    }
    assert_int_equal(next, route->count);
    return ticks;
}

/* Returns the placements for which there is a route, having followed each. */
static Reach check_routes(const Control *start, const Field *field, const Rules *rules) {
    const PairColours colours = {CELL_RED, CELL_BLUE};
    Reach found = 0;
    for (Reach all = (1U << FIELD_COLUMNS * ROTATIONS) - 1; all;) {
        Placement placement = reach_take(&all);
        Route route;
        if (!steer_route(start, field, rules, placement, &route)) continue;
        found |= reach_of(placement);
        Control control = *start;
        follow(&control, field, rules, &route);
        assert_int_equal(control.pair.column, placement.column);
        assert_int_equal(control.pair.rotation, placement.rotation);

        Field locked = *field, imagined = *field;
        pair_lock(&control.pair, colours, &locked, rules_set(rules)->timing);
        stack_place(&imagined, colours, placement);
        assert_true(field_equal(&locked, &imagined));
    }
    return found;
}

TEST(an_empty_field_has_22_placements_and_none_costs_time) {
    Rules rules = rules_default(RULES_TSU);
    Control spawn = control_spawn();
    Field field = {0};
    Reach reach = check_routes(&spawn, &field, &rules);
    assert_int_equal(__builtin_popcount(reach), 22);
    while (reach) {
        Route route;
        Control control = spawn;
        steer_route(&control, &field, &rules, reach_take(&reach), &route);
        assert_between(follow(&control, &field, &rules, &route), 23, 25);
    }
}

TEST(an_illegal_placement_has_no_route) {
    static const Placement ILLEGAL[] = {{0, 0},  {7, 0}, {1, CHILD_LEFT},          {6, CHILD_RIGHT},
                                        {3, -1}, {3, 4}, {INT32_MAX, CHILD_RIGHT}, {INT32_MIN, 3}};
    Rules rules = rules_default(RULES_TSU);
    Control control = control_spawn();
    Route route;
    for (int i = 0; i < COUNT_OF(ILLEGAL); i++)
        assert_false(steer_route(&control, &(Field){0}, &rules, ILLEGAL[i], &route));
}

static void check_vector(char **cells) {
    Rules rules = rules_default(RULES_TSU);
    Control control = control_spawn();
    Field field = field_of_heights(cells[0]);
    Reach expected = reach_of_list(cells[1]);
    assert_int_equal(check_routes(&control, &field, &rules), expected);
    assert_int_equal(steer_reach(&control, &field, &rules), expected);
}

TEST(routes_climb_to_all_that_other_engines_reach) {
    assert_int_equal(each_vector("reach.tsv", check_vector), 400);
}

/* False when the pair has locked. */
static bool fumble(Control *control, const Field *field, const Rules *rules, Random *random) {
    for (int ticks = random_below(random, 40); ticks > 0; ticks--) {
        if (random_below(random, 4) == 0)
            control_push(control, (Action)random_below(random, ACTION_COUNT));
        if (control_step(control, field, rules)) return false;
    }
    for (int waiting = random_below(random, 3); waiting > 0; waiting--)
        control_push(control, (Action)random_below(random, ACTION_SOFT_DROP_ON));
    return true;
}

TEST(a_route_works_from_any_moment_under_any_rules) {
    Random random = {5};
    int routes = 0;
    for (int i = 0; i < 600; i++) {
        Rules rules = rules_default((RuleSetId)random_below(&random, RULE_SET_COUNT));
        rules.gravity = ROW_UNITS >> (1 + random_below(&random, 6));
        Field field = random_walls(&random);
        Control control = control_spawn();
        if (!fumble(&control, &field, &rules, &random)) continue;
        Reach found = check_routes(&control, &field, &rules);
        assert_int_equal(steer_reach(&control, &field, &rules) & ~found, 0);
        routes += __builtin_popcount(found);
    }
    assert_true(routes > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_field_has_22_placements_and_none_costs_time),
        cmocka_unit_test(an_illegal_placement_has_no_route),
        cmocka_unit_test(routes_climb_to_all_that_other_engines_reach),
        cmocka_unit_test(a_route_works_from_any_moment_under_any_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
