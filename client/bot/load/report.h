/* The figures of a load run: their names, the limits that a host sets on them, and their output. */
#pragma once

#include <jansson.h>

#include "common/base/basics.h"

/* X(NAME, key, decimals, label). A key with a dot is a member of an object. */
#define FIGURES(X)                                                                    \
    X(PLAYERS, "players", 0, "Players at the end")                                    \
    X(SPECTATORS, "spectators", 0, "Spectators at the end")                           \
    X(IDLE, "idle", 0, "Idle connections at the end")                                 \
    X(BY_PLAIN, "transports.plain", 0, "All those by plain TCP")                      \
    X(BY_TLS, "transports.tls", 0, "  TLS")                                           \
    X(BY_WS, "transports.ws", 0, "  WebSocket")                                       \
    X(BY_WSS, "transports.wss", 0, "  WebSocket over TLS")                            \
    X(SECONDS, "seconds", 2, "Seconds measured")                                      \
    X(RAMP_SECONDS, "ramp_seconds", 2, "Seconds until all were in place")             \
    X(ROUNDS, "rounds", 0, "Rounds ended")                                            \
    X(PIECES, "pieces", 0, "Pairs locked")                                            \
    X(PIECE_RATE, "pieces_per_player_s", 3, "  a player-second")                      \
    X(LINKS, "links", 0, "Links popped")                                              \
    X(GARBAGE, "garbage", 0, "Garbage dropped")                                       \
    X(MISDROPS, "misdrops", 0, "Misdrops")                                            \
    X(DESYNCS, "desyncs", 0, "Desyncs")                                               \
    X(CORRECTIONS, "corrections", 0, "Visible corrections")                           \
    X(LATE_INPUTS, "late_inputs", 0, "Late inputs")                                   \
    X(RESUMES, "resumes", 0, "Resumes")                                               \
    X(FORFEITS, "forfeits", 0, "Forfeits")                                            \
    X(ERRORS, "errors", 0, "Errors")                                                  \
    X(RELAY_P50, "relay_ms.p50", 2, "Move to opponent, median (ms)")                  \
    X(RELAY_P99, "relay_ms.p99", 2, "  p99")                                          \
    X(TICK_LATE_P50, "tick_late_ms.p50", 3, "Server's tick lateness, median (ms)")    \
    X(TICK_LATE_P99, "tick_late_ms.p99", 3, "  p99")                                  \
    X(TICK_LATE_MAX, "tick_late_ms.max", 3, "  worst")                                \
    X(SERVER_LATE_P50, "server_late_ms.p50", 3, "The server's own part, median (ms)") \
    X(SERVER_LATE_P99, "server_late_ms.p99", 3, "  p99")                              \
    X(SERVER_LATE_MAX, "server_late_ms.max", 3, "  worst")                            \
    X(MACHINE_LATE_P50, "machine_late_ms.p50", 3, "Its machine's part, median (ms)")  \
    X(MACHINE_LATE_P99, "machine_late_ms.p99", 3, "  p99")                            \
    X(MACHINE_LATE_MAX, "machine_late_ms.max", 3, "  worst")                          \
    X(TICKS, "ticks", 0, "Server's ticks")                                            \
    X(TICKS_DUE, "ticks_due", 1, "  due by this clock")                               \
    X(BYTE_RATE, "bytes_down_per_player_s", 1, "Bytes down a player-second")          \
    X(MESSAGE_RATE, "messages_down_per_player_s", 2, "Messages down a player-second") \
    X(SPECTATOR_BYTES, "spectator_bytes", 0, "Bytes to spectators")                   \
    X(SPECTATOR_LAG_P50, "spectator_lag_ms.p50", 1, "Spectators' lag, median (ms)")   \
    X(SPECTATOR_LAG_P99, "spectator_lag_ms.p99", 1, "  p99")                          \
    X(SPECTATOR_LAG_MAX, "spectator_lag_ms.max", 1, "  worst")                        \
    X(PAGE_LOADS, "page_loads", 0, "Pages loaded")                                    \
    X(PAGE_FAILURES, "page_failures", 0, "Page loads that failed")                    \
    X(PAGE_BYTES, "page_bytes", 0, "Bytes of page loads")                             \
    X(PAGE_TIME_P50, "page_load_ms.p50", 1, "Time to load a page, median (ms)")       \
    X(PAGE_TIME_P99, "page_load_ms.p99", 1, "  p99")                                  \
    X(OWN_LAG_P50, "own_lag_ms.p50", 2, "Load generator's own lag, median (ms)")      \
    X(OWN_LAG_P99, "own_lag_ms.p99", 2, "  p99")                                      \
    X(OWN_LAG_MAX, "own_lag_ms.max", 2, "  worst")                                    \
    X(HELD_UP, "own_held_up_percent", 0, "  due to its machine (%)")                  \
    X(OWN_CPU, "own_cpu_percent", 1, "Load generator's share of a core (%)")          \
    X(BUSIEST_THREAD, "busiest_thread_percent", 1, "  its busiest thread's")          \
    X(THREADS, "threads", 0, "Its threads")

#define AS_FIGURE(NAME, key, decimals, label) FIGURE_##NAME,
typedef enum { FIGURES(AS_FIGURE) FIGURE_COUNT } Figure;

typedef struct {
    double figures[FIGURE_COUNT]; /* NAN for one that could not be measured */
    bool valid;                   /* the load generator kept up */
    bool complete;                /* every connection asked for was in place at the end */
    Problem last_error;           /* empty if there was none */
} LoadReport;

typedef struct {
    bool has_least, has_most;
    double least, most;
} Threshold;

/* Zeroed, it limits nothing. */
typedef struct {
    Threshold on[FIGURE_COUNT];
} Thresholds;

/* FlagReaders for --min and --max KEY=VALUE. `thresholds` is a Thresholds. */
bool thresholds_read_min(void *thresholds, const char *flag, const char *text, Problem *problem);
bool thresholds_read_max(void *thresholds, const char *flag, const char *text, Problem *problem);
bool thresholds_are_set(const Thresholds *thresholds);
/* Whether the figure is outside its limits, and how. One that was not measured is outside any. */
bool threshold_is_broken(const Thresholds *thresholds, const LoadReport *report, Figure figure,
                         Problem *how);

typedef struct {
    const char *key, *label; /* a label that starts with spaces goes with the one before */
    char value[32];          /* a dash if it was not measured */
} FigureText;

FigureText figure_text(const LoadReport *report, Figure figure);
json_t *load_report_json(const LoadReport *report);
void load_report_print(const LoadReport *report);
