#include "common/io/ticker.h"

#include <sys/resource.h>

#include "tests/support/test.h"

enum { TICKS = 5 };

typedef struct {
    Ticker *ticker;
    Micros deadline;
    int ticks;
} Metronome;

static void on_due(void *context) {
    Metronome *metronome = context;
    assert_true(clock_now() >= metronome->deadline);
    /* Setting the deadline that has just passed must fire again. */
    if (++metronome->ticks % 2) metronome->deadline += 1500;
    if (metronome->ticks < TICKS) ticker_set(metronome->ticker, metronome->deadline);
}

static void run_metronome(bool with_descriptor) {
    uv_loop_t loop;
    uv_loop_init(&loop);
    struct rlimit before;
    getrlimit(RLIMIT_NOFILE, &before);
    if (!with_descriptor) setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, before.rlim_max});
    Metronome metronome = {.deadline = clock_now() + 2500};
    metronome.ticker = ticker_create(&loop, on_due, &metronome);
    setrlimit(RLIMIT_NOFILE, &before);

    ticker_set(metronome.ticker, 0);
    ticker_set(metronome.ticker, metronome.deadline);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(metronome.ticks, TICKS);

    ticker_set(metronome.ticker, 0);
    ticker_close(metronome.ticker);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(metronome.ticks, TICKS);
    assert_int_equal(uv_loop_close(&loop), 0);
}

TEST(a_ticker_is_never_early_and_lets_the_loop_end) {
    run_metronome(true);
}

TEST(a_ticker_works_with_no_descriptor_to_be_had) {
    run_metronome(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ticker_is_never_early_and_lets_the_loop_end),
        cmocka_unit_test(a_ticker_works_with_no_descriptor_to_be_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
