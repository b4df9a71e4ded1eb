#include "common/io/address.h"

#include <string.h>

#include "common/base/random.h"
#include "tests/support/test.h"

#define PIN "0123456789abcdefghijklmnopqrstuvwxyzABCDE-_"

TEST(each_form_of_address_is_read) {
    static const char *const CASES[][2] = {
        {"Example.ORG", "rensa://example.org:7460/"},
        {" example.org:1\r\n", "rensa://example.org:1/"},
        {"203.0.113.9:65535", "rensa://203.0.113.9:65535/"},
        {"[2001:DB8::1]:80", "rensa://[2001:db8::1]:80/"},
        {"[::1]", "rensa://[::1]:7460/"},
        {"fe80::1%enP1", "rensa://[fe80::1%enP1]:7460/"},
        {"<RENSA://h#" PIN ">", "rensa://h:7460/#" PIN},
        {"'rensa://h:9/a%20b/#" PIN "'", "rensa://h:9/a%20b#" PIN},
        {"rensa://h/連 100%", "rensa://h:7460/%E9%80%A3%20100%25"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Address address;
        char invite[INVITE_SIZE];
        assert_true(address_parse(CASES[i][0], &address, NULL));
        address_format_invite(&address, invite);
        assert_string_equal(invite, CASES[i][1]);
    }
}

TEST(a_bad_address_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {
        {"", "empty"},
        {":7460", "no host"},
        {"h:0", "the port"},
        {"h:65536", "the port"},
        {"h:", "the port"},
        {"300.1.1.1", "not an IPv4 address"},
        {"1::2::3", "not an IPv6 address"},
        {"[::1", "brackets"},
        {"a b", "not a host's name"},
        {"a\033b", "'a?b'"},
        {"https://h", "nor an invite"},
        {"[::1%an-interface-name]", "is not an IPv6 address"},
        {"rensa://h/%1B", "control character"},
        {"rensa://h/a%00b", "control character"},
        {"rensa://h/#short", "cut or altered"},
        {"rensa://h/#", "cut or altered"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Problem problem;
        assert_false(address_parse(CASES[i][0], &(Address){0}, &problem));
        if (!strstr(problem.text, CASES[i][1])) fail_msg("%s: %s", CASES[i][0], problem.text);
    }
}

TEST(a_listening_address_may_leave_out_the_host) {
    static const char *const CASES[][2] = {{"80", ":80"},  {":0", ":0"},        {"*:80", ":80"},
                                           {"*", ":7460"}, {"::", "[::]:7460"}, {"h:0", "h:0"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Address address;
        char endpoint[ENDPOINT_SIZE];
        assert_true(address_parse_listen(CASES[i][0], &address, NULL));
        address_format(&address, endpoint);
        assert_string_equal(endpoint, CASES[i][1]);
    }
    assert_false(address_parse_listen("rensa://h:1", &(Address){0}, NULL));
}

TEST(an_origin_is_an_ipv4_address_or_an_ipv6_network) {
    static const struct {
        const char *typed, *network;
        bool loopback;
    } CASES[] = {{"203.0.113.9", "203.0.113.9", false},
                 {"::ffff:127.0.0.2", "127.0.0.2", true},
                 {"[2001:DB8:0:7:1:2:3:4]", "2001:db8:0:7::/64", false},
                 {"2001:db8::/64", "2001:db8::/64", false},
                 {"::1", "::/64", true}};
    Origin origin;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_true(origin_parse(CASES[i].typed, &origin, NULL));
        assert_string_equal(origin.network, CASES[i].network);
        assert_int_equal(origin.loopback, CASES[i].loopback);
    }
    assert_false(origin_parse("203.0.113.0/24", &origin, NULL));
    assert_false(origin_parse("example.org", &origin, NULL));
}

TEST(any_altered_invite_that_is_accepted_prints_as_itself) {
    static const char ALPHABET[] = "[]:/#%.a1F \"\x80";
    Random random = {1};
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        char text[] = "rensa://[::1]:80/a%20b#" PIN, invite[INVITE_SIZE];
        for (int changes = 0; changes < 2; changes++)
            text[random_below(&random, 26)] = ALPHABET[random_below(&random, sizeof ALPHABET)];
        Address first, second;
        if (!address_parse(text, &first, NULL)) continue;
        address_format_invite(&first, invite);
        assert_true(address_parse(invite, &second, NULL));
        assert_string_equal(first.host, second.host);
        assert_string_equal(first.room, second.room);
        assert_string_equal(first.pin, second.pin);
        assert_int_equal(first.port, second.port);
        accepted++;
    }
    assert_true(accepted > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_of_address_is_read),
        cmocka_unit_test(a_bad_address_is_refused_with_its_cause),
        cmocka_unit_test(a_listening_address_may_leave_out_the_host),
        cmocka_unit_test(an_origin_is_an_ipv4_address_or_an_ipv6_network),
        cmocka_unit_test(any_altered_invite_that_is_accepted_prints_as_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
