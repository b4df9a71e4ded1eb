/* `duel` and `solo`: unpaced games on arcade deals, which repeat exactly from their seed. */
#include <getopt.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "client/bot/exec_contender.h"
#include "client/bot/offline.h"
#include "common/base/parse.h"
#include "common/base/text.h"

enum { MAX_GAMES = 1000000, MAX_TIMEOUT_MS = 3600000, MAX_PAIRS = 1000, EXIT_USAGE = 2 };

#define SHARED_HELP                                                                   \
    "  --seed N                the first deal; each later one is the next (1)\n"      \
    "  --rules tsu|classic     the rule set (tsu)\n"                                  \
    "  --colours 3-5           (4)\n"                                                 \
    "  --exec-timeout MS       how long a command may take over one answer (10000)\n" \
    "  --json                  print the result as one JSON object\n"

static const char DUEL_HELP[] =
    "Usage: rensa-bot duel [FLAGS]\n\n"
    "Plays rounds between two bots, with no server and no clock, and counts the first one's "
    "wins.\n\n"
    "  --level 0-5             the first bot (3)\n"
    "  --exec COMMAND          or a program that plays over JSON lines\n"
    "  --against 0-5           its opponent (3)\n"
    "  --against-exec COMMAND  or another program\n"
    "  --rounds N              (10)\n" SHARED_HELP;

static const char SOLO_HELP[] =
    "Usage: rensa-bot solo [FLAGS]\n\n"
    "Lets one bot play alone, with no server and no clock, and gives each game's longest chain.\n\n"
    "  --level 0-5             the bot (3)\n"
    "  --exec COMMAND          or a program that plays over JSON lines\n"
    "  --games N               (10)\n"
    "  --pairs N               how long a game lasts (50)\n" SHARED_HELP;

typedef struct {
    int level;
    const char *command; /* or NULL, for the level */
    Computer computer;
    ExecContender exec;
    bool is_running;
    Contender chooser;
    int64_t moves;
    uint64_t thinking_ns, slowest_ns;
} Player;

typedef struct {
    Player players[MIN_SEATS];
    int games, pairs, seed, timeout_ms;
    Rules rules;
    bool json, help;
} Games;

typedef struct {
    const char *name, *help, *flags; /* `flags` holds the letters of those it takes */
    int players;
    bool (*play)(Games *games, Problem *problem);
} Command;

static const struct option FLAGS[] = {
    {"level", required_argument, NULL, 'l'},   {"exec", required_argument, NULL, 'e'},
    {"against", required_argument, NULL, 'a'}, {"against-exec", required_argument, NULL, 'x'},
    {"rounds", required_argument, NULL, 'r'},  {"games", required_argument, NULL, 'g'},
    {"pairs", required_argument, NULL, 'p'},   {"seed", required_argument, NULL, 's'},
    {"rules", required_argument, NULL, 'u'},   {"colours", required_argument, NULL, 'c'},
    {"json", no_argument, NULL, 'j'},          {"exec-timeout", required_argument, NULL, 't'},
    {"help", no_argument, NULL, 'h'},          {0},
};

static bool refuse_word(Problem *problem, const char *fault, const char *word) {
    char shown[NAME_SIZE];
    text_sanitize(shown, sizeof shown, word, strlen(word));
    return problem_set(problem, "%s '%s'", fault, shown);
}

static bool take_rule_set(Rules *rules, const char *name, Problem *problem) {
    for (rules->set = 0; rules->set < RULE_SET_COUNT; rules->set++)
        if (strcasecmp(rules_set(rules)->name, name) == 0) return true;
    return refuse_word(problem, "--rules must be tsu or classic, not", name);
}

