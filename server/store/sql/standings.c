#include "server/store/sql/standings.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/messages/paging.h"
#include "server/core/accounts/account.h"
#include "server/store/sql/earlier_ratings.h"

/* A run is split in two at RUN_MOST, and joins the one before it at RUN_LEAST. */
enum { RUN_SIZE = 512, RUN_MOST = 2 * RUN_SIZE, RUN_LEAST = RUN_SIZE / 4 };

typedef struct {
    double sort_key;
    char skeleton[SKELETON_SIZE];
} Key;

#define KEY_VALUES(key) SQL_REAL((key).sort_key), SQL_TEXT((key).skeleton)

typedef struct {
    Key start;
    int size;
} Run;

/* The first run starts before every player, and is never removed. */
static const Key FIRST_KEY = {-2.0 * RATING_HIGHEST, ""};

/* The best rating sorts first, and the best unsettled one after the worst settled one. */
static Key key_of(const Account *account) {
    double behind_settled = rating_is_settled(account->rating) ? 0 : 2 * RATING_HIGHEST;
    Key key = {.sort_key = behind_settled - account->rating.rating};
    TEXT_COPY(key.skeleton, account->skeleton);
    return key;
}

static Run read_run(Row *row) {
    Run run = {.start = FIRST_KEY};
    if (!row_next(row)) return run;
    run.start.sort_key = row_real(row);
    ROW_KEY(row, run.start.skeleton);
    run.size = row_int(row);
    return run;
}

static Run run_holding(Database *database, Key key) {
    Row row = database_select(database,
                              "SELECT sort_key, skeleton, size FROM standing_runs "
                              "WHERE (sort_key, skeleton) <= (?, ?) "
                              "ORDER BY sort_key DESC, skeleton DESC LIMIT 1",
                              VALUES(KEY_VALUES(key)));
    return read_run(&row);
}

/* Saves the run, and cuts runs of RUN_SIZE from its front while it is too long. */
static void put_run(Database *database, Run run) {
    for (;;) {
        int size = run.size < RUN_MOST ? run.size : RUN_SIZE;
        database_run(database,
                     "INSERT INTO standing_runs VALUES (?1, ?2, ?3) "
                     "ON CONFLICT (sort_key, skeleton) DO UPDATE SET size = ?3",
                     VALUES(KEY_VALUES(run.start), SQL_INT(size)));
        if (size == run.size) return;
        Row rest = database_select(
            database,
            "SELECT sort_key, skeleton, ?4 FROM standings WHERE (sort_key, skeleton) >= (?1, ?2) "
            "ORDER BY sort_key, skeleton LIMIT 1 OFFSET ?3",
            VALUES(KEY_VALUES(run.start), SQL_INT(size), SQL_INT(run.size - size)));
        run = read_run(&rest);
    }
}

static void insert_standing(Database *database, const Account *account) {
    Key key = key_of(account);
    database_run(database, "INSERT INTO standings VALUES (?, ?, ?)",
                 VALUES(KEY_VALUES(key), SQL_REAL(account->rating.rating)));
}

static void add(Database *database, const Account *account) {
    insert_standing(database, account);
    Key key = key_of(account);
    Run run = run_holding(database, key);
    run.size++;
    put_run(database, run);
}

static void take_out(Database *database, Key key) {
    database_run(database, "DELETE FROM standings WHERE sort_key = ? AND skeleton = ?",
                 VALUES(KEY_VALUES(key)));
    Run run = run_holding(database, key);
    run.size--;
    if (run.size <= RUN_LEAST && run.start.sort_key != FIRST_KEY.sort_key) {
        database_run(database, "DELETE FROM standing_runs WHERE sort_key = ? AND skeleton = ?",
                     VALUES(KEY_VALUES(run.start)));
        int moved = run.size;
        run = run_holding(database, key);
        run.size += moved;
    }
    put_run(database, run);
}

void standings_move(Database *database, const Account *before, const Account *after) {
    if (before->wins + before->losses > 0) take_out(database, key_of(before));
    add(database, after);
}

