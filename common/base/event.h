/* Something that happened, for the log: a name and a few named values. */
#pragma once

#include "common/base/basics.h"

typedef enum { LEVEL_DEBUG, LEVEL_INFO, LEVEL_WARNING, LEVEL_ERROR } Level;

enum { EVENT_DETAILS = 6 };

typedef struct {
    const char *key;  /* NULL ends the details */
    const char *text; /* or NULL, for the number */
    int64_t number;
} Detail;

typedef struct {
    Level level;
    const char *name;
    Detail details[EVENT_DETAILS];
} Event;

/* clang-format off */
#define TEXT_DETAIL(name, value) {.key = (name), .text = (value)}
#define NUMBER_DETAIL(name, value) {.key = (name), .number = (value)}
/* clang-format on */
