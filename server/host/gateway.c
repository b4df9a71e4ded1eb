#include "server/host/gateway.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/io/descriptors.h"
#include "common/io/ticker.h"
#include "protocol/messages/message.h"
#include "server/core/membership.h"

/* For the loop, the store, the admin socket and /metrics, which players must never crowd out. */
enum { RESERVED_DESCRIPTORS = 80, FEWEST_SOCKETS = 8 };

typedef struct {
    Gateway *gateway;
    Stream *stream;
    ConnectionId id;
} GameConnection;

void gateway_send(void *context, void *link, Bytes bytes) {
    (void)context;
    stream_send(link, bytes);
}

void gateway_expect_send(void *context, void *link) {
    (void)context;
    stream_prefetch(link);
}

void gateway_close_link(void *context, void *link) {
    (void)context;
    free(stream_context(link));
    stream_close(link);
}

static void on_received(void *context, Bytes bytes) {
    GameConnection *game = context;
    Footprint *footprint = stream_footprint(game->stream);
    *footprint = (Footprint){0};
    footprint_add(footprint, game, sizeof *game);
    server_trace(game->gateway->server, game->id, footprint);
    game->gateway->reads++;
    server_receive(game->gateway->server, game->id, bytes, clock_now());
}

static void on_closed(void *context, const char *cause, bool final) {
    (void) final;
    GameConnection *game = context;
    LOG(game->gateway->log, LEVEL_DEBUG, "link_ended", TEXT_DETAIL("cause", cause));
    server_disconnect(game->gateway->server, game->id, clock_now());
    free(game);
}

static void admit_player(void *context, Stream *stream, const Caller *caller) {
    static const StreamHandlers HANDLERS = {.received = on_received, .closed = on_closed};
    Gateway *gateway = context;
    Peer peer = {.loopback = caller->origin.loopback};
    TEXT_COPY(peer.address, caller->origin.address);
    TEXT_COPY(peer.network, caller->origin.network);
    GameConnection *game = allocate(sizeof *game);
    *game = (GameConnection){.gateway = gateway, .stream = stream};
    stream_set_handlers(stream, &HANDLERS, game);
    ConnectionId id = server_connect(gateway->server, stream, &peer, clock_now());
    if (id.generation == 0) return; /* the core has closed it already */
    game->id = id;
    if (caller->secure) server_secure(gateway->server, id);
}

static void on_identified(void *context, Stream *stream, const Caller *caller, Speaks speaks) {
    Gateway *gateway = context;
    if (speaks == SPEAKS_HTTP)
        http_server_adopt(site_http(gateway->site), stream, caller);
    else
        admit_player(gateway, stream, caller);
}

/* A browser opens spare connections ahead of need. If one held a refusal, the browser would take it
 * for the answer to its next request, so an address that is loading pages is sent none. */
static void on_dropping(void *context, Stream *stream, const Caller *caller, DropCause cause) {
    Gateway *gateway = context;
    if (cause == DROP_POOL_CLOSED || http_server_is_serving(site_http(gateway->site), caller))
        return;
    bool is_late = cause == DROP_EXPIRED;
    ErrorCode code = is_late ? ERROR_TIMED_OUT : ERROR_SERVER_FULL;
    stream_send(stream, buffer_bytes(is_late ? &gateway->late_refusal : &gateway->full_refusal));
    gateway->refusals[code]++;
    LOG(gateway->log, LEVEL_INFO, "connection_closed",
        TEXT_DETAIL("address", caller->origin.address),
        TEXT_DETAIL("cause", error_code_text(code)));
}

static void on_bad_proxy_header(void *context, const Caller *proxy) {
    LOG(((Gateway *)context)->log, LEVEL_WARNING, "bad_proxy_header",
        TEXT_DETAIL("address", proxy->origin.address));
}

static void on_secured(void *context) {
    ((Gateway *)context)->handshakes++;
}

static bool is_own_name(void *context, const char *host) {
    const Gateway *gateway = context;
    const Config *config = gateway->config;
    char machine[UV_MAXHOSTNAMESIZE] = "";
    uv_os_gethostname(machine, &(size_t){sizeof machine});
    return strcasecmp(host, machine) == 0 || strcmp(host, config->listen.address.host) == 0 ||
           (config->public_address.is_set &&
            strcmp(host, config->public_address.address.host) == 0) ||
           (config->own_url.is_set && strcmp(host, config->own_url.url.address.host) == 0) ||
           (config->certificate[0] && certificate_is_for(gateway->certificate, host));
}

static void on_accepted(void *context, Stream *stream, const Origin *origin) {
    arrivals_add(((Gateway *)context)->arrivals, stream, origin);
}

/* Page loads and silent connections use only the sockets that players leave free. */
static bool make_room(void *context) {
    Gateway *gateway = context;
    HttpServer *http = site_http(gateway->site);
    return http_server_count(http) > arrivals_count(gateway->arrivals)
               ? http_server_drop_oldest(http)
               : arrivals_drop_oldest(gateway->arrivals);
}

