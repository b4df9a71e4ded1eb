#include "tests/sim/told.h"

static void check_round(const World *world, const Result *told) {
    int copies = 0;
    for (int i = 0; i < world_saved_count(world); i++) {
        const Result *stored = &world_saved(world, i)->result;
        copies += !strcmp(stored->round_id, told->round_id) && stored->winner == told->winner;
    }
    assert_int_equal(copies, 1);
}

static int endings_of(const World *world, const char *set_id) {
    int copies = 0;
    for (int i = 0; i < world_ended_count(world); i++)
        copies += !strcmp(world_ended(world, i)->id, set_id);
    return copies;
}

int check_told_results(const World *world) {
    int unsaved = 0;
    for (int i = 0; i < told_round_count(world); i++) {
        const Result *told = told_round(world, i);
        if (told->saved) check_round(world, told);
        unsaved += !told->saved;
    }
    for (int i = 0; i < told_set_count(world); i++) {
        const SetResult *told = told_set(world, i);
        if (told->saved) assert_int_equal(endings_of(world, told->set_id), 1);
        unsaved += !told->saved && told->winner[0];
    }
    return unsaved;
}

static int stored_wins(const World *world, const char *set_id, const char *name) {
    int wins = 0;
    for (int i = 0; i < world_saved_count(world); i++) {
        const SavedRound *saved = world_saved(world, i);
        int winner = saved->result.winner;
        wins += saved->played && winner != NO_SEAT && !strcmp(saved->set_id, set_id) &&
                !strcmp(saved->result.seats[winner].name, name);
    }
    return wins;
}

void check_scores(const World *world) {
    for (int i = 0; i < world_ended_count(world); i++) {
        const SetRecord *set = world_ended(world, i);
        if (!strncmp(set->room, CUP_TITLE, strlen(CUP_TITLE))) continue;
        for (const SetPlayer *each = set->players; each < set->players + set->player_count; each++)
            assert_int_equal(each->wins, stored_wins(world, set->id, each->name));
    }
    for (int round = 0; round < world_saved_count(world); round++) {
        const char *id = world_saved(world, round)->set_id;
        int places = endings_of(world, id);
        for (int i = 0; i < world_room_count(world); i++)
            places += !strcmp(world_room(world, i)->id, id);
        assert_int_equal(places, 1);
    }
}
