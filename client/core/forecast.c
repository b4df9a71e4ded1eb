#include "client/core/forecast.h"

#include <string.h>

/* For each seat: two chains of the greatest length, with room for its drops and its death. */
enum { MAX_SCHEDULED = MAX_SEATS * 3 * MAX_LINKS };

typedef struct {
    int seat;
    Entry entry;
} Scheduled;

static Scheduled *items_of(const Forecast *forecast) {
    return (Scheduled *)(void *)forecast->schedule.data;
}

static size_t count_of(const Forecast *forecast) {
    return forecast->schedule.size / sizeof(Scheduled);
}

void forecast_start(Forecast *forecast, const OwnState *state, Tick tick) {
    Ledger *ledger = &forecast->settled;
    ledger_init(ledger, state->balance_count);
    ledger->tick = ledger->busy_tick = tick;
    for (int seat = 0; seat < ledger->seats; seat++) {
        const Balance *balance = &state->balances[seat];
        SeatLedger *own = &ledger->seat_ledgers[seat];
        own->ready = balance->ready;
        own->death_tick = balance->death_tick;
        ledger->alive -= balance->death_tick != NO_TICK;
        memcpy(own->waiting, balance->waiting, (size_t)balance->sender_count * sizeof(Parcel));
    }
    forecast->schedule.size = 0;
    for (int i = 0; i < state->entry_count; i++)
        forecast_add(forecast, state->board.seat, state->entries[i]);
}

void forecast_free(Forecast *forecast) {
    buffer_free(&forecast->schedule);
}

bool forecast_add(Forecast *forecast, int seat, Entry entry) {
    size_t place = count_of(forecast);
    if (entry.tick < forecast->settled.tick || place == MAX_SCHEDULED) return false;
    Scheduled added = {seat, entry};
    buffer_append(&forecast->schedule, &added, sizeof added);
    Scheduled *items = items_of(forecast);
    for (; place > 0 && items[place - 1].entry.tick > entry.tick; place--)
        items[place] = items[place - 1];
    items[place] = added;
    return true;
}

bool forecast_add_death(Forecast *forecast, int seat, Tick tick) {
    Scheduled *items = items_of(forecast);
    size_t kept = 0;
    for (size_t i = 0; i < count_of(forecast); i++)
        if (items[i].seat != seat || items[i].entry.tick < tick) items[kept++] = items[i];
    forecast->schedule.size = kept * sizeof *items;
    return forecast_add(forecast, seat, (Entry){.kind = ENTRY_DEATH, .tick = tick});
}

/* Returns how many scheduled entries it used. */
static size_t play(const Forecast *forecast, const Rules *rules, Tick until, Ledger *ledger) {
    const Scheduled *items = items_of(forecast);
    size_t used = 0;
    for (; used < count_of(forecast) && items[used].entry.tick < until; used++) {
        const Scheduled *item = &items[used];
        ledger_advance(ledger, rules, item->entry.tick);
        if (ledger->alive >= MIN_SEATS &&
            ledger->seat_ledgers[item->seat].entry_count < LEDGER_ENTRIES)
            ledger_post(ledger, item->seat, item->entry);
    }
    ledger_advance(ledger, rules, until);
    return used;
}

void forecast_settle(Forecast *forecast, const Rules *rules, Tick until) {
    size_t used = play(forecast, rules, until, &forecast->settled);
    buffer_consume(&forecast->schedule, used * sizeof(Scheduled));
}

void forecast_at(const Forecast *forecast, const Rules *rules, Tick tick, Ledger *ledger) {
    const Ledger *settled = &forecast->settled;
    memcpy(ledger, settled,
           offsetof(Ledger, seat_ledgers) + (size_t)settled->seats * sizeof(SeatLedger));
    play(forecast, rules, tick, ledger);
}

ChainRest forecast_chain_rest(const Forecast *forecast, int seat, Tick tick) {
    ChainRest rest = {0};
    const Scheduled *items = items_of(forecast);
    for (size_t i = 0; i < count_of(forecast); i++) {
        const Entry *entry = &items[i].entry;
        if (items[i].seat != seat || entry->kind != ENTRY_ATTACK || entry->tick < tick) continue;
        rest.links++;
        rest.attack += entry->amount;
    }
    return rest;
}
