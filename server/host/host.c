#include "server/host/host.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/io/ticker.h"
#include "server/admin/socket.h"
#include "server/host/credentials.h"
#include "server/host/gateway.h"
#include "server/host/invite.h"
#include "server/host/member.h"
#include "server/host/metrics.h"
#include "server/host/relay.h"
#include "server/host/shared_events.h"
#include "server/host/signals.h"
#include "server/host/timetable.h"
#include "server/store/data_folder.h"
#include "server/store/postgres/backend.h"
#include "server/store/postgres/leases.h"
#include "server/store/sqlite/backend.h"
#include "server/store/sqlite/database_file.h"
#include "server/store/store.h"
#include "server/web/api/api.h"
#include "server/web/monitor.h"
#include "server/web/pages.h"

/* How long a stop waits for the last saves, so that a disk that hangs cannot hold it up. */
static const Micros STORE_PATIENCE = 5 * SECOND;

typedef struct {
    const Config *config;
    Limits limits; /* the configuration's, fitted to the descriptors */
    uv_loop_t loop;
    uv_prepare_t before_poll;
    Log *log;
    Signals signals;
    Network *network;
    Timetable timetable;
    Gateway gateway;
    Credentials credentials;
    Buffer shared_key;     /* the database's, until the certificate is made */
    StoreBackend *backend; /* the store's */
    Store *store;
    FleetMember member; /* it has a link only with a database */
    Relay relay;
    SharedEvents *shared_events; /* NULL outside a fleet */
    Server *server;
    Api *api; /* NULL with the web off */
    AdminSocket *admin;
    Monitor *monitor;
    Address invited;
    char link_base[BASE_URL_SIZE]; /* empty with the web off */
    bool has_started, has_announced, draining, is_fenced;
    Completion suspension; /* set once `admin suspend` has asked */
    int unsaved_rooms;
} Host;

static void submit_job(void *context, Job *job) {
    store_submit(((Host *)context)->store, job);
}

static void complete_job(void *context, Job *job) {
    Host *host = context;
    if (host->member.link) member_note_job(&host->member, job);
    server_complete_job(host->server, job, clock_now());
}

static void report_outage(void *context, const Problem *cause) {
    Host *host = context;
    server_note_outage(host->server, cause != NULL, clock_now());
    if (cause)
        LOG(host->log, LEVEL_ERROR, "database_away", TEXT_DETAIL("cause", cause->text),
            TEXT_DETAIL("advice", "matches go on, and their results wait in this process"));
    else
        LOG(host->log, LEVEL_INFO, "database_back",
            NUMBER_DETAIL("waiting_jobs", store_queue_depth(host->store)));
}

static void publish_report(void *context, const SetReport *report) {
    const Host *host = context;
    if (host->shared_events)
        shared_events_report(host->shared_events, report);
    else if (host->api)
        api_report(host->api, report);
}

static void fill_random(void *context, void *bytes, size_t size) {
    (void)context;
    randombytes_buf(bytes, size);
}

static void write_event(void *context, const Event *event) {
    log_event(((Host *)context)->log, event);
}

static int64_t unix_seconds(void *context) {
    (void)context;
    return time(NULL);
}

static Micros busy_time(void *context) {
    return timetable_busy_time(&((const Host *)context)->timetable);
}

static bool is_draining(void *context) {
    return ((Host *)context)->draining;
}

static bool is_ready(void *context) {
    return ((Host *)context)->has_announced;
}

static void write_metrics(void *context, Buffer *out) {
    Host *host = context;
    Gateway *gateway = &host->gateway;
    Metrics metrics = {.core = server_metrics(host->server),
                       .tick_work_us = &host->timetable.tick_work_us,
                       .max_connections = host->limits.connections,
                       .store_queue = store_queue_depth(host->store),
                       .database_is_away = server_is_in_outage(host->server),
                       .draining = host->draining,
                       .web_connections = http_server_count(site_http(gateway->site)),
                       .reads = gateway->reads,
                       .handshakes = gateway->handshakes,
                       .log_lines_dropped = log_dropped(host->log)};
    memcpy(metrics.gateway_refusals, gateway->refusals, sizeof gateway->refusals);
    metrics_format(&metrics, out);
}

static void on_due(void *context) {
    Host *host = context;
    server_run(host->server, clock_now());
    if (host->member.link) member_send_news(&host->member, host->draining);
}

static void explain_unsaved_rooms(const Host *host, Problem *problem) {
    problem_set(problem,
                "the %s did not take %d of the rooms, so their sets go on from the last score "
                "that was saved",
                host->config->database[0] ? "database" : "disk", host->unsaved_rooms);
}

