/* Turns the loop of a thread that has many bots at a steady beat.
 *
 * Waking for each message would cost more than the message, both here and in a server that sent it
 * from the same machine. So the loop never waits in its poll. It naps, and then serves everyone. */
#pragma once

#include "common/io/stream.h"

enum { FEWEST_BOTS_FOR_A_BEAT = 400 };

typedef struct Beat Beat;

/* Calls `due` on each turn. One thread of the program also `tends_heap`: see huge_pages.h. */
Beat *beat_start(Network *network, bool tends_heap, void (*due)(void *context), void *context);
/* `due` is not called again, and the loop frees the beat. */
void beat_stop(Beat *beat);
