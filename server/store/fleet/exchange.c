#include "server/store/fleet/exchange.h"

#include "common/io/ticker.h"
#include "server/store/postgres/changes.h"
#include "server/store/postgres/database.h"
#include "server/store/postgres/leases.h"
#include "server/store/postgres/owned_rooms.h"
#include "server/store/sql/tournaments.h"

enum { ROOMS_A_CLAIM = 128 };
static const Micros LEFTOVER_TIME = 2 * SECOND, PRUNING_PERIOD = 10 * SECOND;

/* What one moment of the database calls for. */
typedef struct {
    bool has_late, has_expired, tournaments_are_free;
    Micros longest_wait; /* of a room, or -1 */
} Outlook;

static Database *begin(Exchange *exchange, Purpose purpose) {
    database_begin(exchange->database, purpose);
    if (postgres_session_is_new(exchange->database)) {
        exchange->is_listening = false;
        exchange->connected_since = NEVER;
    }
    return exchange->database;
}

static void notify(Database *database) {
    database_run(database, "NOTIFY " LETTERS_CHANNEL, NO_VALUES);
}

bool exchange_open(Exchange *exchange, const char *url, Problem *problem) {
    *exchange = (Exchange){.database = postgres_database(url, PATIENCE_IN_PLAY), .claim_number = 1};
    list_init(&exchange->deliveries);
    Database *database = begin(exchange, SETTING_UP);
    exchange->last_change = database_number(database, SELECT_LAST_CHANGE, NO_VALUES);
    return database_end(database, problem);
}

void exchange_close(Exchange *exchange) {
    delivery_free_all(&exchange->deliveries);
    database_close(exchange->database);
}

/* After a gap the whole machine may have stood still, and every other server with it. */
static void renew_in(Exchange *exchange, Database *database) {
    Micros sent_at = clock_now();
    exchange->is_fenced |= leases_renew_finds_none(database, exchange->epoch);
    if (database_has_failed(database)) return;
    Micros now = clock_now();
    if (exchange->connected_since == NEVER || now - exchange->heard_at > LATE_TIME)
        exchange->connected_since = now;
    exchange->renewed_at = sent_at;
    exchange->heard_at = now;
}

static bool renewal_is_due(const Exchange *exchange) {
    return clock_now() - exchange->renewed_at >= RENEWAL_PERIOD;
}

bool exchange_renew(Exchange *exchange, Problem *problem) {
    Database *database = begin(exchange, SETTING_UP);
    if (!exchange->is_listening) database_run(database, "LISTEN " LETTERS_CHANNEL, NO_VALUES);
    if (!exchange->is_listening || renewal_is_due(exchange)) renew_in(exchange, database);
    return exchange->is_listening = database_end(database, problem);
}

bool exchange_post(Exchange *exchange, const Letter *letter, int64_t serial, Problem *problem) {
    letters_post(begin(exchange, SETTING_UP), letter, serial);
    return database_end(exchange->database, problem);
}

bool exchange_wake_others(Exchange *exchange, Problem *problem) {
    notify(begin(exchange, SETTING_UP));
    return database_end(exchange->database, problem);
}

/* A claim is delivered whole or not at all. */
typedef struct {
    Exchange *exchange;
    ListNode tournaments, rooms;
} Haul;

static void haul_room(void *context, const char *id, Bytes state) {
    Delivery *delivery = delivery_add(&((Haul *)context)->rooms, DELIVERY_ROOM, state);
    TEXT_COPY(delivery->room_id, id);
}

static void haul_organiser(void *context, const OrganiserRecord *organiser) {
    Haul *haul = context;
    delivery_add(&haul->tournaments, DELIVERY_ORGANISER, (Bytes){0})->organiser = *organiser;
}

/* All the journals together may take longer to read than a lease lasts. */
static void haul_journal(void *context, const Journal *journal) {
    Haul *haul = context;
    Bytes lines = {(const uint8_t *)journal->lines, (size_t)journal->count * sizeof(JournalLine)};
    Delivery *delivery = delivery_add(&haul->tournaments, DELIVERY_JOURNAL, lines);
    delivery->journal = *journal;
    delivery->journal.lines = (const JournalLine *)(const void *)delivery->bytes.data;
    if (renewal_is_due(haul->exchange)) renew_in(haul->exchange, haul->exchange->database);
}

