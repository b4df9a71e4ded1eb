/* A log of one line an event. A thread of its own does the writing, so a slow or blocked reader
 * never holds up the caller: lines that do not fit are dropped, and counted in a later line. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/event.h"

typedef struct Log Log;
typedef enum { LOG_TEXT, LOG_JSON } LogFormat;

enum { LOG_QUEUE_BYTES = 256 * 1024, LOG_VALUE_SIZE = 512 };

typedef struct {
    LogFormat format;
    Level level;          /* the lowest that is written */
    int lines_per_minute; /* for each event name, so that a flood hides no other; 0 for no limit */
} LogOptions;

Log *log_open(int descriptor, const LogOptions *options);
/* From any thread. Text may be any bytes: it is made safe, and cut to LOG_VALUE_SIZE. */
void log_event(Log *log, const Event *event);
/* Lines lost so far to the rate limit or a full queue. */
uint64_t log_dropped(Log *log);
/* Waits a moment for what is queued, but not for a blocked reader. */
void log_close(Log *log);

/* As in LOG(log, LEVEL_INFO, "reloaded", TEXT_DETAIL("file", path)). */
#define LOG(log, level, name, ...) log_event(log, &(Event){level, name, {__VA_ARGS__}})

/* Appends the event's line, for a time in milliseconds since 1970. */
void log_format(Buffer *out, LogFormat format, const Event *event, int64_t unix_ms);