static bool take_flag(Games *games, int flag, const char *value, Problem *problem) {
    Player *first = &games->players[0], *second = &games->players[1];
    switch (flag) {
    case 'l': return parse_int("--level", value, 0, MAX_LEVEL, &first->level, problem);
    case 'a': return parse_int("--against", value, 0, MAX_LEVEL, &second->level, problem);
    case 'r': return parse_int("--rounds", value, 1, MAX_GAMES, &games->games, problem);
    case 'g': return parse_int("--games", value, 1, MAX_GAMES, &games->games, problem);
    case 'p': return parse_int("--pairs", value, 1, MAX_PAIRS, &games->pairs, problem);
    case 's': return parse_int("--seed", value, 0, INT32_MAX, &games->seed, problem);
    case 'c': return parse_int("--colours", value, 3, MAX_COLOURS, &games->rules.colours, problem);
    case 't':
        return parse_int("--exec-timeout", value, 1, MAX_TIMEOUT_MS, &games->timeout_ms, problem);
    case 'u': return take_rule_set(&games->rules, value, problem);
    case 'e': first->command = value; break;
    case 'x': second->command = value; break;
    case 'j': games->json = true; break;
    default: games->help = true; break;
    }
    return true;
}

static bool take_flags(Games *games, const Command *command, int argc, char **argv,
                       Problem *problem) {
    optind = 0;
    for (int flag, at = 1; (flag = getopt_long(argc, argv, "+:h", FLAGS, NULL)) != -1;
         at = optind) {
        if (flag == ':') return refuse_word(problem, "a value must follow", argv[at]);
        if (!strchr(command->flags, flag)) return refuse_word(problem, "unknown flag", argv[at]);
        if (!take_flag(games, flag, optarg, problem)) return false;
    }
    return optind == argc || refuse_word(problem, "unexpected argument", argv[optind]);
}

static bool choose_timed(void *context, const Situation *situation, Placement *placement) {
    Player *player = context;
    uint64_t start = uv_hrtime();
    bool chose = player->chooser.choose(player->chooser.context, situation, placement);
    uint64_t taken = uv_hrtime() - start;
    player->moves++;
    player->thinking_ns += taken;
    if (taken > player->slowest_ns) player->slowest_ns = taken;
    return chose;
}

static bool start_player(Player *player, int timeout_ms, Problem *problem) {
    if (!player->command) {
        player->computer.level = player->level;
        player->chooser = computer_contender(&player->computer);
        return true;
    }
    player->is_running = exec_contender_start(&player->exec, player->command, timeout_ms);
    player->chooser = exec_contender(&player->exec);
    *problem = player->exec.problem;
    return player->is_running;
}

/* A game depends on its own seed alone, so that any one of them can be played again. */
static uint32_t prepare_game(Games *games, int number, Dealer *dealer, Contender *contenders) {
    uint32_t seed = (uint32_t)games->seed + (uint32_t)number;
    dealer_init_arcade(dealer, seed, games->rules.colours);
    for (int seat = 0; seat < MIN_SEATS; seat++) {
        Player *player = &games->players[seat];
        player->computer.random = (Random){hash_mix(seed, (uint64_t)seat << 32)};
        contenders[seat] = (Contender){choose_timed, player, player->chooser.pace};
    }
    return seed;
}

static bool explain_failure(const Games *games, uint32_t seed, Problem *problem) {
    bool first = games->players[0].exec.has_failed;
    return problem_set(problem, "%s, with seed %u: %s", first ? "--exec" : "--against-exec", seed,
                       games->players[!first].exec.problem.text);
}