/* A start that fails must leave the rooms that it took up for the next one. */
static void stop_core(Host *host) {
    bool suspends = host->suspension.call || !host->has_started || host->is_fenced;
    (suspends ? server_suspend : server_stop)(host->server, clock_now());
    if (host->store && !store_close(host->store, STORE_PATIENCE))
        LOG(host->log, LEVEL_ERROR, "not_saved",
            TEXT_DETAIL("cause", "the disk is not answering, so the last results may be lost"));
    if (host->shared_events) shared_events_flush(host->shared_events);
    if (host->relay.member) relay_close(&host->relay);
    if (host->member.link) member_close(&host->member, STORE_PATIENCE);
    host->unsaved_rooms = server_unsaved_rooms(host->server);
    server_destroy(host->server);
}

/* By now the port and the data folder are free, so whoever asked can start the next server. */
static void answer_suspension(Host *host) {
    Problem failure;
    explain_unsaved_rooms(host, &failure);
    LOG(host->log, LEVEL_INFO, "suspended", NUMBER_DETAIL("unsaved_rooms", host->unsaved_rooms));
    host->suspension.call(host->suspension.context, host->unsaved_rooms > 0 ? &failure : NULL);
}

/* Closes whatever was opened. The loop then ends by itself. */
static void shut_down(Host *host) {
    uv_close((uv_handle_t *)&host->before_poll, NULL);
    signals_close(&host->signals);
    timetable_close(&host->timetable);
    gateway_stop_listening(&host->gateway);
    host->credentials.listener = NULL;
    if (host->monitor) monitor_close(host->monitor);
    if (host->admin) admin_socket_remove(host->admin);
    if (host->server) stop_core(host);
    if (host->suspension.call) answer_suspension(host);
    if (host->admin) admin_socket_close(host->admin);
    /* The site closes last, so that the event feed tells of the sets that the stop has ended. */
    if (host->shared_events) shared_events_close(host->shared_events);
    if (host->api) api_flush(host->api);
    gateway_close(&host->gateway);
    if (host->api) api_close(host->api);
    network_close(host->network);
}

/* False once it is time to stop. */
static bool obey_signals(Host *host) {
    Signals *signals = &host->signals;
    if (signals->wants_reload && credentials_reload(&host->credentials, &host->loop))
        signals->wants_reload = false;
    if (signals->order == ORDER_DRAIN && !host->draining) {
        host->draining = true;
        server_drain(host->server, clock_now());
        if (host->member.link) member_send_news(&host->member, true);
        if (!server_is_drained(host->server))
            LOG(host->log, LEVEL_INFO, "waiting_for_sets",
                NUMBER_DETAIL("seconds_at_most", host->limits.drain_seconds),
                TEXT_DETAIL("advice", "a second signal stops at once"));
    }
    return signals->order != ORDER_STOP && !(host->draining && server_is_drained(host->server));
}

static bool has_lost_lease(Host *host) {
    host->is_fenced = host->member.link && member_is_fenced(&host->member);
    if (host->is_fenced)
        LOG(host->log, LEVEL_ERROR, "lease_lost",
            TEXT_DETAIL("cause", "it was frozen or cut off from the database for too long, or "
                                 "another server started on an image of its data folder"));
    return host->is_fenced;
}

static void announce(Host *host);

/* Any read may move the core's deadline, so it is asked for once before each poll. No other
 * callback is running at this point, which also makes it the safe place to shut down. */
static void on_before_poll(uv_prepare_t *handle) {
    Host *host = OWNER_OF(handle, Host, before_poll);
    timetable_run_if_due(&host->timetable, host->server);
    if (has_lost_lease(host) || host->suspension.call || !obey_signals(host)) {
        shut_down(host);
        return;
    }
    bool has_backlog =
        host->member.link && member_deliver(&host->member, server_deadline(host->server));
    if (!host->has_announced && membership_is_ready(host->server)) announce(host);
    timetable_plan(&host->timetable, host->server, host->gateway.reads, has_backlog);
}

static bool open_monitor(Host *host, Problem *problem) {
    if (!host->config->http.is_set) return true;
    MonitorOptions options = {host->config->http.address, host, is_draining, is_ready,
                              write_metrics};
    host->monitor = monitor_open(&host->loop, &options, problem);
    return host->monitor != NULL;
}

static void restore_account(void *server, const Account *account) {
    server_restore_account(server, account);
}

static void restore_sanction(void *server, const Sanction *sanction) {
    server_restore_sanction(server, sanction);
}

