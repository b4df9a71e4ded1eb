#include "common/ai/choose.h"

#include "common/ai/stack.h"

static const int HESITATION_TICKS[MAX_LEVEL + 1] = {45, 60, 40, 25, 12, 0};

static Placement random_placement(Reach reach, Random *random) {
    for (int skipped = random_below(random, __builtin_popcount(reach)); skipped > 0; skipped--)
        reach_take(&reach);
    return reach_take(&reach);
}

Placement ai_choose(const Situation *situation, int level, Random *random) {
    if (level > 0) return ai_choose_quickly(situation, random);
    Reach reach = steer_reach(&situation->control, &situation->own.field, &situation->rules);
    if (!reach)
        return (Placement){situation->control.pair.column, situation->control.pair.rotation};
    return random_placement(reach, random);
}

int ai_hesitation_ticks(int level) {
    return HESITATION_TICKS[level];
}

int ai_safe_hesitation_ticks(const Situation *situation, int level) {
    int tallest = 0;
    for (int column = 1; column <= FIELD_COLUMNS; column++)
        tallest = max_int(tallest, field_height(&situation->own.field, column));
    int spare_rows = max_int(situation->control.pair.row - tallest - 2, 0);
    return min_int(ai_hesitation_ticks(level), spare_rows * ROW_UNITS / situation->rules.gravity);
}
