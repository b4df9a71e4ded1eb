#include <stdlib.h>
#include <string.h>

#include "common/game/dealer.h"
#include "tests/unit/game/fixtures.h"

static Dealer online(int seed, int colours) {
    Dealer dealer;
    dealer_init(&dealer, (uint8_t[SEED_BYTES]){[SEED_BYTES - 1] = (uint8_t)seed}, colours);
    return dealer;
}

static unsigned colours_in(Dealer *dealer, int first_pair, int pairs) {
    unsigned seen = 0;
    for (int number = first_pair; number < first_pair + pairs; number++) {
        PairColours pair = dealer_pair(dealer, number);
        seen |= 1U << pair.axis | 1U << pair.child;
    }
    return seen;
}

static int pairs_in_common(Dealer a, int from_a, Dealer b, int from_b) {
    int same = 0;
    for (int i = 0; i < POOL_PAIRS; i++) {
        PairColours one = dealer_pair(&a, from_a + i), other = dealer_pair(&b, from_b + i);
        same += one.axis == other.axis && one.child == other.child;
    }
    return same;
}

static void check_arcade_deal(char **cells) {
    Dealer dealer;
    dealer_init_arcade(&dealer, (uint32_t)strtoul(cells[0], NULL, 10), 4);
    for (int number = 0; number < 2 * POOL_PAIRS; number++) {
        PairColours pair = dealer_pair(&dealer, number);
        assert_int_equal(pair.axis - CELL_RED, cells[1][2 * number % 256] - '0');
        assert_int_equal(pair.child - CELL_RED, cells[1][2 * number % 256 + 1] - '0');
    }
}

TEST(another_engine_agrees_on_arcade_deals) {
    assert_int_equal(each_vector("arcade-deals.tsv", check_arcade_deal), 64);
}

TEST(every_deal_opens_with_at_most_three_colours) {
    for (int seed = 0; seed < 240; seed++) {
        int colours = 3 + seed % 3;
        Dealer dealers[2] = {online(seed, colours)};
        dealer_init_arcade(&dealers[1], (uint32_t)seed, colours);
        for (int i = 0; i < COUNT_OF(dealers); i++) {
            assert_between(__builtin_popcount(colours_in(&dealers[i], 0, 2)), 1, 3);
            assert_int_equal(__builtin_popcount(colours_in(&dealers[i], 0, 300)), colours);
        }
    }
}

TEST(each_online_pool_is_even_and_shuffled_anew) {
    Dealer dealer = online(1, 4);
    for (int pool = 0; pool < 4; pool++) {
        int counts[MAX_COLOURS + 1] = {0};
        for (int i = 0; i < POOL_PAIRS; i++) {
            PairColours pair = dealer_pair(&dealer, pool * POOL_PAIRS + i);
            counts[pair.axis]++;
            counts[pair.child]++;
        }
        for (Cell colour = CELL_RED; colour <= CELL_PURPLE; colour++)
            assert_true(counts[colour] == 64 || counts[colour] == 0);
        assert_between(pairs_in_common(dealer, pool * 128, dealer, (pool + 1) * 128), 0, 24);
    }
    assert_int_equal(pairs_in_common(dealer, 60, online(1, 4), 60), POOL_PAIRS);
    assert_between(pairs_in_common(dealer, 0, online(2, 4), 0), 0, 24);
}

TEST(any_colour_may_sit_a_round_out) {
    unsigned absent = 0, all = 0x3E;
    for (int seed = 0; seed < 60; seed++) {
        Dealer dealer = online(seed, 4);
        absent |= all & ~colours_in(&dealer, 0, POOL_PAIRS);
    }
    assert_int_equal(absent, all);
}

TEST(the_720_orders_are_all_the_orders) {
    ColumnOrder orders[COLUMN_ORDERS];
    for (int number = 0; number < COLUMN_ORDERS; number++) {
        orders[number] = column_order_from_number(number);
        for (int column = 1; column <= FIELD_COLUMNS; column++)
            assert_non_null(memchr(orders[number].columns, column, FIELD_COLUMNS));
        for (int earlier = 0; earlier < number; earlier++)
            assert_true(memcmp(&orders[earlier], &orders[number], sizeof *orders) != 0);
    }
}

TEST(garbage_columns_are_even_and_a_seats_own) {
    Dealer dealer = online(3, 4);
    int firsts[FIELD_COLUMNS + 1] = {0}, shared = 0;
    for (int pair = 0; pair < 3000; pair++) {
        int order = dealer_column_order(&dealer, 0, pair);
        firsts[column_order_from_number(order).columns[0]]++;
        shared += order == dealer_column_order(&dealer, 1, pair);
    }
    for (int column = 1; column <= FIELD_COLUMNS; column++)
        assert_between(firsts[column], 420, 580);
    assert_between(shared, 0, 15);
}

TEST(a_seed_is_announced_by_its_blake2b_hash) {
    uint8_t hash[SEED_HASH_BYTES];
    seed_hash((uint8_t[SEED_BYTES]){0}, hash);
    assert_memory_equal(hash, "\x89\xEB\x0D\x6A\x8A\x69\x1D\xAE", 8); /* from Python's hashlib */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_engine_agrees_on_arcade_deals),
        cmocka_unit_test(every_deal_opens_with_at_most_three_colours),
        cmocka_unit_test(each_online_pool_is_even_and_shuffled_anew),
        cmocka_unit_test(any_colour_may_sit_a_round_out),
        cmocka_unit_test(the_720_orders_are_all_the_orders),
        cmocka_unit_test(garbage_columns_are_even_and_a_seats_own),
        cmocka_unit_test(a_seed_is_announced_by_its_blake2b_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
