/* One visitor fetching the page and then its files, on a few keep-alive connections. */
#pragma once

#include <http_parser.h>

#include "client/bot/load/page_files.h"
#include "common/io/stream.h"

enum { PAGE_CONNECTIONS = 6, PAGE_PATIENCE_SECONDS = 10 };

typedef struct PageLoad PageLoad;

typedef struct {
    PageLoad *load;
    Stream *stream;
    http_parser parser;
    int file; /* the one asked for */
} PageConnection;

/* The caller sets the first group of members, and zeroes the rest. It must not be moved. */
struct PageLoad {
    Network *network;
    DialOptions dial;
    const PageFiles *files;
    /* Optional: `files` again. The load then adds those that it finds. To read them, it uses one
     * connection and no compression. */
    PageFiles *found;

    Micros began_at, ended_at; /* the second is 0 until it is over and its connections are closed */
    Problem failure;           /* empty unless it failed */
    uint64_t bytes;            /* heads and bodies, as sent */
    int asked, received;
    Buffer body;
    PageConnection connections[PAGE_CONNECTIONS];
};

void page_load_start(PageLoad *load);
/* Whether it has ended. One that has run out of time ends now, as a failure. */
bool page_load_is_over(PageLoad *load);
/* Ends it at once. It does nothing to one that has ended, or is zeroed. */
void page_load_stop(PageLoad *load);