static void deliver_haul(Haul *haul) {
    bool has_live_tournament = false;
    Delivery *last = NULL;
    for (ListNode *node;
         (node = list_take(&haul->tournaments)) || (node = list_take(&haul->rooms));) {
        last = OWNER_OF(node, Delivery, node);
        has_live_tournament |= last->kind == DELIVERY_JOURNAL && !last->journal.is_over;
        last->needs_next = has_live_tournament;
        list_append(&haul->exchange->deliveries, node);
    }
    if (last) last->needs_next = false;
}

/* It ends the open transaction, which has locked the server's own row. So an earlier try whose
 * answer was lost has ended too, and what that one claimed is found under the same number. */
static bool claim(Exchange *exchange, int most_rooms, bool wants_tournaments, Problem *problem) {
    Database *database = exchange->database;
    Haul haul = {.exchange = exchange};
    list_init(&haul.tournaments);
    list_init(&haul.rooms);
    StoreLoader loader = {&haul, .room = haul_room, .organiser = haul_organiser,
                          .tournament = haul_journal};
    RoomClaim ours = {exchange->epoch, exchange->claim_number};
    exchange->is_claiming = true;

    if (wants_tournaments) leases_take_tournaments(database, ours.epoch);
    bool gains_tournaments =
        !exchange->has_tournaments && leases_have_tournaments(database, ours.epoch);
    if (gains_tournaments) owned_rooms_claim(database, ours, true, INT32_MAX);
    owned_rooms_claim(database, ours, false, most_rooms);
    owned_rooms_load(database, ours, &loader);
    notify(database);
    bool is_whole = database_end(database, problem);
    if (is_whole && gains_tournaments) {
        tournaments_load(begin(exchange, SETTING_UP), &loader);
        is_whole = database_end(database, problem);
    }
    if (is_whole) {
        deliver_haul(&haul);
        exchange->claim_number++;
        exchange->is_claiming = false;
        exchange->has_tournaments |= gains_tournaments;
    }
    delivery_free_all(&haul.tournaments);
    delivery_free_all(&haul.rooms);
    return is_whole;
}

bool exchange_join(Exchange *exchange, const char *folder_id, Problem *problem) {
    Database *database = begin(exchange, WRITING);
    exchange->epoch = leases_begin(database, folder_id);
    exchange->last_letter = database_number(database, SELECT_LAST_LETTER, NO_VALUES);
    return claim(exchange, INT32_MAX, true, problem);
}

static void deliver_letter(void *deliveries, const Letter *letter) {
    Delivery *delivery = delivery_add(deliveries, DELIVERY_LETTER, letter->body);
    delivery->letter = *letter;
    delivery->letter.body = buffer_bytes(&delivery->bytes);
}

static void deliver_gap(void *deliveries) {
    delivery_add(deliveries, DELIVERY_GAP, (Bytes){0});
}

static void deliver_account(void *deliveries, const Account *account) {
    delivery_add(deliveries, DELIVERY_ACCOUNT, (Bytes){0})->account = *account;
}

static void deliver_sanction(void *deliveries, const Sanction *sanction, bool is_in_force) {
    DeliveryKind kind = is_in_force ? DELIVERY_SANCTION : DELIVERY_LIFTING;
    delivery_add(deliveries, kind, (Bytes){0})->sanction = *sanction;
}

