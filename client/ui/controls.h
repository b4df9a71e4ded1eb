/* Keys as actions on the pair: held keys where the terminal reports releases, presses elsewhere. */
#pragma once

#include "client/ui/preferences.h"
#include "common/game/board.h"

enum {
    WAITING_COMMANDS = 16, /* further presses are lost */
    HELD_KEYS = 8,
    ACTIONS_PER_TICK = 3,
    SOFT_DROP_PULSE_TICKS = 4, /* what one press gives; it bridges a terminal's repeats */
};

/* Presses of one key this close together are the terminal's repeats; and its first repeat comes
 * within FIRST_REPEAT_LIMIT. */
#define REPEAT_GAP (120 * MILLISECOND)
#define FIRST_REPEAT_LIMIT SECOND

typedef struct {
    uint32_t place;
    Command command;
    Tick repeat_tick; /* when it next slides the pair */
    bool is_owed;     /* pressed between pairs, so its first slide is still to come */
} HeldKey;

/* A zeroed Controls has nothing down. Zero it whenever releases may have been missed. */
typedef struct {
    int waiting_count;
    Command waiting[WAITING_COMMANDS];
    int pair_number; /* that they are for */
    int held_count;
    HeldKey held[HELD_KEYS]; /* the newest last */
    int pulse_ticks;

    /* Without releases: the key last pressed, and the pair that it was meant for. */
    uint32_t last_place;
    Micros last_at;
    int last_pair;
    /* A drop that may yet turn out to be the first of a run of repeats. */
    bool has_doubtful;
    Command doubtful;
} Controls;

typedef struct {
    int count;
    Action actions[ACTIONS_PER_TICK];
} Actions;

/* Takes a key, with the player's board as it is now. `releases` says whether the key's release
 * will be reported. False for a key that is not a control. */
bool controls_key(Controls *controls, const Preferences *preferences, const Key *key, bool releases,
                  const Board *board, Micros now);

/* What to do on the tick that `board`, whose pair is in control, is about to run. */
Actions controls_tick(Controls *controls, const Preferences *preferences, const Board *board,
                      Micros now);
