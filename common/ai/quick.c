/* ai_choose_quickly. It looks one pair ahead, and searches for chains only after the placements
 * that judge_shape likes best. */
#include "common/ai/choose.h"
#include "common/ai/judge.h"

enum {
    SHORTLIST = 5,
    NOISE = 200,
    FEWEST_LINKS = 3,
    LINK_CHOICES = 3,
    ROOMY_CELLS = 30,   /* beyond these a chain of two will do */
    CROWDED_CELLS = 48, /* and beyond these, any pop */
    FIRE_VALUE = 20 * LINK_VALUE,
    WASTE_COST = 2 * LINK_VALUE,
    DEATH_COST = 1000 * LINK_VALUE,
};

typedef struct {
    Field field;
    Heights heights;
    Placement placement;
    int value;
} Candidate;

static int links_worth_firing(const SeenBoard *own, Random *random) {
    int cells = mask_count(field_occupied(&own->field));
    if (cells + min_int(own->tray.ready, MAX_DROP_PIECES) > CROWDED_CELLS) return 1;
    if (cells > ROOMY_CELLS || own->tray.ready >= FIELD_COLUMNS) return 2;
    return FEWEST_LINKS + random_below(random, LINK_CHOICES);
}

static void evaluate(Candidate *candidate, const Situation *situation, int wanted_links) {
    candidate->field = situation->own.field;
    stack_place(&candidate->field, situation->own.pairs[0], candidate->placement);
    int links = chain_count_links(&candidate->field, &situation->rules);
    candidate->heights = stack_heights(&candidate->field);
    candidate->value = judge_shape(&candidate->field, &candidate->heights);
    if (links > 0) candidate->value += links >= wanted_links ? FIRE_VALUE * links : -WASTE_COST;
    if (stack_is_dead(&candidate->field)) candidate->value -= DEATH_COST;
}

static Candidate *take_best(Candidate *candidates, int count, Reach *left) {
    Candidate *best = NULL;
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++)
        if ((*left & reach_of(candidate->placement)) && (!best || candidate->value > best->value))
            best = candidate;
    if (best) *left &= ~reach_of(best->placement);
    return best;
}

Placement ai_choose_quickly(const Situation *situation, Random *random) {
    const Field *field = &situation->own.field;
    Heights heights = stack_heights(field);
    Reach all = stack_distinct(stack_reach(&heights), situation->own.pairs[0]), left = all;
    int wanted_links = links_worth_firing(&situation->own, random), count = 0;

    Candidate candidates[MAX_PLACEMENTS], *best;
    for (; left; count++) {
        candidates[count].placement = reach_take(&left);
        evaluate(&candidates[count], situation, wanted_links);
        candidates[count].value += random_below(random, NOISE);
    }
    left = all;
    for (int i = 0; i < SHORTLIST && (best = take_best(candidates, count, &left)); i++)
        best->value += judge_potential(&best->field, &best->heights, &situation->rules).value;

    Route route;
    for (left = all; (best = take_best(candidates, count, &left));)
        if (steer_route(&situation->control, field, &situation->rules, best->placement, &route))
            return best->placement;
    return pair_placement(&situation->control.pair);
}
