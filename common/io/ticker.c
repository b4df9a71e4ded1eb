#include "common/io/ticker.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { NS_PER_MICROSECOND = 1000 };

struct Ticker {
    union uv_any_handle timer;
    Micros deadline;
    void (*due)(void *context);
    void *context;
};

static void on_expired(Ticker *ticker);

/* Each platform's timer has three calls: timer_open, timer_set and timer_close. */
#ifdef __linux__
#include <sys/timerfd.h>

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    on_expired(poll->data);
}

static void timer_open(Ticker *ticker, uv_loop_t *loop) {
    int descriptor = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    int error = descriptor < 0 ? uv_translate_sys_error(errno)
                               : uv_poll_init(loop, &ticker->timer.poll, descriptor);
    if (error) {
        fprintf(stderr, "cannot make a timer: %s\n", uv_strerror(error));
        exit(EXIT_FAILURE);
    }
    uv_poll_start(&ticker->timer.poll, UV_READABLE, on_readable);
}

static int timer_descriptor(const Ticker *ticker) {
    int descriptor = -1;
    uv_fileno(&ticker->timer.handle, &descriptor);
    return descriptor;
}

/* Setting a timer also makes it unreadable again, which saves a read on each tick. */
static void timer_set(Ticker *ticker) {
    Micros when = ticker->deadline == NEVER ? 0 : max_micros(ticker->deadline, 1);
    struct itimerspec setting = {.it_value = {when / SECOND, when % SECOND * NS_PER_MICROSECOND}};
    timerfd_settime(timer_descriptor(ticker), TFD_TIMER_ABSTIME, &setting, NULL);
}

static void timer_close(Ticker *ticker, uv_close_cb closed) {
    int descriptor = timer_descriptor(ticker);
    uv_close(&ticker->timer.handle, closed);
    close(descriptor);
}
#else
static void on_timer(uv_timer_t *timer) {
    on_expired(timer->data);
}

static void timer_open(Ticker *ticker, uv_loop_t *loop) {
    uv_timer_init(loop, &ticker->timer.timer);
}

static void timer_set(Ticker *ticker) {
    if (ticker->deadline == NEVER) {
        uv_timer_stop(&ticker->timer.timer);
        return;
    }
    uv_update_time(ticker->timer.handle.loop);
    Micros wait = max_micros(ticker->deadline - clock_now(), 0);
    uv_timer_start(&ticker->timer.timer, on_timer, (uint64_t)(wait / MILLISECOND + 1), 0);
}

static void timer_close(Ticker *ticker, uv_close_cb closed) {
    uv_close(&ticker->timer.handle, closed);
}
#endif

Micros clock_now(void) {
    return (Micros)(uv_hrtime() / NS_PER_MICROSECOND);
}

Micros clock_process_time(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return used.tv_sec * SECOND + used.tv_nsec / NS_PER_MICROSECOND;
}

static void arm(Ticker *ticker) {
    if (ticker->deadline == NEVER)
        uv_unref(&ticker->timer.handle);
    else
        uv_ref(&ticker->timer.handle);
    timer_set(ticker);
}

static void on_expired(Ticker *ticker) {
    /* The deadline may have been moved since the timer expired. */
    if (clock_now() < ticker->deadline) {
        arm(ticker);
        return;
    }
    ticker->deadline = NEVER;
    ticker->due(ticker->context);
    if (ticker->deadline == NEVER && !uv_is_closing(&ticker->timer.handle)) arm(ticker);
}

Ticker *ticker_create(uv_loop_t *loop, void (*due)(void *context), void *context) {
    Ticker *ticker = allocate(sizeof *ticker);
    *ticker = (Ticker){.deadline = NEVER, .due = due, .context = context};
    timer_open(ticker, loop);
    ticker->timer.handle.data = ticker;
    uv_unref(&ticker->timer.handle);
    return ticker;
}

void ticker_set(Ticker *ticker, Micros deadline) {
    if (deadline == ticker->deadline) return;
    ticker->deadline = deadline;
    arm(ticker);
}

static void on_closed(uv_handle_t *handle) {
    free(handle->data);
}

void ticker_close(Ticker *ticker) {
    timer_close(ticker, on_closed);
}
