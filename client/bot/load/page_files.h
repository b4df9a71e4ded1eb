/* The files that a browser fetches when it first opens a room's link. They are found by reading
 * the server's own page and scripts, so they fit whatever version it runs. */
#pragma once

#include "common/base/buffer.h"

enum { MOST_PAGE_FILES = 256, PAGE_PATH_SIZE = 128 };

/* The first is the page. Each path starts with one slash, and is safe in a request's first line. */
typedef struct {
    int count;
    char paths[MOST_PAGE_FILES][PAGE_PATH_SIZE];
} PageFiles;

/* Leaves only the page. */
void page_files_init(PageFiles *files);
/* Adds those that file `index` makes a browser fetch at once: what the page links to, a script's
 * static imports, and the script of a room's view. Links to other servers are left out. False if
 * there are too many. */
bool page_files_scan(PageFiles *files, int index, const char *text);
