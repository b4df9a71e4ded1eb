/* One pair deep, and only the most shapely placements are searched for chains. */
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
} Option;

static int links_worth_firing(const SeenBoard *own, Random *random) {
    int cells = mask_count(field_occupied(&own->field));
    if (cells + min_int(own->tray.ready, MAX_DROP_PIECES) > CROWDED_CELLS) return 1;
    if (cells > ROOMY_CELLS || own->tray.ready >= FIELD_COLUMNS) return 2;
    return FEWEST_LINKS + random_below(random, LINK_CHOICES);
}

static void weigh(Option *option, const Situation *situation, int wanted_links) {
    option->field = situation->own.field;
    stack_place(&option->field, situation->own.pairs[0], option->placement);
    int links = chain_resolve(&option->field, &situation->rules).links;
    option->heights = stack_heights(&option->field);
    option->value = judge_shape(&option->field, &option->heights);
    if (links > 0) option->value += links >= wanted_links ? FIRE_VALUE * links : -WASTE_COST;
    if (stack_is_dead(&option->field)) option->value -= DEATH_COST;
}

static Option *take_best(Option *options, int count, Reach *left) {
    Option *best = NULL;
    for (Option *option = options; option < options + count; option++)
        if ((*left & reach_of(option->placement)) && (!best || option->value > best->value))
            best = option;
    if (best) *left &= ~reach_of(best->placement);
    return best;
}

Placement ai_choose_quickly(const Situation *situation, Random *random) {
    const Field *field = &situation->own.field;
    Heights heights = stack_heights(field);
    Reach all = stack_distinct(stack_reach(&heights), situation->own.pairs[0]), left = all;
    int wanted_links = links_worth_firing(&situation->own, random), count = 0;

    Option options[MAX_PLACEMENTS], *best;
    for (; left; count++) {
        options[count].placement = reach_take(&left);
        weigh(&options[count], situation, wanted_links);
        options[count].value += random_below(random, NOISE);
    }
    left = all;
    for (int i = 0; i < SHORTLIST && (best = take_best(options, count, &left)); i++)
        best->value += judge_potential(&best->field, &best->heights, &situation->rules).value;

    Route route;
    for (left = all; (best = take_best(options, count, &left));)
        if (steer_route(&situation->control, field, &situation->rules, best->placement, &route))
            return best->placement;
    return pair_placement(&situation->control.pair);
}
