/* How the loop shares out its time. The clock, the ticker and the core are stand-ins. */
#include "server/host/timetable.h"
#include "tests/support/test.h"

enum { WRITE_US = 20, TICK_US = 16667, CROWD = 5000 };

static struct {
    uv_loop_t loop;
    Timetable timetable;
    Micros now, used, deadline, alarm;
    int unwritten, ticks;
} host;

Micros clock_now(void) {
    return host.now;
}

Micros clock_process_time(void) {
    return host.used;
}

Ticker *ticker_create(uv_loop_t *loop, void (*due)(void *context), void *context) {
    (void)loop, (void)due, (void)context;
    return NULL;
}

void ticker_set(Ticker *ticker, Micros deadline) {
    (void)ticker;
    host.alarm = deadline;
}

void ticker_close(Ticker *ticker) {
    (void)ticker;
}

Micros server_deadline(const Server *server) {
    (void)server;
    return host.deadline;
}

bool server_has_more_to_write(const Server *server) {
    (void)server;
    return host.unwritten > 0;
}

static void work(Micros span) {
    host.now += span;
    host.used += span;
}

void server_write_more(Server *server, Micros now) {
    (void)server, (void)now;
    host.unwritten--;
    work(WRITE_US);
}

static void tick(void *context) {
    (void)context;
    host.ticks++;
    host.deadline += TICK_US;
}

static int open_host(void **state) {
    (void)state;
    memset(&host, 0, sizeof host);
    host.now = SECOND;
    host.deadline = host.now + TICK_US;
    uv_loop_init(&host.loop);
    timetable_open(&host.timetable, network_create(&host.loop), tick, NULL);
    return 0;
}

static int close_host(void **state) {
    (void)state;
    timetable_close(&host.timetable);
    network_close(host.timetable.network);
    uv_run(&host.loop, UV_RUN_DEFAULT);
    return uv_loop_close(&host.loop);
}

/* What the server does before each poll. */
static void turn(void) {
    timetable_run_if_due(&host.timetable, NULL);
    timetable_plan(&host.timetable, NULL, 0, false);
}

static bool poll_would_wait(void) {
    return !uv_is_active((uv_handle_t *)&host.timetable.spinner);
}

TEST(a_crowd_is_written_to_in_slices_that_end_before_the_tick) {
    host.unwritten = CROWD;
    while (host.unwritten > 0) {
        do {
            Micros began = host.now;
            turn();
            assert_between(host.now - began, WRITE_US, MILLISECOND / 2);
        } while (!poll_would_wait());
        assert_int_equal(host.alarm, host.deadline);
        if (host.unwritten > 0)
            assert_between(host.deadline - host.now, MILLISECOND - WRITE_US, MILLISECOND);
        host.now = host.deadline;
    }
    assert_int_equal(host.ticks, CROWD * WRITE_US / (TICK_US - MILLISECOND));
}

TEST(a_tick_goes_before_reads_unless_the_loop_is_far_behind_or_has_not_polled) {
    turn(), turn();
    host.now = host.deadline - 1;
    turn();
    assert_int_equal(host.ticks, 0);
    host.now = host.deadline + 7 * MILLISECOND;
    turn();
    assert_int_equal(host.ticks, 1);

    host.now = host.deadline;
    timetable_run_if_due(&host.timetable, NULL);
    assert_int_equal(host.ticks, 1);

    host.deadline += TICK_US;
    turn();
    host.now = host.deadline + 8 * MILLISECOND;
    turn();
    assert_int_equal(host.ticks, 1);
}

TEST(the_server_is_blamed_only_for_its_work_since_it_was_last_ahead) {
    work(5 * MILLISECOND);
    turn();
    host.now = host.deadline + 30 * MILLISECOND;
    assert_int_equal(timetable_busy_time(&host.timetable), 0);
    work(2 * MILLISECOND);
    turn();
    work(MILLISECOND);
    assert_int_equal(timetable_busy_time(&host.timetable), 3 * MILLISECOND);
}

#define HOST_TEST(name) cmocka_unit_test_setup_teardown(name, open_host, close_host)

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_crowd_is_written_to_in_slices_that_end_before_the_tick),
        HOST_TEST(a_tick_goes_before_reads_unless_the_loop_is_far_behind_or_has_not_polled),
        HOST_TEST(the_server_is_blamed_only_for_its_work_since_it_was_last_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
