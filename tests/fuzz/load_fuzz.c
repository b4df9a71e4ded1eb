/* What only the load tester reads: a server's page and scripts, and a mix of transports. */
#include "client/bot/load/mix.h"
#include "client/bot/load/page_files.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_SCANS = 8 };

/* The text stands for the page, and for each of the first files that it leads to. */
static void check_page_files(const char *text) {
    static PageFiles files;
    page_files_init(&files);
    for (int index = 0; index < min_int(files.count, MOST_SCANS); index++)
        if (!page_files_scan(&files, index, text)) REQUIRE(files.count == MOST_PAGE_FILES);
    for (int index = 0; index < files.count; index++) {
        const char *path = files.paths[index];
        REQUIRE(path[0] == '/' && path[1] != '/' && is_printable(path) && !strchr(path, ' '));
    }
}

static void check_mix(const char *text) {
    Mix mix;
    Problem problem = {{0}};
    if (!mix_read_flag(&mix, "--mix", text, &problem)) {
        require_reason(&problem);
        return;
    }
    MixDeal deal = {0};
    for (int i = 0; i < 2 * TRANSPORT_COUNT; i++) REQUIRE(mix.shares[mix_next(&mix, &deal)] > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_of((Bytes){data, size}, 1);
    check_page_files(text);
    check_mix(text);
    free(text);
    return 0;
}
