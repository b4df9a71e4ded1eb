#include "common/ai/tactics.h"

enum {
    HARMLESS_PIECES = 5, /* less than a row seldom covers a chain's trigger for long */
    RUINOUS_PIECES = 12, /* this much buries a chain, so it is better fired short */
    KILL_MARGIN = 6,
    /* An opponent is taken to place a pair this fast, and to add a link with so many. */
    FASTEST_TURN_TICKS = 50,
    PAIRS_A_LINK = 2,
    PAIR_SOONER_MERIT = 1 << 24, /* more than any attack */
};

/* Why a chain is worth firing. A later reason outranks an earlier one. */
typedef enum { NO_REASON, LONG_ENOUGH, LAST_CHANCE, COUNTER, KILL } Reason;

typedef struct {
    Reason reason;
    int merit; /* among shots with one reason */
    Placement first;
} Shot;

typedef struct {
    const Position *position;
    int wanted_links;
    Shot best;
} Hunt;

static int attack_of(const Position *position, int score, int bonus) {
    return ledger_scale_attack(score / position->target + bonus, position->opponent_count + 1);
}

/* What an opponent could offset with a chain of bare groups, given `ticks` to lengthen it. */
static int best_answer(const Position *position, const Defence *defence, int ticks) {
    const Rules *rules = position->rules;
    if (!rules_set(rules)->offset) return 0;
    int pairs = 1 + ticks / FASTEST_TURN_TICKS, score = 0;
    int links = min_int(defence->links + 1 + pairs / PAIRS_A_LINK,
                        (defence->puyos + 2 * pairs) / rules->pop_size);
    for (int link = 1; link <= links; link++)
        score += chain_link_score(rules, link, rules->pop_size, 0);
    return attack_of(position, score, 0);
}

static bool kills(const Position *position, int sent, int ticks) {
    if (position->sight < SEES_KILLS) return false;
    for (int i = 0; i < position->opponent_count; i++) {
        const Defence *defence = &position->defences[i];
        if (sent < defence->room + KILL_MARGIN + best_answer(position, defence, ticks))
            return false;
    }
    return position->opponent_count > 0;
}

/* The best counter leaves most: garbage sent on, and a chain still to fire. */
static int counter_merit(const Position *position, const Field *after, int excess) {
    Heights heights = stack_heights(after);
    return excess + attack_of(position, judge_potential(after, &heights, position->rules).score, 0);
}

/* `pairs` are placed to set `chain` off. */
static Shot weigh(const Hunt *hunt, const Field *after, Chain chain, int pairs) {
    const Position *position = hunt->position;
    int attack = attack_of(position, chain.score, position->bonus);
    int excess = attack - position->incoming;
    int promptness = attack - pairs * PAIR_SOONER_MERIT;
    bool offsets = rules_set(position->rules)->offset;
    bool is_threatened = position->sight >= SEES_THREATS && position->incoming > HARMLESS_PIECES;
    if (is_threatened && pairs > position->safe_pairs) return (Shot){.reason = NO_REASON};

    if (kills(position, offsets ? excess : attack, chain.ticks + pairs * position->turn_ticks))
        return (Shot){KILL, .merit = promptness};
    if (is_threatened && position->safe_pairs <= position->known_pairs) {
        if (offsets && excess >= -HARMLESS_PIECES)
            return (Shot){COUNTER, .merit = counter_merit(position, after, excess)};
        if (position->incoming >= RUINOUS_PIECES && chain.links > 1)
            return (Shot){LAST_CHANCE, .merit = attack};
    }
    if (chain.links >= hunt->wanted_links && (!is_threatened || excess >= 0))
        return (Shot){LONG_ENOUGH, .merit = promptness};
    return (Shot){.reason = NO_REASON};
}

/* Whether garbage could reach the spawn before the pair after the first `placed` comes. */
static bool is_exposed(const Position *position, const Field *field, int placed) {
    int falling = placed >= position->safe_pairs ? position->incoming : 0;
    return min_int(falling, MAX_DROP_PIECES) >= stack_lethal_pieces(field);
}

/* Tries every way to place the known pairs after the first `placed`, each up to its first pop. */
static void hunt_from(Hunt *hunt, const Field *field, Reach reach, int placed, Placement first) {
    const Position *position = hunt->position;
    while (reach) {
        Placement placement = reach_take(&reach);
        if (placed == 0) first = placement;
        Field after = *field;
        stack_place(&after, position->pairs[placed], placement);
        Chain chain = chain_resolve(&after, position->rules);
        if (stack_is_dead(&after)) continue;
        if (chain.links > 0) {
            Shot shot = weigh(hunt, &after, chain, placed + 1), *best = &hunt->best;
            if (shot.reason != best->reason ? shot.reason > best->reason : shot.merit > best->merit)
                *best = (Shot){shot.reason, shot.merit, first};
        } else if (placed + 1 < position->known_pairs &&
                   !is_exposed(position, &after, placed + 1)) {
            Heights heights = stack_heights(&after);
            Reach next = stack_distinct(stack_reach(&heights), position->pairs[placed + 1]);
            hunt_from(hunt, &after, next, placed + 1, first);
        }
    }
}

bool tactics_find_shot(const Position *position, int wanted_links, Placement *placement) {
    Hunt hunt = {.position = position, .wanted_links = wanted_links};
    hunt_from(&hunt, &position->field, position->reach, 0, (Placement){0});
    *placement = hunt.best.first;
    return hunt.best.reason != NO_REASON;
}