/* The index `leaders` has these columns, in the order of rating. So the players on one page lie
 * close together in it, while in the table they are scattered. */
#define LEADER_COLUMNS "skeleton, name, bot, rating, deviation, wins, losses"

static Account row_leader(Row *row) {
    Account account = {0};
    ROW_KEY(row, account.skeleton);
    ROW_TEXT(row, account.name);
    account.bot = row_int(row);
    account.rating.rating = row_real(row);
    account.rating.deviation = row_real(row);
    account.wins = row_int(row);
    account.losses = row_int(row);
    return account;
}

static Row select_rated_players(Database *database) {
    return database_select(database,
                           "SELECT " LEADER_COLUMNS " FROM players WHERE wins + losses > 0 "
                           "ORDER BY rating DESC, skeleton",
                           NO_VALUES);
}

static int count_standings(Database *database) {
    return (int)database_number(database, "SELECT sum(size) FROM standing_runs", NO_VALUES);
}

static uint64_t hash_of(const Key *key) {
    uint8_t seed[crypto_shorthash_KEYBYTES] = {0};
    double sort_key = key->sort_key + 0.0; /* so that the two zeros are one */
    memcpy(seed, &sort_key, sizeof sort_key);
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)key->skeleton, strlen(key->skeleton), seed);
    return hash;
}

/* Sums of hashes are compared, which takes two queries in all instead of one for each player. */
bool standings_match_players(Database *database) {
    int count = 0;
    uint64_t difference = 0;
    for (Row row = select_rated_players(database); row_next(&row); count++) {
        Account account = row_leader(&row);
        Key key = key_of(&account);
        difference += hash_of(&key);
    }
    Row row = database_select(database, "SELECT sort_key, skeleton FROM standings", NO_VALUES);
    while (row_next(&row)) {
        Key key = {.sort_key = row_real(&row)};
        ROW_KEY(&row, key.skeleton);
        difference -= hash_of(&key);
    }
    return difference == 0 && count == count_standings(database);
}

void standings_repair(Database *database) {
    if (standings_match_players(database)) return;
    database_script(database, "DELETE FROM standings; DELETE FROM standing_runs");
    Run all = {.start = FIRST_KEY};
    for (Row row = select_rated_players(database); row_next(&row); all.size++) {
        Account account = row_leader(&row);
        insert_standing(database, &account);
    }
    put_run(database, all);
}

/* The run that holds the standing at `index`, which becomes an index within that run. */
static Run find_run(Database *database, int *index) {
    Row row = database_select(
        database, "SELECT size FROM standing_runs ORDER BY sort_key, skeleton", NO_VALUES);
    int passed = 0;
    for (int size; row_next(&row) && (size = row_int(&row)) <= *index; passed++) *index -= size;
    row = database_select(database,
                          "SELECT sort_key, skeleton, size FROM standing_runs "
                          "ORDER BY sort_key, skeleton LIMIT 1 OFFSET ?",
                          VALUES(SQL_INT(passed)));
    return read_run(&row);
}

static Leader leader_of(const Account *account, int rank) {
    Leader leader = {.rank = rank,
                     .flags = account_flags(account),
                     .rating = account_rating(account),
                     .deviation = (int32_t)lround(account->rating.deviation),
                     .wins = account->wins,
                     .losses = account->losses};
    TEXT_COPY(leader.name, account->name);
    return leader;
}

/* Up to `count` rows for row_leader, from the standing at `index`. */
static Row select_standings(Database *database, int index, int count) {
    Run run = find_run(database, &index);
    return database_select(
        database,
        "SELECT " LEADER_COLUMNS " FROM (SELECT * FROM standings "
        "  WHERE (sort_key, skeleton) >= (?, ?) ORDER BY sort_key, skeleton LIMIT ? OFFSET ?) "
        "AS page " DIALECT("CROSS JOIN players INDEXED BY leaders",
                           "JOIN players") " "
                                           "USING (rating, skeleton) "
                                           "WHERE wins + losses > 0 ORDER BY sort_key, skeleton",
        VALUES(KEY_VALUES(run.start), SQL_INT(count), SQL_INT(index)));
}

