#include "common/io/ticker.h"

#include <stdlib.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/timerfd.h>
#endif

enum { NS_PER_MICROSECOND = 1000, NO_DESCRIPTOR = -1 };

struct Ticker {
    union {
        uv_handle_t handle;
        uv_poll_t poll;   /* with a descriptor */
        uv_timer_t timer; /* without */
    };
    int descriptor;
    Micros deadline;
    void (*due)(void *context);
    void *context;
};

Micros clock_now(void) {
    return (Micros)(uv_hrtime() / NS_PER_MICROSECOND);
}

#ifdef __linux__
static int timer_open(void) {
    return timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
}

/* Setting a timer also makes it unreadable again, which saves a read on each tick. */
static void timer_set(int descriptor, Micros deadline) {
    Micros when = deadline == NEVER ? 0 : max_micros(deadline, 1);
    struct itimerspec setting = {.it_value = {when / SECOND, when % SECOND * NS_PER_MICROSECOND}};
    timerfd_settime(descriptor, TFD_TIMER_ABSTIME, &setting, NULL);
}
#else
static int timer_open(void) {
    return NO_DESCRIPTOR;
}

static void timer_set(int descriptor, Micros deadline) {
    (void)descriptor, (void)deadline;
}
#endif

static void on_timer(uv_timer_t *timer);

static void arm(Ticker *ticker) {
    if (ticker->deadline == NEVER)
        uv_unref(&ticker->handle);
    else
        uv_ref(&ticker->handle);

    if (ticker->descriptor != NO_DESCRIPTOR) {
        timer_set(ticker->descriptor, ticker->deadline);
    } else if (ticker->deadline == NEVER) {
        uv_timer_stop(&ticker->timer);
    } else {
        uv_update_time(ticker->handle.loop);
        Micros wait = max_micros(ticker->deadline - clock_now(), 0);
        uv_timer_start(&ticker->timer, on_timer, (uint64_t)(wait / MILLISECOND + 1), 0);
    }
}

static void fire(Ticker *ticker) {
    if (clock_now() < ticker->deadline) {
        arm(ticker);
        return;
    }
    ticker->deadline = NEVER;
    ticker->due(ticker->context);
    if (ticker->deadline == NEVER && !uv_is_closing(&ticker->handle)) arm(ticker);
}

static void on_timer(uv_timer_t *timer) {
    fire(timer->data);
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    fire(poll->data);
}

Ticker *ticker_create(uv_loop_t *loop, void (*due)(void *context), void *context) {
    Ticker *ticker = allocate(sizeof *ticker);
    *ticker =
        (Ticker){.descriptor = timer_open(), .deadline = NEVER, .due = due, .context = context};
    if (ticker->descriptor != NO_DESCRIPTOR &&
        uv_poll_init(loop, &ticker->poll, ticker->descriptor)) {
        close(ticker->descriptor);
        ticker->descriptor = NO_DESCRIPTOR;
    }
    if (ticker->descriptor == NO_DESCRIPTOR)
        uv_timer_init(loop, &ticker->timer);
    else
        uv_poll_start(&ticker->poll, UV_READABLE, on_readable);
    ticker->handle.data = ticker;
    uv_unref(&ticker->handle);
    return ticker;
}

void ticker_set(Ticker *ticker, Micros deadline) {
    if (deadline == ticker->deadline) return;
    ticker->deadline = deadline;
    arm(ticker);
}

static void on_closed(uv_handle_t *handle) {
    Ticker *ticker = handle->data;
    if (ticker->descriptor != NO_DESCRIPTOR) close(ticker->descriptor);
    free(ticker);
}

void ticker_close(Ticker *ticker) {
    uv_close(&ticker->handle, on_closed);
}