static void print_json(json_t *object) {
    json_dumpf(object, stdout, JSON_COMPACT | JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(object);
}

static void print_refusals(const Player *player) {
    if (player->exec.refusals > 0) printf("refused placements: %d\n", player->exec.refusals);
}

static bool play_duel(Games *games, Problem *problem) {
    int wins = 0, losses = 0;
    for (int number = 0; number < games->games; number++) {
        Dealer dealer;
        Contender contenders[MIN_SEATS];
        uint32_t seed = prepare_game(games, number, &dealer, contenders);
        Round round;
        round_init(&round, &games->rules, MIN_SEATS, &dealer);
        if (!arena_play(&round, contenders)) return explain_failure(games, seed, problem);
        int winner = round_winner(&round);
        wins += winner == 0;
        losses += winner == 1;
        if (games->json) continue;
        const Account *accounts = round.ledger.accounts;
        printf("seed %u: %s in %d s, longest chain %d against %d\n", seed,
               winner == NO_SEAT ? "drawn" : (winner == 0 ? "won" : "lost"),
               round.ledger.tick / TICKS_PER_SECOND, accounts[0].tally.longest_chain,
               accounts[1].tally.longest_chain);
    }
    int draws = games->games - wins - losses;
    if (games->json) {
        print_json(json_pack("{si si si si}", "wins", wins, "losses", losses, "draws", draws,
                             "refusals", games->players[0].exec.refusals));
    } else {
        printf("won %d, lost %d, drawn %d\n", wins, losses, draws);
        print_refusals(&games->players[0]);
    }
    return true;
}

/* The lower of the two middle ones, where there are two. */
static int median_chain(const int games_by_chain[MAX_LINKS + 1], int games) {
    int chain = 0;
    for (int passed = games_by_chain[0]; passed * 2 < games;) passed += games_by_chain[++chain];
    return chain;
}

static bool play_solo(Games *games, Problem *problem) {
    json_t *chains = json_array();
    int games_by_chain[MAX_LINKS + 1] = {0};
    for (int number = 0; number < games->games; number++) {
        Dealer dealer;
        Contender contenders[MIN_SEATS];
        uint32_t seed = prepare_game(games, number, &dealer, contenders);
        Tally tally;
        if (!arena_play_alone(&games->rules, &dealer, contenders, games->pairs, &tally)) {
            json_decref(chains);
            return explain_failure(games, seed, problem);
        }
        json_array_append_new(chains, json_integer(tally.longest_chain));
        games_by_chain[tally.longest_chain]++;
        if (!games->json)
            printf("seed %u: longest chain %d, score %d, %d pairs\n", seed, tally.longest_chain,
                   tally.score, tally.pairs);
    }
    const Player *player = &games->players[0];
    double mean_ms = (double)player->thinking_ns / 1e6 / (double)player->moves;
    double slowest_ms = (double)player->slowest_ns / 1e6;
    int median = median_chain(games_by_chain, games->games);
    if (games->json) {
        print_json(json_pack("{so si sf sf si}", "chains", chains, "median_chain", median,
                             "ms_per_move", mean_ms, "slowest_move_ms", slowest_ms, "refusals",
                             player->exec.refusals));
    } else {
        json_decref(chains);
        printf("median chain %d; %.3f ms a move, %.3f at most\n", median, mean_ms, slowest_ms);
        print_refusals(player);
    }
    return true;
}

static int run(const Command *command, int argc, char **argv) {
    Games games = {.players = {{.level = 3}, {.level = 3}},
                   .games = 10,
                   .pairs = 50,
                   .seed = 1,
                   .timeout_ms = EXEC_DEFAULT_TIMEOUT_MS,
                   .rules = rules_default(RULES_TSU)};
    Problem problem;
    if (!take_flags(&games, command, argc, argv, &problem)) {
        fprintf(stderr, "rensa-bot %s: %s (see --help)\n", command->name, problem.text);
        return EXIT_USAGE;
    }
    if (games.help) {
        fputs(command->help, stdout);
        return EXIT_SUCCESS;
    }
    bool played = true;
    for (int seat = 0; played && seat < command->players; seat++)
        played = start_player(&games.players[seat], games.timeout_ms, &problem);
    played = played && command->play(&games, &problem);
    if (fflush(stdout) != 0) played = problem_set(&problem, "cannot print: %s", strerror(errno));
    if (!played) fprintf(stderr, "rensa-bot %s: %s\n", command->name, problem.text);
    for (int seat = 0; seat < command->players; seat++)
        if (games.players[seat].is_running) exec_contender_stop(&games.players[seat].exec);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}

int duel_command(int argc, char **argv) {
    return run(&(Command){"duel", DUEL_HELP, "leaxrsuctjh", MIN_SEATS, play_duel}, argc, argv);
}

int solo_command(int argc, char **argv) {
    return run(&(Command){"solo", SOLO_HELP, "legpsuctjh", 1, play_solo}, argc, argv);
}