/* False while there are more letters to read. */
static bool read_on(Exchange *exchange, Database *database) {
    Row row = database_select(database, "SELECT (" SELECT_LAST_LETTER "), (" SELECT_LAST_CHANGE ")",
                              NO_VALUES);
    if (!row_next(&row)) return false;
    int64_t newest_letter = row_int64(&row), newest_change = row_int64(&row);
    ListNode *deliveries = &exchange->deliveries;
    /* The numbers go back only if a failover has lost commits. */
    if (newest_change < exchange->last_change) exchange->last_change = 0;
    if (newest_change > exchange->last_change)
        changes_read(database, &exchange->last_change,
                     &(ChangeReader){deliveries, deliver_account, deliver_sanction});
    letters_read(database, &exchange->last_letter, newest_letter,
                 &(LetterReader){deliveries, exchange->epoch, deliver_letter, deliver_gap});
    exchange->is_urgent =
        exchange->last_change < newest_change || exchange->last_letter < newest_letter;
    return exchange->last_letter == newest_letter;
}

/* A roster goes only with every letter that came before it. Otherwise a server's last words would
 * be heard after it had gone. */
static bool look(Exchange *exchange, Outlook *outlook, Problem *problem) {
    Database *database = begin(exchange, READING);
    bool has_caught_up = read_on(exchange, database);
    Buffer roster = {0};
    *outlook =
        (Outlook){.has_expired = leases_read(database, &roster), .tournaments_are_free = true};
    outlook->longest_wait = owned_rooms_longest_wait(database);
    RosterRow *rows = (RosterRow *)(void *)roster.data;
    for (size_t i = 0; i < roster.size / sizeof *rows; i++) {
        outlook->has_late |= rows[i].is_late;
        outlook->tournaments_are_free &= !rows[i].has_tournaments;
        if (rows[i].epoch == exchange->epoch) rows[i].has_tournaments = exchange->has_tournaments;
    }
    bool is_read = database_end(database, problem);
    if (is_read && has_caught_up)
        delivery_add(&exchange->deliveries, DELIVERY_ROSTER, buffer_bytes(&roster));
    buffer_free(&roster);
    return is_read;
}

/* An outage lets every lease run out, so the others are given a whole lease to renew theirs. */
static bool keep_house(Exchange *exchange, const Outlook *outlook, Problem *problem) {
    Micros now = clock_now();
    if (now - exchange->connected_since < LEASE_TIME ||
        (!outlook->has_expired && now - exchange->pruned_at < PRUNING_PERIOD))
        return true;
    exchange->pruned_at = now;
    Database *database = begin(exchange, WRITING);
    renew_in(exchange, database);
    if (outlook->has_expired && exchange->connected_since <= now - LEASE_TIME) {
        leases_reap(database);
        notify(database);
    }
    letters_prune(database);
    return database_end(database, problem);
}

bool exchange_read(Exchange *exchange, Appetite appetite, Problem *problem) {
    Outlook outlook;
    if (!look(exchange, &outlook, problem) || !keep_house(exchange, &outlook, problem))
        return false;
    bool takes = appetite != TAKES_NOTHING;
    bool wants_tournaments = takes && outlook.tournaments_are_free;
    bool wants_rooms = takes && outlook.longest_wait >= (appetite == TAKES_ALL ? 0 : LEFTOVER_TIME);
    exchange->is_urgent |=
        outlook.has_late || wants_tournaments || (takes && outlook.longest_wait >= 0);
    if (!wants_rooms && !wants_tournaments && !exchange->is_claiming) return true;
    renew_in(exchange, begin(exchange, WRITING));
    return claim(exchange, wants_rooms ? ROOMS_A_CLAIM : 0, wants_tournaments, problem);
}

bool exchange_leave(Exchange *exchange, Problem *problem) {
    Database *database = begin(exchange, WRITING);
    leases_end(database, exchange->epoch);
    letters_prune(database);
    notify(database);
    return database_end(database, problem);
}

bool exchange_take_wake_up(Exchange *exchange) {
    Connection *connection = postgres_connection(exchange->database);
    if (!connection->handle) return false;
    if (!connection_is_alive(connection)) {
        connection_hang_up(connection);
        return true;
    }
    bool is_woken = false;
    for (PGnotify *notice; (notice = PQnotifies(connection->handle)); PQfreemem(notice))
        is_woken |= notice->be_pid != PQbackendPID(connection->handle);
    return is_woken;
}

int exchange_descriptor(const Exchange *exchange) {
    return PQsocket(postgres_connection(exchange->database)->handle);
}