static void on_refused(void *context, const Origin *origin) {
    Gateway *gateway = context;
    gateway->refusals[ERROR_SERVER_FULL]++;
    LOG(gateway->log, LEVEL_WARNING, "out_of_descriptors", TEXT_DETAIL("address", origin->address));
}

/* Returns how many sockets there may be. A few are kept beyond `limits->connections`, for
 * connections that are waiting to be told that the server is full. */
static int fit_to_descriptors(Limits *limits, Log *log) {
    int descriptors = descriptors_raise_limit();
    int sockets = max_int(descriptors - RESERVED_DESCRIPTORS, FEWEST_SOCKETS);
    int spare = min_int(MAX_WAITING_CONNECTIONS + 1, sockets / 4), connections = sockets - spare;
    /* One socket is always left for a new connection, which may be a player returning to a seat. */
    limits->waiting_connections = spare - 1;
    if (limits->connections > connections)
        LOG(log, LEVEL_WARNING, "few_descriptors", NUMBER_DETAIL("descriptors", descriptors),
            NUMBER_DETAIL("max_connections", connections),
            TEXT_DETAIL("advice", "for more players, raise the hard limit: see ulimit -Hn"));
    if (limits->connections == 0 || limits->connections > connections)
        limits->connections = connections;
    int beside_players = spare + SITE_CONNECTIONS + RESERVED_DESCRIPTORS;
    descriptors_make_room(min_int(descriptors, limits->connections + beside_players));
    return sockets;
}

static void encode_refusal(Buffer *out, ErrorCode code, const char *text) {
    Refusal refusal = {.fatal = true};
    TEXT_COPY(refusal.code, error_code_text(code));
    TEXT_COPY(refusal.text, text);
    encode_error(out, &refusal);
}

static bool is_fleet_origin(void *context, const char *origin) {
    return membership_has_origin(((const Gateway *)context)->server, origin);
}

static Site *create_site(Gateway *gateway, Network *network) {
    const Config *config = gateway->config;
    SiteOptions options = {.enabled = config->web,
                           .allow_plain = config->limits.allow_plain,
                           .callers = &gateway->callers,
                           .assets = &EMBEDDED_ASSETS,
                           .public_url = config->public_url.is_set ? &config->public_url.url : NULL,
                           .log = gateway->log,
                           .context = gateway,
                           .is_own_name = is_own_name,
                           .is_fleet_origin = config->database[0] ? is_fleet_origin : NULL,
                           .player_arrived = admit_player};
    return site_create(network, &options);
}

/* There is room for every player to come back at once, as they do after a restart. */
static Arrivals *create_arrivals(Gateway *gateway, Network *network, const Limits *limits) {
    int per_address = limits->connections_per_address;
    int most = max_int(limits->connections, SITE_CONNECTIONS);
    ArrivalOptions options = {
        .context = gateway,
        .callers = &gateway->callers,
        .seconds = limits->hello_seconds,
        .most = most,
        .most_per_address = per_address ? max_int(per_address, SITE_CONNECTIONS_PER_ADDRESS) : most,
        .identified = on_identified,
        .dropping = on_dropping,
        .bad_proxy_header = on_bad_proxy_header,
        .secured = on_secured};
    return arrivals_create(network, &options);
}

bool gateway_open(Gateway *gateway, Network *network, const Config *config, Limits *limits,
                  Log *log, Problem *problem) {
    *gateway = (Gateway){.config = config,
                         .log = log,
                         .callers = {.trusted_proxies = config->trusted_proxies,
                                     .limit_loopback = limits->limit_loopback}};
    randombytes_buf(gateway->callers.group_key, sizeof gateway->callers.group_key);
    encode_refusal(&gateway->full_refusal, ERROR_SERVER_FULL,
                   "The server is full. Try again later.");
    encode_refusal(&gateway->late_refusal, ERROR_TIMED_OUT, "No hello came in time.");
    ListenerOptions options = {.address = config->listen.address,
                               .context = gateway,
                               .accepted = on_accepted,
                               .most_sockets = fit_to_descriptors(limits, log),
                               .make_room = make_room,
                               .refusal = buffer_bytes(&gateway->full_refusal),
                               .refused = on_refused};
    gateway->site = create_site(gateway, network);
    gateway->arrivals = create_arrivals(gateway, network, limits);
    gateway->listener = listener_open(network, &options, problem);
    return gateway->listener != NULL;
}

void gateway_stop_listening(Gateway *gateway) {
    if (gateway->listener) listener_close(gateway->listener);
    gateway->listener = NULL;
}

void gateway_close(Gateway *gateway) {
    arrivals_close(gateway->arrivals);
    site_close(gateway->site);
    buffer_free(&gateway->full_refusal);
    buffer_free(&gateway->late_refusal);
}
