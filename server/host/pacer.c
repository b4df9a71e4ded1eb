#include "server/host/pacer.h"

#define COUNTING_SPAN (100 * MILLISECOND)
/* A nap adds to the round trip that players see, but does not delay their moves. */
#define LONGEST_NAP (4 * MILLISECOND)

enum {
    FEWEST_READS_A_NAP = 2, /* with fewer, naps would add wake-ups */
    MOST_READS_A_NAP = 64,  /* so that those after the last nap fit before the tick */
};

static Micros nap_for(int64_t reads, Micros span) {
    if (reads * LONGEST_NAP < FEWEST_READS_A_NAP * span) return 0;
    return min_micros(LONGEST_NAP, MOST_READS_A_NAP * span / reads);
}

Micros pacer_next_poll(Pacer *pacer, uint64_t reads, Micros now, Micros deadline) {
    Micros span = now - pacer->counted_at;
    if (span >= COUNTING_SPAN)
        *pacer = (Pacer){now, reads, nap_for((int64_t)(reads - pacer->reads), span)};
    return max_micros(now, min_micros(now + pacer->nap, deadline));
}
