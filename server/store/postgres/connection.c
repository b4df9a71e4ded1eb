#include "server/store/postgres/connection.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "common/base/text.h"

/* For each host, from the first packet to the end of signing in. */
#define CONNECT_SECONDS "3"

/* The probes end the session of a machine that has died, and with it its locks. Every join
 * here looks a few rows up by key, and as a merge an old history would read all rounds since. */
#define SESSION_SETTINGS                                                                           \
    "SET statement_timeout = %1$d; SET lock_timeout = %1$d;"                                       \
    "SET idle_in_transaction_session_timeout = %1$d;"                                              \
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3;" \
    "SET extra_float_digits = 3; SET jit = off;"                                                   \
    "SET enable_mergejoin = off; SET enable_hashjoin = off"

void connection_hang_up(Connection *connection) {
    PQfinish(connection->handle);
    connection->handle = NULL;
    connection->open_syncs = 0;
}

static bool fail(Connection *connection, bool may_pass, const char *message) {
    char cause[sizeof(Problem)];
    text_sanitize(cause, sizeof cause, message, strcspn(message, "\n"));
    problem_set(&connection->problem, "PostgreSQL: %s", cause);
    connection->may_pass = may_pass;
    connection_hang_up(connection);
    return false;
}

bool connection_check(Connection *connection, int sent) {
    return sent || fail(connection, true, PQerrorMessage(connection->handle));
}

/* By SQLSTATE: a lost connection, an idle transaction, a standby, a deadlock, a lack of resources,
 * a lock's timeout, a statement's or a shutdown, and a failing disk. */
static bool may_pass(const char *state) {
    static const char *const PASSING[] = {"08", "25P03", "25006", "40", "53", "55P03", "57", "58"};
    for (int i = 0; state && i < COUNT_OF(PASSING); i++)
        if (strncmp(state, PASSING[i], strlen(PASSING[i])) == 0) return true;
    return !state;
}

static bool fail_with(Connection *connection, PGresult *result) {
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    fail(connection, may_pass(PQresultErrorField(result, PG_DIAG_SQLSTATE)),
         message ? message : PQresultErrorMessage(result));
    PQclear(result);
    return false;
}

static Micros monotonic_now(void) {
    return (Micros)(uv_hrtime() / 1000);
}

/* The socket is looked at before the clock, in case it is this process that was frozen. */
static bool await_result(Connection *connection) {
    PGconn *handle = connection->handle;
    Micros deadline = monotonic_now() + connection->patience + SECOND;
    for (;;) {
        int unsent = PQflush(handle);
        if (!connection_check(connection, unsent >= 0)) return false;
        if (!PQisBusy(handle)) return true;
        struct pollfd socket = {PQsocket(handle), unsent ? POLLIN | POLLOUT : POLLIN, 0};
        int ready =
            poll(&socket, 1, (int)(max_micros(deadline - monotonic_now(), 0) / MILLISECOND));
        if (ready == 0) return fail(connection, true, "it did not answer in time");
        if (ready < 0 && errno != EINTR) return fail(connection, true, strerror(errno));
        if (!connection_check(connection, PQconsumeInput(handle))) return false;
    }
}

/* `result` is NULL after each statement's. */
static bool take_result(Connection *connection, PGresult **result) {
    if (!await_result(connection)) return false;
    *result = PQgetResult(connection->handle);
    if (!*result)
        return connection_check(connection, PQstatus(connection->handle) == CONNECTION_OK);
    return PQresultStatus(*result) != PGRES_FATAL_ERROR || fail_with(connection, *result);
}

bool connection_send(Connection *connection) {
    connection->open_syncs++;
    return connection_check(connection, PQpipelineSync(connection->handle));
}

bool connection_settle(Connection *connection, PGresult **last) {
    PGresult *kept = NULL, *result;
    bool good = connection_send(connection);
    while (good && connection->open_syncs > 0 && (good = take_result(connection, &result))) {
        if (!result) continue;
        bool is_sync = PQresultStatus(result) == PGRES_PIPELINE_SYNC;
        connection->open_syncs -= is_sync;
        PQclear(is_sync ? result : kept);
        if (!is_sync) kept = result;
    }
    if (good && last)
        *last = kept;
    else
        PQclear(kept);
    return good;
}

bool connection_run_script(Connection *connection, const char *sql) {
    PGconn *handle = connection->handle;
    if (!connection_check(connection, PQexitPipelineMode(handle) && PQsendQuery(handle, sql)))
        return false;
    for (PGresult *result; take_result(connection, &result); PQclear(result))
        if (!result) return connection_check(connection, PQenterPipelineMode(handle));
    return false;
}

bool connection_is_alive(Connection *connection) {
    if (!connection->handle) return false;
    struct pollfd socket = {PQsocket(connection->handle), POLLIN, 0};
    while (poll(&socket, 1, 0) > 0)
        if (!PQconsumeInput(connection->handle)) return false;
    return PQstatus(connection->handle) == CONNECTION_OK;
}

static void ignore_notice(void *context, const char *message) {
    (void)context, (void)message;
}

/* libpq keeps to its timeout, and moves on to a URL's next host, only in its blocking call. The URL
 * overrides the options before it, and those after it override the URL. */
bool connection_dial(Connection *connection) {
    connection_hang_up(connection);
    const char *keys[] = {"fallback_application_name", "dbname", "connect_timeout",
                          "client_encoding", NULL};
    const char *values[] = {"rensa-server", connection->url, CONNECT_SECONDS, "UTF8", NULL};
    PGconn *handle = connection->handle = PQconnectdbParams(keys, values, true);
    if (!connection_check(connection,
                          PQstatus(handle) == CONNECTION_OK && PQsetnonblocking(handle, 1) == 0))
        return false;
    PQsetNoticeProcessor(handle, ignore_notice, NULL);
    const char *encoding = PQparameterStatus(handle, "server_encoding");
    if (encoding && strcmp(encoding, "UTF8") != 0 && strcmp(encoding, "SQL_ASCII") != 0)
        return fail(connection, false, "the database cannot hold every name: create it as UTF8");
    char settings[sizeof SESSION_SETTINGS + 3 * sizeof "2147483647"];
    snprintf(settings, sizeof settings, SESSION_SETTINGS,
             (int)(connection->patience / MILLISECOND));
    return connection_run_script(connection, settings);
}
