/* One of our other programs, run for as long as we hold its standard input open. So it ends even
 * if we are killed. */
#pragma once

#include <uv.h>

#include "common/base/basics.h"

typedef struct Child Child;

typedef struct {
    void *context;
    void (*line)(void *context, const char *line); /* optional: a line of its standard output */
    /* It ended by itself, and the Child is void. `cause` is a sentence. */
    void (*ended)(void *context, const char *cause);
    int held_descriptor; /* closed when it has ended, or fails to start; -1 for none */
} ChildOptions;

/* `arguments[0]` is looked for beside this program, then on PATH. The list ends with NULL. */
Child *child_start(uv_loop_t *loop, const char *const *arguments, const ChildOptions *options,
                   Problem *problem);
/* No callback follows. The loop runs on until it has gone, and kills it if it lingers. Takes NULL.
 */
void child_stop(Child *child);
