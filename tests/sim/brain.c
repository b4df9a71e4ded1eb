/* How simulated players play. */
#include "tests/sim/actor.h"

static bool is_new_pair(Actor *actor, int pair_number) {
    int key = state_of(actor)->round * LAST_TICK + pair_number;
    bool is_new = key != actor->decided_pair;
    actor->decided_pair = key;
    return is_new;
}

void brain_think(Actor *actor) {
    Situation situation;
    if (actor->casting.brain != BRAIN_CHAINS ||
        !client_situation(actor->client, actor_now(actor), &situation) ||
        client_has_placed(actor->client, situation.pair_number))
        return;
    const Board *board = client_board(actor->client);
    if (board ? board->phase == PHASE_CONTROL : is_new_pair(actor, situation.pair_number))
        client_place(actor->client, situation.pair_number,
                     ai_choose_quickly(&situation, &actor->random));
}

static void follow_script(Actor *actor, const Board *board) {
    if (!is_new_pair(actor, board->pair_number)) return;
    Situation seen, blind = {.control = board->control, .own.field = board->field};
    if (!client_situation(actor->client, actor_now(actor), &seen)) return;
    blind.rules = seen.rules;
    blind.own.pairs[0] = board->pairs[0];
    Random random = {(uint64_t)board->pair_number};
    Placement placement = board->pair_number < actor->casting.pairs
                              ? ai_choose_quickly(&blind, &random)
                              : (Placement){SPAWN_COLUMN, CHILD_ABOVE};
    client_place(actor->client, board->pair_number, placement);
}

static void fidget(Actor *actor, const Board *board) {
    int whim = random_below(&actor->random, 24);
    if (client_has_placed(actor->client, board->pair_number)) return;
    Situation situation;
    if (whim < ACTION_DROP_UNTIL_LOCK) {
        client_act(actor->client, (Action)whim);
    } else if (whim < 9 && client_situation(actor->client, actor_now(actor), &situation)) {
        client_place(actor->client, board->pair_number,
                     ai_choose_quickly(&situation, &actor->random));
    }
}

void brain_control(void *context, const Board *board) {
    Actor *actor = context;
    if (actor->casting.brain == BRAIN_SCRIPT) follow_script(actor, board);
    if (actor->casting.brain == BRAIN_HUMAN) fidget(actor, board);
}