static void restore_room(void *server, const char *id, Bytes state) {
    server_restore_room(server, id, state);
}

static void restore_organiser(void *server, const OrganiserRecord *organiser) {
    server_restore_organiser(server, organiser);
}

static void restore_tournament(void *server, const Journal *journal) {
    server_restore_tournament(server, journal);
}

static StoreBackend *open_backend(Host *host, Problem *problem) {
    const Config *config = host->config;
    int64_t replay_limit_bytes = config->replay_megabytes * MEGABYTE;
    if (!config->database[0]) return sqlite_backend_open(config->data, replay_limit_bytes, problem);
    PostgresOptions options = {.url = config->database,
                               .replay_limit_bytes = replay_limit_bytes,
                               .folder = config->data,
                               .key = &host->shared_key};
    return certificate_new_key(options.key, problem) ? postgres_backend_open(&options, problem)
                                                     : NULL;
}

/* In a fleet, rooms and tournaments come through the link, to the one server that claims them. */
static bool open_store(Host *host, Problem *problem) {
    const char *url = host->config->database;
    if (!(host->backend = open_backend(host, problem))) return false;
    host->store = store_start(&host->loop, host->backend,
                              &(StoreOptions){host, complete_job, report_outage}, problem);
    StoreLoader loader = {host->server, restore_account,   restore_sanction,
                          restore_room, restore_organiser, restore_tournament};
    if (url[0]) loader = (StoreLoader){host->server, restore_account, .sanction = restore_sanction};
    return host->store &&
           (!url[0] ||
            member_open(&host->member, &host->loop, url, host->server, host->log, problem)) &&
           store_load(host->store, &loader, problem);
}

static const TournamentRelay *relay_of(const Host *host) {
    return host->member.link ? &host->relay.interface : NULL;
}

static bool open_core(Host *host, Problem *problem) {
    const Config *config = host->config;
    ServerHost callbacks = {.context = host,
                            .send = gateway_send,
                            .close = gateway_close_link,
                            .submit = submit_job,
                            .random = fill_random,
                            .log = write_event,
                            .unix_seconds = unix_seconds,
                            .link_base = host->link_base,
                            .report = publish_report,
                            .busy_time = busy_time,
                            .expect_send = gateway_expect_send};
    host->server = host->gateway.server = server_create(&host->limits, &callbacks, clock_now());
    if (!open_store(host, problem)) return false;
    if (host->member.link) relay_open(&host->relay, &host->loop, &host->member);
    AdminOptions moderating = {.folder = config->data,
                               .server = host->server,
                               .suspension = &host->suspension,
                               .invite = &host->invited,
                               .link_base = host->link_base,
                               .relay = relay_of(host)};
    host->admin = admin_socket_open(&host->loop, &moderating, problem);
    return host->admin != NULL;
}

static void open_api(Host *host) {
    ApiOptions options = {.server = host->server,
                          .site = host->gateway.site,
                          .replays_per_minute = host->limits.replay_downloads_per_minute,
                          .relay = relay_of(host)};
    host->api = api_create(host->network, &options);
}

static void choose_addresses(Host *host) {
    const Config *config = host->config;
    const Certificate *certificate = &host->credentials.current;
    host->invited = invite_choose(&config->public_address, listener_address(host->gateway.listener),
                                  certificate);
    BaseUrl url = invite_choose_link(config, &host->invited, certificate);
    if (config->web) base_url_format(&url, host->link_base);
}

static bool join_fleet(Host *host, Problem *problem) {
    const Config *config = host->config;
    if (!member_join(&host->member, config->data, problem)) return false;
    postgres_backend_set_epoch(host->backend, member_epoch(&host->member));
    char endpoint[ENDPOINT_SIZE];
    address_format(&host->invited, endpoint);
    ServerPlace place;
    TEXT_COPY(place.address, endpoint);
    TEXT_COPY(place.link, host->link_base);
    if (config->web && config->own_url.is_set) base_url_format(&config->own_url.url, place.link);
    member_begin(&host->member, &place);
    return true;
}

/* The ports come first, so that a server that cannot have them makes no data folder. */
static bool open_all(Host *host, Problem *problem) {
    const Config *config = host->config;
    if (!gateway_open(&host->gateway, host->network, config, &host->limits, host->log, problem) ||
        !open_monitor(host, problem) || !open_core(host, problem) ||
        !credentials_open(&host->credentials, config, host->log, host->gateway.listener,
                          buffer_bytes(&host->shared_key), problem))
        return false;
    choose_addresses(host);
    return !host->member.link || join_fleet(host, problem);
}

