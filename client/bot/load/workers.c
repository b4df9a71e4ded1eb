#include "client/bot/load/workers.h"

#include <stdlib.h>

#include "client/bot/load/schedule.h"
#include "common/io/huge_pages.h"

typedef struct Worker Worker;
typedef void Task(Worker *worker);

struct Worker {
    Workers *all;
    uv_thread_t thread;
    uv_loop_t loop;
    uv_async_t call;
    _Atomic(Task *) task;
    LoadRun run;
    Schedule schedule;
    LoadTally tally; /* its answer */
};

struct Workers {
    Worker *each;
    int count;
    Trail *trails;
    uv_sem_t done;
    /* What a task is told. */
    LoadRole role;
    Micros now;
};

static void on_call(uv_async_t *call) {
    Worker *worker = call->data;
    Task *task = atomic_exchange(&worker->task, NULL);
    if (!task) return;
    task(worker);
    uv_sem_post(&worker->all->done);
}

static void have_all_do(Workers *workers, Task *task) {
    workers->now = clock_now();
    for (int i = 0; i < workers->count; i++) {
        workers->each[i].task = task;
        uv_async_send(&workers->each[i].call);
    }
    for (int i = 0; i < workers->count; i++) uv_sem_wait(&workers->done);
}

static void on_pulse(void *context) {
    Worker *worker = context;
    schedule_run(&worker->schedule);
}

static void work(void *context) {
    Worker *worker = context;
    load_run_start(&worker->run, &worker->loop);
    uv_run(&worker->loop, UV_RUN_DEFAULT);
    load_run_free(&worker->run);
}

/* Returns libuv's status. */
static int start_worker(Worker *worker) {
    int status = uv_loop_init(&worker->loop);
    if (status != 0) return status;
    status = uv_async_init(&worker->loop, &worker->call, on_call);
    worker->call.data = worker;
    if (status == 0 && (status = uv_thread_create(&worker->thread, work, worker)) != 0) {
        uv_close((uv_handle_t *)&worker->call, NULL);
        uv_run(&worker->loop, UV_RUN_DEFAULT);
    }
    if (status != 0) uv_loop_close(&worker->loop);
    return status;
}

Workers *workers_start(const LoadPlan *plan, int tag, const PageFiles *files, Problem *problem) {
    /* More threads than this would wait for each other in malloc. */
    if (plan->threads <= 2) huge_pages_share_heap();
    Workers *workers = allocate(sizeof *workers);
    workers->each = allocate((size_t)plan->threads * sizeof(Worker));
    workers->trails = allocate((size_t)plan_watched_duels(plan) * sizeof(Trail));
    uv_sem_init(&workers->done, 0);
    for (; workers->count < plan->threads; workers->count++) {
        Worker *worker = &workers->each[workers->count];
        worker->all = workers;
        worker->run = (LoadRun){
            .shared = {.plan = plan, .owner = worker, .tag = tag, .trails = workers->trails},
            .thread = workers->count,
            .pulse = on_pulse};
        worker->schedule.run = &worker->run;
        worker->schedule.visitors = (Visitors){.shared = &worker->run.shared, .files = files};
        int status = start_worker(worker);
        if (status != 0) {
            problem_set(problem, "cannot start thread %d of %d: %s", workers->count + 1,
                        plan->threads, uv_strerror(status));
            workers_finish(workers);
            return NULL;
        }
    }
    return workers;
}

static void enter(Worker *worker) {
    schedule_enter(&worker->schedule, worker->all->role, worker->all->now);
}

void workers_enter(Workers *workers, LoadRole role) {
    workers->role = role;
    have_all_do(workers, enter);
}

static void take_tally(Worker *worker) {
    worker->tally = tally_take(&worker->run);
    worker->tally.pages_loading = worker->schedule.visitors.count;
}

static void begin_measuring(Worker *worker) {
    worker->run.shared.meters = (LoadMeters){0};
    schedule_measure(&worker->schedule, worker->all->now);
    take_tally(worker);
}

static void end_measuring(Worker *worker) {
    schedule_stop(&worker->schedule);
    take_tally(worker);
}

static void gather(Workers *workers, Task *task, LoadTally *total) {
    have_all_do(workers, task);
    for (int i = 0; i < workers->count; i++) tally_add(total, &workers->each[i].tally);
}

void workers_begin_measuring(Workers *workers, LoadTally *total) {
    gather(workers, begin_measuring, total);
}

void workers_tally(Workers *workers, LoadTally *total) {
    gather(workers, take_tally, total);
}

void workers_end_measuring(Workers *workers, LoadTally *total) {
    gather(workers, end_measuring, total);
}

static void stop(Worker *worker) {
    visitors_stop(&worker->schedule.visitors);
    load_run_stop(&worker->run);
    uv_close((uv_handle_t *)&worker->call, NULL);
}

void workers_finish(Workers *workers) {
    have_all_do(workers, stop);
    for (int i = 0; i < workers->count; i++) {
        uv_thread_join(&workers->each[i].thread);
        uv_loop_close(&workers->each[i].loop);
    }
    uv_sem_destroy(&workers->done);
    free(workers->trails);
    free(workers->each);
    free(workers);
}
