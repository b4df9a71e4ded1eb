/* An evening in which all goes wrong: the host and a referee act at random, entrants come and go,
 * and the server is killed or suspended at any moment. */
#pragma once

#include "tests/sim/tournament/cup.h"

enum { MOST_ENTRANTS = 6 };

/* What the evenings came to, so that a test which has stopped reaching these fails. */
typedef struct {
    int evenings, host_acts, referee_acts, rounds, sets, overruled;
    int kills, kills_in_a_save, suspends, brackets_checked;
} ChaosTally;
extern ChaosTally chaos_tally;

typedef struct {
    Cup *cup;
    Random random;
    Actor *actors[MOST_ENTRANTS];
    Actor *referee; /* at a page, over a WebSocket */
    Visit page;
    int answered_acts; /* the log's length when a command was last answered as saved */
    int failed_jobs;   /* the disk's, when it began */
} Evening;

/* Creates a tournament in the cup's world, and starts it. */
void evening_begin(Evening *evening, Cup *cup, Format format, uint64_t seed);

/* Each is a random command. The host's needs a disk that works. */
void evening_act_as_host(Evening *evening);
void evening_act_as_referee(Evening *evening);
/* An entrant loses the link, leaves or is killed. */
void evening_trouble_an_entrant(Evening *evening);
void evening_bring_back_the_lost(Evening *evening);
/* Kills or suspends the server, starts the next on a mended disk, and checks the bracket. */
void evening_restart(Evening *evening);

/* Unless it has finished, brings everyone back and releases every set that is held. */
bool evening_has_finished(Evening *evening);
/* Checks the bracket, and what the entrants and the referee see of it. Then they all go. */
void evening_end(Evening *evening);

/* The database has each round and set that was told as saved once, changed only by a referee. */
void chaos_check_what_was_told(const Cup *cup);