void standings_read_page(Database *database, LeaderList *list) {
    PageSpan span = page_nearest(count_standings(database), list->page);
    list->page = span.page;
    list->pages = span.pages;
    Row row = select_standings(database, span.first, PAGE_ITEMS);
    for (list->count = 0; row_next(&row); list->count++) {
        Account account = row_leader(&row);
        list->leaders[list->count] = leader_of(&account, span.first + list->count + 1);
    }
}

static int compare_standings(const void *one, const void *other) {
    Key first = key_of(one), second = key_of(other);
    if (first.sort_key != second.sort_key) return first.sort_key < second.sort_key ? -1 : 1;
    return strcmp(first.skeleton, second.skeleton);
}

/* Consecutive standings. */
typedef struct {
    Account *accounts;
    int count;
    int ahead; /* how many standings come before the first */
} Stretch;

/* The stretch has room for `spare` more. */
static Stretch read_stretch(Database *database, int index, int count, int spare) {
    Stretch stretch = {allocate((size_t)(count + spare) * sizeof(Account)), .ahead = index};
    for (Row row = select_standings(database, index, count); row_next(&row);)
        stretch.accounts[stretch.count++] = row_leader(&row);
    return stretch;
}

static int compare_skeletons(const void *one, const void *other) {
    return strcmp(((const Account *)one)->skeleton, ((const Account *)other)->skeleton);
}

/* Moves each of the `moved` players back to the place that the public knows, and returns how many
 * had none. Those who were behind the stretch go to its end, so its last few places are not
 * true ones. */
static int undo_moves(Database *database, Stretch *stretch, Account *moved, int moved_count,
                      int64_t now) {
    bool starts_at_top = stretch->ahead == 0;
    Account first = stretch->accounts[0];
    qsort(moved, (size_t)moved_count, sizeof *moved, compare_skeletons);
    int kept = 0, newcomers = 0;
    for (const Account *account = stretch->accounts; account < stretch->accounts + stretch->count;
         account++)
        if (!bsearch(account, moved, (size_t)moved_count, sizeof *moved, compare_skeletons))
            stretch->accounts[kept++] = *account;
    for (Account *account = moved; account < moved + moved_count; account++) {
        if (compare_standings(account, &first) < 0) stretch->ahead--;
        earlier_ratings_restore(database, account, now);
        if (account->wins + account->losses == 0)
            newcomers++;
        else if (!starts_at_top && compare_standings(account, &first) < 0)
            stretch->ahead++;
        else
            stretch->accounts[kept++] = *account;
    }
    stretch->count = kept;
    qsort(stretch->accounts, (size_t)kept, sizeof(Account), compare_standings);
    return newcomers;
}

/* Undoing one player's move shifts any other by at most one place. So it is enough to read that
 * many more standings on each side of the page. */
void standings_read_public_page(Database *database, LeaderList *list, int64_t now) {
    Buffer moved = {0};
    earlier_ratings_list_players(database, now, &moved);
    int margin = (int)(moved.size / sizeof(Account)), total = count_standings(database);
    int ahead = min_int(list->page, page_count(total, PAGE_ITEMS)) * PAGE_ITEMS;
    int start = max_int(min_int(ahead - margin, total - 1), 0);
    Stretch stretch = read_stretch(database, start, PAGE_ITEMS + 2 * margin, margin);
    if (margin > 0) total -= undo_moves(database, &stretch, (void *)moved.data, margin, now);

    list->pages = page_count(total, PAGE_ITEMS);
    list->count = 0;
    for (int i = max_int(ahead - stretch.ahead, 0); i < stretch.count && list->count < PAGE_ITEMS;
         i++)
        list->leaders[list->count++] = leader_of(&stretch.accounts[i], stretch.ahead + i + 1);
    free(stretch.accounts);
    buffer_free(&moved);
}
