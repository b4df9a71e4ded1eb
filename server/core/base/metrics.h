/* The core's figures, for reporting only: no decision is made from them. */
#pragma once

#include "common/base/histogram.h"
#include "protocol/messages/errors.h"

typedef struct {
    /* Now. */
    int connections, players, spectators, rooms, sets, queued, jobs;
    int servers, servers_at_same_place; /* the second does not count this one */
    bool is_out_of_touch;               /* with its fleet */
    /* Since the start. */
    uint64_t ticks, skipped_ticks;
    uint64_t messages_in, bytes_in, messages_out, writes_out, bytes_out;
    uint64_t rounds, unsaved_rounds, late_inputs, resumes, forfeits, snapshots;
    uint64_t sent_on, rooms_handed_over, rooms_taken_up;
    uint64_t refusals[ERROR_COUNT];
    Histogram tick_lateness_us;
    Histogram own_lateness_us, machine_lateness_us; /* its two parts */
} ServerMetrics;