static void announce_link(Host *host) {
    printf("link %s\n", host->link_base);
    if (!pages_have_game(&EMBEDDED_ASSETS))
        LOG(host->log, LEVEL_WARNING, "built_without_browser_client",
            TEXT_DETAIL("advice", "install clang, lld and wasi-libc, and build again"));
}

static void log_database(Host *host) {
    Buffer shown = {0};
    postgres_url_show(host->config->database, &shown);
    LOG(host->log, LEVEL_INFO, "database_opened", TEXT_DETAIL("database", (char *)shown.data));
    buffer_free(&shown);
    if (database_file_exists(host->config->data))
        LOG(host->log, LEVEL_WARNING, "data_folder_has_records",
            TEXT_DETAIL("advice", DATABASE_FILE " is not read or kept up: move it away once "
                                                "rensa-server migrate has copied it"));
}

static void announce(Host *host) {
    const Config *config = host->config;
    const Address *listening = listener_address(host->gateway.listener);
    Address invited = host->invited;
    host->has_announced = true;
    char endpoint[ENDPOINT_SIZE], http[ENDPOINT_SIZE], invite[INVITE_SIZE];
    address_format(listening, endpoint);
    address_format_invite(&invited, invite);
    printf("listening on %s\ninvite %s\n", endpoint, invite);
    if (host->monitor) {
        address_format(monitor_address(host->monitor), http);
        printf("http on %s\n", http);
    }
    if (config->web) announce_link(host);
    fflush(stdout);

    LOG(host->log, LEVEL_INFO, "started", TEXT_DETAIL("version", RENSA_VERSION),
        TEXT_DETAIL("listen", endpoint), TEXT_DETAIL("data", config->data));
    if (config->database[0]) log_database(host);
    const ServerMetrics *held = server_metrics(host->server);
    if (held->rooms > 0)
        LOG(host->log, LEVEL_INFO, "rooms_taken_up", NUMBER_DETAIL("rooms", held->rooms),
            NUMBER_DETAIL("sets", held->sets), NUMBER_DETAIL("players", held->players));
    if (!config->public_address.is_set && invite_host_is_local(invited.host))
        LOG(host->log, LEVEL_INFO, "invite_is_local",
            TEXT_DETAIL("advice", "for players beyond this network, forward the port and set "
                                  "--public-address"));
    if (invited.pin[0] && !host->credentials.current.self_signed)
        LOG(host->log, LEVEL_WARNING, "certificate_not_for_invite",
            TEXT_DETAIL("host", invited.host),
            TEXT_DETAIL("advice", "the invite pins its key, which a renewal may change: set "
                                  "--public-address to a name that it is for"));
    config_log_strays(environ, host->log);
}

bool host_run(const Config *config, bool exit_with_stdin, Problem *problem) {
    Host host = {.config = config, .limits = config->limits};
    if (sodium_init() < 0) return problem_set(problem, "there is no source of random numbers");
    int error = uv_loop_init(&host.loop);
    if (error) return problem_set(problem, "cannot start: %s", uv_strerror(error));

    signals_block();
    host.log = log_open(STDERR_FILENO,
                        &(LogOptions){(LogFormat)config->log_format, (Level)config->log_level,
                                      config->log_lines_per_minute});
    signals_open(&host.signals, &host.loop, exit_with_stdin);
    uv_prepare_init(&host.loop, &host.before_poll);
    host.network = network_create(&host.loop);
    timetable_open(&host.timetable, host.network, on_due, &host);
    bool opened = host.has_started = open_all(&host, problem);
    certificate_forget_key(&host.shared_key);
    if (opened) {
        host.gateway.certificate = &host.credentials.current;
        if (config->web) open_api(&host);
        if (host.member.link)
            host.shared_events = shared_events_open(host.network, &host.member,
                                                    host.api ? api_events(host.api) : NULL);
        else
            announce(&host);
        uv_prepare_start(&host.before_poll, on_before_poll);
        signals_unblock();
    } else {
        shut_down(&host);
    }
    uv_run(&host.loop, UV_RUN_DEFAULT);

    credentials_free(&host.credentials);
    uv_loop_close(&host.loop);
    if (opened) log_event(host.log, &(Event){.level = LEVEL_INFO, .name = "stopped"});
    log_close(host.log);
    if (host.is_fenced) return problem_set(problem, LEASE_LOST);
    if (!host.suspension.call || host.unsaved_rooms == 0) return opened;
    explain_unsaved_rooms(&host, problem);
    return false;
}
