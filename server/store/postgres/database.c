#include "server/store/postgres/database.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/list.h"
#include "server/store/postgres/rows.h"

#define LOCK_SPACE "1380864833" /* "RNSA": the first half of each lock's key */

enum { STATEMENTS_MAX = 192, NUMBER_SIZE = 32 };
/* libpq sends by itself at 8 KB, and the database times a transaction out only after a sync. So
 * one is sent sooner, lest a process that freezes there keep its locks. */
enum { SYNC_BYTES = 4096, STATEMENT_OVERHEAD_BYTES = 64 };
enum { UNANSWERED_BYTES_MAX = 1024 * 1024 };

typedef struct {
    const char *sql;
    char name[sizeof "s-2147483648"];
    enum { NOT_PREPARED, PREPARED, ONLY_FOR_SQLITE } state;
    Rows rows;
} Statement;

typedef struct {
    Database database;
    Connection connection;
    Purpose purpose;
    bool is_new_session, has_answered;
    size_t unsynced_bytes, unanswered_bytes;
    int statement_count;
    Statement statements[STATEMENTS_MAX];
} Postgres;

static Postgres *postgres_of(const Database *database) {
    return OWNER_OF(database, Postgres, database);
}

static bool check(Postgres *postgres, bool succeeded) {
    if (succeeded) return true;
    postgres->database.failed = true;
    postgres->database.problem = postgres->connection.problem;
    return false;
}

static bool settle(Postgres *postgres, PGresult **last) {
    if (postgres->database.failed) return false;
    if (postgres->unanswered_bytes == 0) return true;
    postgres->unsynced_bytes = postgres->unanswered_bytes = 0;
    postgres->has_answered = true;
    return check(postgres, connection_settle(&postgres->connection, last));
}

static Statement *statement_for(Postgres *postgres, const char *sql) {
    for (int i = 0; i < postgres->statement_count; i++)
        if (postgres->statements[i].sql == sql) return &postgres->statements[i];
    assert(postgres->statement_count < STATEMENTS_MAX);
    Statement *statement = &postgres->statements[postgres->statement_count];
    *statement = (Statement){.sql = sql};
    snprintf(statement->name, sizeof statement->name, "s%d", postgres->statement_count++);
    return statement;
}

/* The type of a null is left for the database to infer. */
static bool prepare(Postgres *postgres, Statement *statement, Values values) {
    Oid types[DATABASE_VALUES_MAX];
    for (int i = 0; i < values.count; i++) types[i] = type_of_kind(values.items[i].kind);
    char *text = dialect_translate(DIALECT_POSTGRES, statement->sql);
    statement->state = text[0] ? PREPARED : ONLY_FOR_SQLITE;
    int sent = !text[0] || PQsendPrepare(postgres->connection.handle, statement->name, text,
                                         values.count, types);
    free(text);
    return check(postgres, connection_check(&postgres->connection, sent));
}

/* PostgreSQL refuses text that is not UTF-8, where a key such as that should just match nothing. */
static char *copy_as_utf8(const char *text) {
    size_t size = strlen(text);
    uint8_t *copy = memcpy(allocate(size + 1), text, size + 1);
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t length =
            utf8proc_iterate(copy + at, (utf8proc_ssize_t)(size - at), &character);
        if (length <= 0) copy[at] = '?';
        at += length > 0 ? (size_t)length : 1;
    }
    return (char *)copy;
}

/* NULL for a null, and for bytes, which are sent as they are. The caller frees it. */
static char *text_of(const Value *value) {
    if (value->kind == VALUE_TEXT) return copy_as_utf8(value->text);
    if (value->kind != VALUE_INT && value->kind != VALUE_REAL) return NULL;
    char *text = allocate(NUMBER_SIZE);
    if (value->kind == VALUE_INT)
        snprintf(text, NUMBER_SIZE, "%" PRId64, value->integer);
    else
        snprintf(text, NUMBER_SIZE, "%.17g", value->real);
    return text;
}

static bool execute(Postgres *postgres, const Statement *statement, Values values) {
    char *texts[DATABASE_VALUES_MAX];
    const char *data[DATABASE_VALUES_MAX] = {0};
    int sizes[DATABASE_VALUES_MAX] = {0}, is_binary[DATABASE_VALUES_MAX] = {0};
    size_t bytes = STATEMENT_OVERHEAD_BYTES;
    for (int i = 0; i < values.count; i++) {
        const Value *value = &values.items[i];
        texts[i] = text_of(value);
        is_binary[i] = value->kind == VALUE_BYTES;
        data[i] = is_binary[i] ? (const char *)value->bytes.data : texts[i];
        sizes[i] = (int)(is_binary[i] ? value->bytes.size : texts[i] ? strlen(texts[i]) : 0);
        bytes += (size_t)sizes[i] + sizeof(int64_t);
    }
    postgres->unsynced_bytes += bytes;
    postgres->unanswered_bytes += bytes;
    int sent = PQsendQueryPrepared(postgres->connection.handle, statement->name, values.count, data,
                                   sizes, is_binary, 0);
    for (int i = 0; i < values.count; i++) free(texts[i]);
    return check(postgres, connection_check(&postgres->connection, sent));
}

