/* One session with PostgreSQL, for one thread at a time, on which nothing waits without a limit.
 * Statements are sent in a pipeline, so that any number of them cost one round trip. */
#pragma once

#include <libpq-fe.h>

#include "server/store/postgres/url.h"

typedef struct {
    char url[DATABASE_URL_SIZE];
    /* The database cancels a statement, a wait for a lock or an idle transaction after this long.
     * A frozen one cannot, so it is given up a second later. */
    Micros patience;

    PGconn *handle; /* NULL while it is closed */
    int open_syncs; /* points in the pipeline whose answer has yet to come */

    /* Of the latest failure, which has closed it. */
    Problem problem;
    bool may_pass; /* the database was away or busy, so the same work may succeed later */
} Connection;

/* Whether it is open, and has not been hung up on. This does not wait. */
bool connection_is_alive(Connection *connection);
/* Looks the host up again, since a failover may have moved it. */
bool connection_dial(Connection *connection);
/* The database rolls back any transaction. */
void connection_hang_up(Connection *connection);

/* Takes what a PQsend function has returned. */
bool connection_check(Connection *connection, int sent);
/* Sends what is in the pipeline, without waiting. */
bool connection_send(Connection *connection);
/* The same, and waits for every answer. `last` may be NULL, and otherwise gets the last statement's
 * result, for the caller to clear. */
bool connection_settle(Connection *connection, PGresult **last);
/* Runs any number of statements, with no values, once the pipeline has been settled. */
bool connection_run_script(Connection *connection, const char *sql);
