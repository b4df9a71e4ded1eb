/* The threads of a load run. Each has its own loop, network and share of the clients.
 *
 * Every function here is for the thread that started them, and returns once all have done it. The
 * workers never wait, for it or for each other. */
#pragma once

#include "client/bot/load/page_files.h"
#include "client/bot/load/tally.h"

typedef struct Workers Workers;

/* One for each of the plan's threads. NULL if they could not be had. `files` are those of a page
 * load, and are not read before measuring. */
Workers *workers_start(const LoadPlan *plan, int tag, const PageFiles *files, Problem *problem);
/* They begin to connect the clients of `role`. */
void workers_enter(Workers *workers, LoadRole role);
/* These add what the workers have counted to `total`. The first clears their meters and begins the
 * rejoins, cuts and page loads, and the last ends those. */
void workers_begin_measuring(Workers *workers, LoadTally *total);
void workers_tally(Workers *workers, LoadTally *total);
void workers_end_measuring(Workers *workers, LoadTally *total);
/* Stops every client and every thread, and frees them. */
void workers_finish(Workers *workers);