/* NULL unless it is now in the pipeline. */
static Statement *enqueue(Postgres *postgres, const char *sql, Values values) {
    assert(values.count <= DATABASE_VALUES_MAX);
    Statement *statement = statement_for(postgres, sql);
    if (statement->state == NOT_PREPARED && !prepare(postgres, statement, values)) return NULL;
    return statement->state == PREPARED && execute(postgres, statement, values) ? statement : NULL;
}

static void run(Database *database, const char *sql, Values values) {
    Postgres *postgres = postgres_of(database);
    if (!enqueue(postgres, sql, values)) return;
    if (postgres->unanswered_bytes > UNANSWERED_BYTES_MAX) {
        settle(postgres, NULL);
    } else if (postgres->unsynced_bytes > SYNC_BYTES) {
        postgres->unsynced_bytes = 0;
        check(postgres, connection_send(&postgres->connection));
    }
}

static void *select_rows(Database *database, const char *sql, Values values) {
    Statement *statement = enqueue(postgres_of(database), sql, values);
    if (!statement) return NULL;
    rows_clear(&statement->rows);
    return settle(postgres_of(database), &statement->rows.result) ? &statement->rows : NULL;
}

static int64_t select_number(Database *database, const char *sql, Values values) {
    Row row = database_select(database, sql, values);
    return row_next(&row) ? row_int64(&row) : 0;
}

static void run_script(Database *database, const char *sql) {
    Postgres *postgres = postgres_of(database);
    if (settle(postgres, NULL)) check(postgres, connection_run_script(&postgres->connection, sql));
}

/* A write sees what others commit while it waits for a lock, whatever the database's default. */
static void begin(Database *database, Purpose purpose) {
    Postgres *postgres = postgres_of(database);
    postgres->purpose = purpose;
    postgres->has_answered = postgres->connection.may_pass = false;
    postgres->unsynced_bytes = postgres->unanswered_bytes = 0;
    postgres->is_new_session = !connection_is_alive(&postgres->connection);
    if (postgres->is_new_session) {
        postgres->statement_count = 0;
        if (!check(postgres, connection_dial(&postgres->connection))) return;
    }
    if (purpose == WRITING) run(database, "BEGIN ISOLATION LEVEL READ COMMITTED", NO_VALUES);
    if (purpose == READING)
        run(database, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", NO_VALUES);
}

/* A commit is sent only once its transaction is known to have begun. Otherwise one that was given
 * up could still arrive whole, after the writes that followed it. */
static void end(Database *database) {
    Postgres *postgres = postgres_of(database);
    if (postgres->purpose == WRITING && !postgres->has_answered) settle(postgres, NULL);
    if (postgres->purpose != SETTING_UP) database_run(database, "COMMIT", NO_VALUES);
    if (!settle(postgres, NULL)) connection_hang_up(&postgres->connection);
    for (int i = 0; i < postgres->statement_count; i++) rows_clear(&postgres->statements[i].rows);
}

static void close_database(Database *database) {
    Postgres *postgres = postgres_of(database);
    for (int i = 0; i < postgres->statement_count; i++) rows_clear(&postgres->statements[i].rows);
    connection_hang_up(&postgres->connection);
    free(postgres);
}

static const Driver DRIVER = {begin, end,           close_database, select_rows,
                              run,   select_number, select_number,  run_script};

Database *postgres_database(const char *url, Micros patience) {
    Postgres *postgres = allocate(sizeof *postgres);
    postgres->database = (Database){.driver = &DRIVER, .reader = &POSTGRES_ROW_READER};
    TEXT_COPY(postgres->connection.url, url);
    postgres->connection.patience = patience;
    return &postgres->database;
}

bool postgres_failure_may_pass(const Database *database) {
    return postgres_of(database)->connection.may_pass;
}

Connection *postgres_connection(Database *database) {
    return &postgres_of(database)->connection;
}

bool postgres_session_is_new(const Database *database) {
    return postgres_of(database)->is_new_session;
}

void postgres_lock(Database *database, PostgresLock lock) {
    database_run(database, "SELECT pg_advisory_xact_lock(" LOCK_SPACE ", CAST(? AS INT))",
                 VALUES(SQL_INT(lock)));
}

bool postgres_try_lock(Database *database, PostgresLock lock) {
    return database_number(database,
                           "SELECT pg_try_advisory_xact_lock(" LOCK_SPACE ", CAST(? AS INT))",
                           VALUES(SQL_INT(lock)));
}
