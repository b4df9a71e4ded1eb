#include "client/bot/load/run.h"

#include <stdlib.h>
#include <time.h>

static Micros thread_cpu_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * SECOND + time.tv_nsec / 1000;
}

/* Lag beyond the CPU time used since the last pulse is time in which the thread was kept waiting.
 */
static void meter_own_lag(LoadRun *run) {
    LoadMeters *meters = &run->shared.meters;
    Micros lag = run->shared.now - run->pulse_alarm.due, used = thread_cpu_time() - run->pulse_cpu;
    histogram_add(&meters->own_lag, lag);
    run->pulse_cpu += used;
    meters->thread_cpu += used;
    if (lag <= HARMLESS_OWN_LAG) return;
    meters->behind += lag;
    meters->held_up += max_micros(lag - used, 0);
}

static void pulse(LoadRun *run) {
    run->shared.now = clock_now();
    meter_own_lag(run);
    load_context_wake_at(&run->shared, &run->pulse_alarm, run->shared.now + PULSE_INTERVAL);
    run->pulse(run->shared.owner);
}

/* False if the run has been stopped. */
static bool ring_alarms(LoadRun *run) {
    TimerWheel *wheel = &run->shared.wheel;
    wheel_turn(wheel, clock_now());
    for (Alarm *alarm; (alarm = wheel_take(wheel));) {
        const Alarm *next = wheel_peek(wheel);
        if (next && next != &run->pulse_alarm)
            load_client_prefetch(OWNER_OF(next, LoadClient, alarm));
        if (alarm == &run->pulse_alarm)
            pulse(run);
        else
            load_client_run(OWNER_OF(alarm, LoadClient, alarm));
        if (!run->shared.ticker) return false;
    }
    return true;
}

static void on_due(void *context) {
    LoadRun *run = context;
    /* ticker_deadline stays in the past meanwhile, so the ticker is set only afterwards. */
    if (!ring_alarms(run)) return;
    run->shared.ticker_deadline = wheel_deadline(&run->shared.wheel);
    ticker_set(run->shared.ticker, run->shared.ticker_deadline);
}

static void on_beat(void *context) {
    ring_alarms(context);
}

/* The number of the first client that goes to `thread`. The players of a duel stay together. */
static int first_of(const LoadPlan *plan, LoadRole role, int thread) {
    int together = role == ROLE_PLAYER ? MIN_SEATS : 1;
    return plan_count(plan, role) / together * thread / plan->threads * together;
}

static void add_clients(LoadRun *run, LoadRole role, int first, int end) {
    run->counts[role] = end - first;
    run->clients[role] = allocate((size_t)run->counts[role] * sizeof(LoadClient));
    MixDeal deal = {0};
    for (int number = 0; number < end; number++) {
        Transport transport = mix_next(&run->shared.plan->mix, &deal);
        if (number < first) continue;
        run->clients[role][number - first] = (LoadClient){.shared = &run->shared,
                                                          .role = role,
                                                          .number = number,
                                                          .transport = transport,
                                                          .alarm.due = NEVER};
    }
}

static void add_bots(LoadRun *run) {
    const LoadPlan *plan = run->shared.plan;
    for (LoadRole role = 0; role < ROLE_MONITOR; role++)
        add_clients(run, role, first_of(plan, role, run->thread),
                    first_of(plan, role, run->thread + 1));
    run->players = allocate((size_t)run->counts[ROLE_PLAYER] * sizeof(LoadPlayer));
    for (int index = 0; index < run->counts[ROLE_PLAYER]; index++) {
        LoadClient *bot = &run->clients[ROLE_PLAYER][index];
        int duel = bot->number / MIN_SEATS;
        bot->player = &run->players[index];
        bot->player->shared = &run->shared;
        bot->player->opponent = &run->players[index ^ 1];
        if (duel < plan_watched_duels(plan)) bot->player->trail = &run->shared.trails[duel];
    }
    run->feeds = allocate((size_t)run->counts[ROLE_SPECTATOR] * sizeof(FeedMeter));
    for (int index = 0; index < run->counts[ROLE_SPECTATOR]; index++)
        run->clients[ROLE_SPECTATOR][index].feed = &run->feeds[index];
}

void load_run_start(LoadRun *run, uv_loop_t *loop) {
    if (run->thread == MONITOR_THREAD)
        add_clients(run, ROLE_MONITOR, 0, 1);
    else
        add_bots(run);

    run->pulse_cpu = thread_cpu_time();
    run->shared.now = clock_now();
    uint64_t seed = hash_mix(run->shared.plan->seed, (uint64_t)run->thread);
    run->shared.random = (Random){hash_mix((uint64_t)run->shared.now, seed)};
    run->shared.network = network_create(loop);
    unpacker_init(&run->shared.unpacker, REPORT_VALUES);
    wheel_init(&run->shared.wheel, run->shared.now);
    run->shared.ticker = ticker_create(loop, on_due, run);
    if (run->counts[ROLE_PLAYER] + run->counts[ROLE_SPECTATOR] >= FEWEST_BOTS_FOR_A_BEAT)
        run->beat = beat_start(run->shared.network, run->thread == 0, on_beat, run);
    run->shared.ticker_deadline = run->beat ? 0 : NEVER; /* no alarm is before 0, so none sets it */
    load_context_wake_at(&run->shared, &run->pulse_alarm, run->shared.now);
}

void load_run_stop(LoadRun *run) {
    for (int role = ROLE_COUNT - 1; role >= 0; role--)
        for (int number = 0; number < run->counts[role]; number++)
            load_client_stop(&run->clients[role][number]);
    ticker_close(run->shared.ticker);
    if (run->beat) beat_stop(run->beat);
    run->shared.ticker = NULL;
    network_close(run->shared.network);
}

void load_run_free(LoadRun *run) {
    for (int role = 0; role < ROLE_COUNT; role++) free(run->clients[role]);
    free(run->players);
    free(run->feeds);
    unpacker_free(&run->shared.unpacker);
    buffer_free(&run->shared.arrived);
    buffer_free(&run->shared.departing);
}

bool load_run_ask_stats(LoadRun *run) {
    LoadClient *monitor = run->clients[ROLE_MONITOR];
    if (!monitor->client || !client_request(monitor->client, MESSAGE_ASK_STATS, &(Nothing){0}))
        return false;
    monitor->stats_awaited++;
    load_client_run(monitor);
    return true;
}
