#include "tests/fuzz/text_database.h"

#include "server/store/sql/driver.h"
#include "server/store/sql/tournaments.h"
#include "tests/fuzz/fuzz.h"

enum { COLUMNS = 16 };

typedef struct {
    Bytes columns[COLUMNS];
    char *unread; /* NULL for a statement whose one row is already in `columns` */
    int number;
    bool is_done;
} Statement;

typedef struct {
    Database database;
    Statement tournament, lines;
} TextDatabase;

static void *select_rows(Database *database, const char *sql, UNUSED Values values) {
    TextDatabase *text = OWNER_OF(database, TextDatabase, database);
    return strstr(sql, "FROM tournament_lines") ? &text->lines
           : strstr(sql, "FROM tournaments")    ? &text->tournament
                                                : NULL;
}

static bool next_row(UNUSED Database *database, void *context) {
    Statement *statement = context;
    if (statement->is_done) return false;
    char *line = strsep(&statement->unread, "\n");
    statement->is_done = !statement->unread;
    statement->number++;
    if (!line) return true;
    for (int i = 1; i < COLUMNS; i++) {
        const char *field = line ? strsep(&line, "\t") : "";
        statement->columns[i] = (Bytes){(const uint8_t *)field, strlen(field)};
    }
    return true;
}

static Bytes bytes_at(void *statement, int column) {
    REQUIRE(column < COLUMNS);
    return ((Statement *)statement)->columns[column];
}

static ValueKind kind_at(void *statement, int column) {
    return bytes_at(statement, column).size > 0 ? VALUE_TEXT : VALUE_NULL;
}

static int64_t integer_at(void *statement, int column) {
    return column == 0 ? ((Statement *)statement)->number - 1
                       : strtoll((const char *)bytes_at(statement, column).data, NULL, 10);
}

void load_tournament_from_text(const char *id, Bytes plan, Bytes rows, const StoreLoader *loader) {
    static const Driver DRIVER = {.select = select_rows};
    static const RowReader READER = {next_row, kind_at, integer_at, .bytes = bytes_at};
    char *lines = copy_of(rows, 1);
    TextDatabase text = {.database = {&DRIVER, &READER},
                         .tournament.columns = {{(const uint8_t *)id, strlen(id)}, plan},
                         .lines.unread = lines};
    tournaments_load(&text.database, loader);
    free(lines);
}
