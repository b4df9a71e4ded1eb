/* The stand-ins of command_check.c for a load run and a league, whose headers clash with the
 * server's. */
#include "client/bot/load/stages.h"
#include "client/bot/offline/league.h"
#include "tests/fuzz/command_check.h"

WRAPPED(league_play);
WRAPPED(load_measure);

LoadOutcome __wrap_load_measure(const LoadPlan *plan, UNUSED LoadReport *report,
                                UNUSED Timeline *timeline, Problem *problem) {
    REQUIRE(plan->players % MIN_SEATS == 0 && plan->threads >= 1 && plan->seconds >= 1);
    REQUIRE(plan->players > 0 || plan->spectators == 0);
    refuse(problem);
    return LOAD_FAILED;
}

bool __wrap_league_play(League *league, UNUSED const LeagueHost *host, Problem *problem) {
    REQUIRE(league->table.count >= MIN_SEATS && league->table.count <= MAX_LEAGUE_BOTS);
    for (const LeagueBot *one = league->bots; one < league->bots + league->table.count; one++) {
        REQUIRE(one->bot.level >= 0 && one->bot.level <= MAX_LEVEL);
        REQUIRE(one->bot.name[0] && is_printable(one->bot.name));
        for (const LeagueBot *other = league->bots; other < one; other++)
            REQUIRE(strcmp(one->bot.name, other->bot.name) != 0);
    }
    return refuse(problem);
}
