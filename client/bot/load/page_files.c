#include "client/bot/load/page_files.h"

#include <stdio.h>
#include <string.h>

#define ROOM_ROUTE "/r/"

enum { LINE_SIZE = 512 };

static const char PATH_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";

void page_files_init(PageFiles *files) {
    files->count = 1;
    TEXT_COPY(files->paths[0], ROOM_ROUTE "load");
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* `link` is from the root or starts with a dot, and ends at a quote. False for any other. */
static bool resolve(char path[PAGE_PATH_SIZE], const char *from, const char *link) {
    const char *end = link + strspn(link, PATH_CHARACTERS);
    if ((*end != '"' && *end != '\'') || (*link != '/' && *link != '.')) return false;
    int kept = *link == '/' ? 0 : (int)(strrchr(from, '/') - from) + 1;
    if (starts_with(link, "./")) link += strlen("./");
    for (; starts_with(link, "../") && kept > 1; link += strlen("../"))
        for (kept--; from[kept - 1] != '/';) kept--;
    int size = snprintf(path, PAGE_PATH_SIZE, "%.*s%.*s", kept, from, (int)(end - link), link);
    return size < PAGE_PATH_SIZE && !strstr(path, "//");
}

/* Adds the link that follows `mark` in the line, if there is one. */
static bool add_link(PageFiles *files, int index, const char *line, const char *mark) {
    const char *found = strstr(line, mark);
    char path[PAGE_PATH_SIZE];
    if (!found || !resolve(path, files->paths[index], found + strlen(mark))) return true;
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->paths[i], path) == 0) return true;
    if (files->count == MOST_PAGE_FILES) return false;
    text_copy(files->paths[files->count++], PAGE_PATH_SIZE, path);
    return true;
}

static bool scan_tag(PageFiles *files, const char *tag) {
    if (starts_with(tag, "link ")) return add_link(files, 0, tag, " href=\"");
    if (!starts_with(tag, "script ") || strstr(tag, " nomodule")) return true;
    return add_link(files, 0, tag, " src=\"");
}

static bool scan_line(PageFiles *files, int index, const char *line) {
    if (starts_with(line, "import '")) return add_link(files, index, line, "'");
    if (starts_with(line, "import ") || starts_with(line, "export ") || starts_with(line, "} from"))
        return add_link(files, index, line, " from '");
    return !strstr(line, "'" ROOM_ROUTE "':") || add_link(files, index, line, "import('");
}

bool page_files_scan(PageFiles *files, int index, const char *text) {
    const char *extension = strrchr(files->paths[index], '.');
    if (index > 0 && (!extension || strcmp(extension, ".js") != 0)) return true;
    while (*text) {
        size_t size = strcspn(text, index == 0 ? "<" : "\n");
        char line[LINE_SIZE];
        snprintf(line, sizeof line, "%.*s", size < LINE_SIZE ? (int)size : LINE_SIZE, text);
        if (!(index == 0 ? scan_tag(files, line) : scan_line(files, index, line))) return false;
        text += size + (text[size] != '\0');
    }
    return true;
}
