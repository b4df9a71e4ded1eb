#include "common/ai/autopilot.h"

bool autopilot_steer(Autopilot *pilot, const Board *board, const Rules *rules,
                     Placement placement) {
    Route route;
    if (!steer_route(&board->control, &board->field, rules, placement, &route)) return false;
    pilot->route = route;
    pilot->route_pair = board->pair_number;
    pilot->route_start = board->tick;
    pilot->next_step = 0;
    return true;
}

bool autopilot_take_action(Autopilot *pilot, const Board *board, Action *action) {
    if (autopilot_next_tick(pilot, board) > board->tick) return false;
    *action = pilot->route.steps[pilot->next_step++].action;
    return true;
}
