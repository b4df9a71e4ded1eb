/* Reading a mix of transports, and dealing it. */
#include "client/bot/load/mix.h"

#include <math.h>
#include <string.h>

#include "common/base/address_text.h"
#include "common/base/random.h"
#include "tests/support/test.h"

TEST(a_mix_is_read_in_any_case_or_refused_with_the_cause) {
    Mix mix;
    assert_true(mix_read_flag(&mix, "--mix", "WSS=4, plain = 1,ws=0", NULL));
    assert_memory_equal(&mix, (&(Mix){{1, 0, 0, 4}}), sizeof mix);
    static const char *const BAD[][2] = {{"", "takes shares"},
                                         {"tls", "not 'tls'"},
                                         {"quic=1", "not 'quic=1'"},
                                         {"tls=1,", "takes shares"},
                                         {"tls=1,TLS=2", "TLS twice"},
                                         {"ws=-1", "whole number"},
                                         {"ws=0.5", "whole number"},
                                         {"ws=", "whole number"},
                                         {"ws=100001", "to 100000"},
                                         {"ws=0,tls=0", "above 0"},
                                         {"ws=0000000000000000000000000000012", "too long"}};
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        Problem problem;
        assert_false(mix_read_flag(&mix, "--mix", BAD[i][0], &problem));
        if (!strstr(problem.text, BAD[i][1])) fail_msg("%s: %s", BAD[i][0], problem.text);
    }
}

TEST(the_address_and_the_flags_choose_a_transport_or_limit_the_mix) {
    static const struct {
        const char *address;
        bool tls, websocket;
        Mix given, settled;
        const char *refusal;
    } CASES[] = {{"host", .settled = {{1, 0, 0, 0}}},
                 {"host", true, .settled = {{0, 1, 0, 0}}},
                 {"host", false, true, .settled = {{0, 0, 1, 0}}},
                 {"rensa://host", false, true, .settled = {{0, 0, 0, 1}}},
                 {"https://host", .settled = {{0, 0, 0, 1}}},
                 {"rensa://host", .given = {{0, 2, 0, 3}}, .settled = {{0, 2, 0, 3}}},
                 {"rensa://host", .given = {{0, 2, 1, 3}}, .refusal = "To mix in ws,"},
                 {"https://host", .given = {{0, 2, 0, 3}}, .refusal = "only by wss"},
                 {"host", true, .given = {{0, 1, 0, 0}}, .refusal = "leave out --tls"},
                 {"host", false, true, .given = {{1}}, .refusal = "leave out --websocket"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Address address;
        Problem problem;
        Mix mix = CASES[i].given;
        assert_true(address_parse(CASES[i].address, &address, NULL));
        bool settled = mix_settle(&mix, &address, CASES[i].tls, CASES[i].websocket, &problem);
        assert_int_equal(settled, !CASES[i].refusal);
        if (!CASES[i].refusal)
            assert_memory_equal(&mix, &CASES[i].settled, sizeof mix);
        else
            assert_non_null(strstr(problem.text, CASES[i].refusal));
    }
}

TEST(each_transport_is_always_close_to_its_share) {
    Random random = {1};
    for (int trial = 0; trial < 500; trial++) {
        Mix mix = {0};
        for (int i = 0; i < 4; i++)
            mix.shares[random_below(&random, TRANSPORT_COUNT)] = 1 + random_below(&random, 100);
        int total = mix.shares[0] + mix.shares[1] + mix.shares[2] + mix.shares[3];
        MixDeal deal = {0};
        Mix dealt = {0};
        for (int count = 1; count <= total; count++) {
            dealt.shares[mix_next(&mix, &deal)]++;
            for (int i = 0; i < TRANSPORT_COUNT; i++)
                assert_true(fabs(dealt.shares[i] - (double)count * mix.shares[i] / total) < 1.5);
        }
        assert_memory_equal(&dealt, &mix, sizeof mix);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mix_is_read_in_any_case_or_refused_with_the_cause),
        cmocka_unit_test(the_address_and_the_flags_choose_a_transport_or_limit_the_mix),
        cmocka_unit_test(each_transport_is_always_close_to_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
